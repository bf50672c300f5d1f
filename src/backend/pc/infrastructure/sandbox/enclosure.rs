//! The hidden subcommand that stands between the supervisor and bubblewrap.
//!
//! - It opens what is to be mounted, so that another sandbox cannot swap in a link meanwhile.
//! - It passes signals to the program inside. Bubblewrap would die of them, and cut Pi's last write.
//! - A mount ends when its path is replaced from outside, as git does with `config`. It mounts that again.

use std::{
    ffi::OsString,
    fs::File,
    io,
    os::{
        fd::AsRawFd,
        unix::{fs::MetadataExt, process::ExitStatusExt},
    },
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal, kill_process},
};
use tokio::{
    process::Command,
    signal::unix::{self, SignalKind},
};

use crate::infrastructure::process::{exit_code, ourselves, tree};

pub const SUBCOMMAND: &str = "enclose";
pub(super) const BIND: &str = "--bind-fd";
pub(super) const BIND_READ_ONLY: &str = "--ro-bind-fd";
const REMOUNT: &str = "enclose-again";
const PREFIX: &str = "sandbox: ";
const LOOK_EVERY: Duration = Duration::from_millis(100);
/// A path may be missing for this many looks, while a folder around it is being removed.
const LOOKS_MISSING: u8 = 5;
const FAILED: u8 = 125;

struct Bound {
    path: PathBuf,
    is_read_only: bool,
    /// Kept open, so that no other file gets its inode.
    file: File,
    looks_missing: u8,
}

/// Takes over when the command line asks for an enclosure. Call it first in `main`.
pub fn run_if_asked() -> Option<ExitCode> {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let outcome = match arguments.as_slice() {
        [subcommand, bubblewrap, rest @ ..] if subcommand == SUBCOMMAND => {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.and_then(|it| it.block_on(enclose(bubblewrap.as_ref(), rest.to_vec())))
        }
        #[cfg(target_os = "linux")]
        [subcommand, process, option, path] if subcommand == REMOUNT => {
            super::remount::bind(process.as_ref(), path.as_ref(), option == BIND_READ_ONLY).map(|()| 0)
        }
        _ => return None,
    };
    Some(ExitCode::from(outcome.unwrap_or_else(|error| {
        eprintln!("{PREFIX}{error}");
        FAILED
    })))
}

/// What bubblewrap or the enclosure said, among a program's errors.
pub fn complaint(stderr: &str) -> Option<&str> {
    stderr.lines().find_map(|line| line.strip_prefix(PREFIX).or(line.starts_with("bwrap: ").then_some(line)))
}

/// The program inside and the jobs that it has left, given the enclosure's process.
pub fn inhabitants(enclosure: Pid) -> Vec<Pid> {
    first_process(enclosure).map(tree::children).unwrap_or_default()
}

/// Bubblewrap's own, which is number 1 inside.
fn first_process(enclosure: Pid) -> Option<Pid> {
    tree::children(enclosure).into_iter().find_map(|bubblewrap| tree::children(bubblewrap).pop())
}

async fn enclose(bubblewrap: &Path, mut arguments: Vec<OsString>) -> io::Result<u8> {
    let mut terminate = unix::signal(SignalKind::terminate())?;
    let mut hangup = unix::signal(SignalKind::hangup())?;
    let mut bound = Vec::new();
    let mut options = arguments.iter_mut().take_while(|word| *word != "--");
    while let Some(option) = options.find(|word| *word == BIND || *word == BIND_READ_ONLY) {
        let Some(source) = options.next() else { break };
        let path = PathBuf::from(&*source);
        let file = open(&path)?;
        rustix::io::fcntl_setfd(&file, rustix::io::FdFlags::empty())?;
        *source = file.as_raw_fd().to_string().into();
        bound.push(Bound { path, is_read_only: option == BIND_READ_ONLY, file, looks_missing: 0 });
    }
    let mut child = Command::new(bubblewrap).args(arguments).kill_on_drop(true).spawn()?;
    let mut looks = tokio::time::interval(LOOK_EVERY);
    looks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    let mut lost = None;
    loop {
        let signal = tokio::select! {
            status = child.wait() => return lost.map_or(Ok(exit_code(status?.into_raw())), Err),
            _ = terminate.recv() => Signal::TERM,
            _ = hangup.recv() => Signal::HUP,
            _ = looks.tick() => match &lost {
                Some(_) => Signal::KILL,
                None => {
                    lost = keep_mounted(&mut bound).await.err();
                    let Some(_) = lost else { continue };
                    looks.reset_after(Duration::from_secs(1));
                    Signal::HUP
                }
            },
        };
        match program().filter(|_| signal != Signal::KILL) {
            Some(program) => drop(kill_process(program, signal)),
            None => child.start_kill()?,
        }
    }
}

/// It is number 2 inside.
fn program() -> Option<Pid> {
    inhabitants(rustix::process::getpid()).into_iter().find(|pid| {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", pid.as_raw_pid())).unwrap_or_default();
        status.lines().any(|line| line.starts_with("NSpid:") && line.ends_with("\t2"))
    })
}

/// Parents come before their children.
async fn keep_mounted(bound: &mut [Bound]) -> io::Result<()> {
    for bound in bound {
        let lost = |what: &str| {
            let path = bound.path.display();
            io::Error::other(format!(
                "`{path}` was {what} from outside and lost its protection, so it was ended"
            ))
        };
        let Ok(there) = bound.path.symlink_metadata() else {
            let could_return = bound.is_read_only && bound.path.parent().is_some_and(Path::exists);
            bound.looks_missing = if could_return { bound.looks_missing + 1 } else { 0 };
            if bound.looks_missing > LOOKS_MISSING {
                return Err(lost("removed"));
            }
            continue;
        };
        let mounted = bound.file.metadata()?;
        if (there.dev(), there.ino()) == (mounted.dev(), mounted.ino()) {
            continue;
        }
        // Until the program runs, bubblewrap may still be mounting.
        let Some(inside) = program().and_then(|_| first_process(rustix::process::getpid())) else { break };
        let file = open(&bound.path).map_err(|_| lost("replaced"))?;
        let mut again = Command::new(ourselves());
        again.args([REMOUNT, &format!("/proc/{}", inside.as_raw_pid())]);
        again.arg(if bound.is_read_only { BIND_READ_ONLY } else { BIND }).arg(&bound.path);
        if !again.output().await?.status.success() {
            return Err(lost("replaced"));
        }
        (bound.file, bound.looks_missing) = (file, 0);
    }
    Ok(())
}

/// Fails if any part of the path is a link.
fn open(path: &Path) -> io::Result<File> {
    let failed = |cause: &dyn std::fmt::Display| io::Error::other(format!("`{}`: {cause}", path.display()));
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    let file = File::from(rustix::fs::open(path, flags, Mode::empty()).map_err(|error| failed(&error))?);
    match std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd()))? == path {
        true => Ok(file),
        false => Err(failed(&"a link has taken the place of one of its folders")),
    }
}
