//! Writing to the terminal. A reader that has gone away, as behind `| head`, is no reason to panic.

use std::{
    fmt::Display,
    io::{Write, stderr, stdout},
};

use crate::{domain::error::Error, presentation::client::ClientError};

pub fn print(text: impl Display) {
    writeln!(stdout(), "{text}").ok();
}

pub fn remark(text: impl Display) {
    writeln!(stderr(), "{text}").ok();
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
