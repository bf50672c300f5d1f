//! Writing to the terminal, and to the log file of an unattended run. A reader that has gone away, as
//! behind `| head`, is no reason to panic.

use std::{
    fmt::Display,
    io::{self, Write, stderr, stdout},
    path::Path,
    sync::{Mutex, OnceLock, PoisonError},
};

use jiff::Timestamp;

use crate::{domain::error::Error, infrastructure::log_file, presentation::client::ClientError};

static LOG: OnceLock<Mutex<log_file::Writer>> = OnceLock::new();

/// From here on, all that we write goes to the log file too.
pub fn keep_log(cache_dir: &Path) -> io::Result<()> {
    LOG.set(Mutex::new(log_file::Writer::open(cache_dir)?)).ok();
    std::panic::set_hook(Box::new(|panic| remark(panic)));
    Ok(())
}

pub fn print(text: impl Display) {
    writeln!(stdout(), "{text}").ok();
    log_words(text);
}

pub fn remark(text: impl Display) {
    writeln!(stderr(), "{text}").ok();
    log_words(text);
}

fn log_words(text: impl Display) {
    if LOG.get().is_some() {
        log(format!("{:.0} {text}\n", Timestamp::now()).as_bytes());
    }
}

fn log(record: &[u8]) {
    if let Some(writer) = LOG.get() {
        writer.lock().unwrap_or_else(PoisonError::into_inner).append(record).ok();
    }
}

/// Where `tracing` writes, one whole record at a time.
pub struct Records;

impl Write for Records {
    fn write(&mut self, record: &[u8]) -> io::Result<usize> {
        stderr().write_all(record).ok();
        log(record);
        Ok(record.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn report(error: &anyhow::Error) {
    let refusal = match error.downcast_ref() {
        Some(ClientError::Refused(refusal)) => Some(refusal),
        Some(other) => return remark(format_args!("error: {other}")),
        None => error.downcast_ref::<Error>(),
    };
    remark(format_args!("error: {error:#}"));
    if let Some(hint) = refusal.and_then(|it| it.hint.as_ref()) {
        remark(format_args!("hint: {hint}"));
    }
}

/// Text from a device or a file, with nothing in it that a terminal would obey.
pub fn inert(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
