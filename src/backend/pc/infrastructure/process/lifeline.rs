//! The pipe whose closing tells every supervisor that the daemon is gone.
//!
//! It is a named pipe because a PTY's child inherits no descriptor from us.

use std::{
    ffi::OsString,
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use tokio::process::Command;

use super::supervisor::{GRACE, SUBCOMMAND};
use crate::infrastructure::disk;

pub(super) const PIPE: &str = "lifeline";
/// Each supervisor holds a shared lock on this file until its tree has ended.
pub(super) const LOCK: &str = "children.lock";

#[derive(Debug)]
pub struct Lifeline {
    folder: PathBuf,
    /// `None` is this program.
    supervisor: Option<PathBuf>,
    _writer: File,
}

impl Lifeline {
    /// Waits for what a killed daemon left running, so that no session file gets two writers.
    pub fn open(folder: &Path) -> io::Result<Self> {
        let lock = fs_err::File::create(folder.join(LOCK))?.into_file();
        let deadline = Instant::now() + GRACE * 3;
        while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        let pipe = folder.join(PIPE);
        disk::remove_file(&pipe)?;
        nix::unistd::mkfifo(&pipe, nix::sys::stat::Mode::S_IRUSR | nix::sys::stat::Mode::S_IWUSR)?;
        let writer = fs_err::OpenOptions::new().read(true).write(true).open(&pipe)?.into_file();
        Ok(Self { folder: folder.to_owned(), supervisor: None, _writer: writer })
    }

    /// For a program other than Regy's binary, such as a test, that runs the services itself.
    pub fn supervised_by(self, binary: PathBuf) -> Self {
        Self { supervisor: Some(binary), ..self }
    }

    /// The argv that runs `argv` under a supervisor. SIGTERM to that process ends its whole tree.
    pub fn wrap(&self, argv: impl IntoIterator<Item = impl Into<OsString>>) -> Vec<OsString> {
        let supervisor = self.supervisor.clone().unwrap_or_else(ourselves);
        let prefix = [supervisor.into(), SUBCOMMAND.into(), self.folder.clone().into()];
        prefix.into_iter().chain(argv.into_iter().map(Into::into)).collect()
    }

    /// A command that runs `argv` under a supervisor, without our secrets.
    pub fn command(&self, argv: impl IntoIterator<Item = impl Into<OsString>>) -> Command {
        let argv = self.wrap(argv);
        let mut command = super::command(&argv[0]);
        command.args(&argv[1..]);

        command
    }
}

/// An upgrade may have replaced our file; Linux still has the running one under /proc.
pub fn ourselves() -> PathBuf {
    let installed = std::env::current_exe().ok().filter(|path| path.exists());
    installed.unwrap_or_else(|| format!("/proc/{}/exe", std::process::id()).into())
}
