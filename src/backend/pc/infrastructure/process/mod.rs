//! Child processes that never outlive the daemon, and the environment that they get.

mod environment;
mod lifeline;
pub mod supervisor;
pub mod tree;

use std::{os::unix::process::ExitStatusExt, process::ExitStatus};

use rustix::process::{Pid, Signal, kill_process};

pub use self::{
    environment::{SECRET_VARIABLES, command, usual_path},
    lifeline::{Lifeline, ourselves},
};

/// For an end that could not be observed.
pub const UNKNOWN_EXIT: u8 = u8::MAX;

/// Takes a child's `id()`, which is `None` once it was waited for.
pub fn pid_of(child_id: Option<u32>) -> Option<Pid> {
    Pid::from_raw(child_id?.cast_signed())
}

/// Not SIGKILL, after which a supervisor could not end its tree.
pub fn terminate(child_id: Option<u32>) {
    pid_of(child_id).map(|pid| kill_process(pid, Signal::TERM));
}

/// What a shell makes of a raw wait status: 128 plus the signal's number when a signal ended it.
pub fn exit_code(wait_status: i32) -> u8 {
    let status = ExitStatus::from_raw(wait_status);
    let code = status.code().or(status.signal().map(|signal| 128 + signal));
    code.and_then(|code| code.try_into().ok()).unwrap_or(UNKNOWN_EXIT)
}
