//! The hidden subcommand that each Pi and each terminal runs under.
//!
//! It adopts whatever its child leaves behind, and ends all of it when the child exits, when it
//! is told to, or when the daemon's lifeline closes. It exits with its child's code.

use std::{
    ffi::OsString,
    io::{self, IsTerminal},
    os::unix::fs::FileTypeExt,
    path::Path,
    process::{Command, ExitCode},
    time::Duration,
};

use rustix::process::{self, Pid, Signal, WaitOptions};
use tokio::{
    io::AsyncReadExt,
    net::unix::pipe,
    signal::unix::{self, SignalKind},
    time::{Instant, sleep, timeout},
};

use super::{exit_code, lifeline, tree};

pub const SUBCOMMAND: &str = "supervise";
/// How long the child gets after each polite signal. Pi needs a moment to save its turn.
pub(super) const GRACE: Duration = Duration::from_secs(2);
/// How long leftover jobs get between SIGTERM and SIGKILL.
const LEFTOVER_GRACE: Duration = Duration::from_millis(300);
const CANNOT_RUN: u8 = 127;

/// Takes over when the command line asks for a supervisor. Call it first in `main`.
pub fn run_if_asked() -> Option<ExitCode> {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let [subcommand, folder, program, rest @ ..] = arguments.as_slice() else { return None };
    if subcommand != SUBCOMMAND {
        return None;
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let outcome =
        runtime.and_then(|it| it.block_on(supervise(folder.as_ref(), Command::new(program).args(rest))));
    Some(ExitCode::from(outcome.unwrap_or_else(|error| {
        eprintln!("cannot run `{}`: {error}", program.display());
        CANNOT_RUN
    })))
}

async fn supervise(folder: &Path, command: &mut Command) -> io::Result<u8> {
    // Leaves the daemon's terminal, whose Ctrl-C is not ours. In a PTY we lead a session already.
    let _ = process::setsid();
    #[cfg(target_os = "linux")]
    process::set_child_subreaper(Some(process::getpid()))?;
    let lock = fs_err::File::open(folder.join(lifeline::LOCK))?.into_file();
    lock.lock_shared()?;
    let mut lifeline = pipe::OpenOptions::new().open_receiver(folder.join(lifeline::PIPE))?;
    let mut terminate = unix::signal(SignalKind::terminate())?;
    let mut hangup = unix::signal(SignalKind::hangup())?;
    // Keys such as Ctrl-C reach the child by themselves and must not end us.
    let _keys = (unix::signal(SignalKind::interrupt())?, unix::signal(SignalKind::quit())?);
    let mut exits = unix::signal(SignalKind::child())?;
    // Interactive shells ignore SIGTERM.
    let polite = if io::stdin().is_terminal() { Signal::HUP } else { Signal::TERM };
    // A pipe that has already lost its writer never becomes readable.
    if rustix::io::read(&lifeline, &mut [0]) == Ok(0) {
        return Err(io::Error::other("the daemon has stopped"));
    }

    let outputs = output_readers();
    let child = Pid::from_child(&command.spawn()?);
    let mut byte = [0];
    let mut code = tokio::select! {
        code = exit_of(child, &mut exits) => Some(code),
        _ = terminate.recv() => None,
        _ = hangup.recv() => None,
        _ = lifeline.read(&mut byte) => {
            for mut output in outputs {
                tokio::spawn(async move { tokio::io::copy(&mut output, &mut tokio::io::sink()).await });
            }
            None
        }
    };
    for signal in [polite, Signal::TERM, Signal::KILL] {
        if code.is_none() {
            let _ = process::kill_process(child, signal);
            code = timeout(GRACE, exit_of(child, &mut exits)).await.ok();
        }
    }
    end_leftovers().await;
    Ok(code.unwrap_or(u8::MAX))
}

/// Second readers of our stdout and stderr, where those are pipes. Without them, a killed daemon
/// breaks the pipes, and Pi dies of its next write before it has saved the answer so far.
fn output_readers() -> Vec<pipe::Receiver> {
    let pipes = ["/proc/self/fd/1", "/proc/self/fd/2"].into_iter();
    let pipes = pipes.filter(|path| std::fs::metadata(path).is_ok_and(|file| file.file_type().is_fifo()));
    pipes.filter_map(|path| pipe::OpenOptions::new().open_receiver(path).ok()).collect()
}

/// Reaps adopted processes too, while it waits.
async fn exit_of(child: Pid, exits: &mut unix::Signal) -> u8 {
    loop {
        while let Ok(Some((pid, status))) = process::wait(WaitOptions::NOHANG) {
            if pid == child {
                return exit_code(status.as_raw());
            }
        }
        exits.recv().await;
    }
}

async fn end_leftovers() {
    let has_children = || loop {
        match process::wait(WaitOptions::NOHANG) {
            Ok(Some(_reaped)) => {}
            Ok(None) => break true,
            Err(_none_left) => break false,
        }
    };
    // A process that we may not signal, such as one under sudo, must not hold us for ever.
    for (signal, patience) in [(Signal::TERM, LEFTOVER_GRACE), (Signal::KILL, GRACE)] {
        let deadline = Instant::now() + patience;
        let mut signalled = Vec::new();
        while has_children() && Instant::now() < deadline {
            for pid in tree::descendants(process::getpid()) {
                if !signalled.contains(&pid) {
                    let _ = process::kill_process(pid, signal);
                    signalled.push(pid);
                }
            }
            sleep(Duration::from_millis(10)).await;
        }
    }
}
