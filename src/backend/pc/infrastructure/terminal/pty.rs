//! A program on a pseudo-terminal. portable-pty opens and spawns; reading and writing is done here,
//! without blocking, so that a terminal needs no thread.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Read, Write},
    os::fd::BorrowedFd,
    path::{Path, PathBuf},
};

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::{
    fs::{Mode, OFlags},
    process::{Pid, Signal, WaitOptions, kill_process, waitpid},
    termios::{self, LocalModes, QueueSelector, SpecialCodeIndex, Winsize},
};
use tokio::{
    io::{Interest, unix::AsyncFd},
    signal::unix::{self, SignalKind},
};

use crate::{
    domain::{
        error::{Code, Error, Result},
        protocol::terminal::TerminalSize,
    },
    infrastructure::{
        process::{Lifeline, SECRET_VARIABLES, UNKNOWN_EXIT, exit_code, usual_path},
        sandbox::Sandbox,
    },
};

/// These describe the terminal that the daemon was started in, not the new one.
const OUTER_TERMINAL_VARIABLES: [&str; 7] =
    ["COLUMNS", "LINES", "STY", "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TMUX", "TMUX_PANE"];

pub struct Pty {
    master: AsyncFd<File>,
    slave_path: Option<PathBuf>,
}

/// The supervisor that the program runs under, and that exits with its code.
pub struct Program {
    pid: Pid,
    exits: unix::Signal,
    _sandbox: Option<Sandbox>,
}

pub async fn spawn(
    lifeline: &Lifeline,
    argv: &[String],
    cwd: &Path,
    size: TerminalSize,
    sandbox: Option<&Sandbox>,
) -> Result<(Pty, Program)> {
    let name = argv.first().map_or("", String::as_str);
    let failed = |error: &dyn std::fmt::Display| {
        Error::new(Code::PtyStartFailed, format!("`{name}` cannot be started: {error}."))
    };
    let path = std::env::join_paths(usual_path(lifeline).await).map_err(|error| failed(&error))?;
    which::which_in(name, Some(&path), cwd).map_err(|_| {
        failed(&"there is no such program").hint("Check the spelling, or give the program's whole path.")
    })?;
    let mut command = match sandbox {
        Some(sandbox) => sandboxed(lifeline.wrap(sandbox.wrap(argv, cwd, true)), sandbox),
        None => bare(lifeline.wrap(argv), cwd, path),
    };
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    let sandbox = sandbox.cloned();
    tokio::task::spawn_blocking(move || open(command, size, sandbox))
        .await
        .map_err(|error| failed(&error))?
        .map_err(|error| failed(&error))
}

fn bare(argv: Vec<OsString>, cwd: &Path, path: OsString) -> CommandBuilder {
    let mut command = CommandBuilder::from_argv(argv);
    for name in SECRET_VARIABLES.iter().chain(&OUTER_TERMINAL_VARIABLES) {
        command.env_remove(name);
    }
    command.cwd(cwd);
    command.env("PWD", cwd);
    command.env("PATH", path);
    command
}

fn sandboxed(argv: Vec<OsString>, sandbox: &Sandbox) -> CommandBuilder {
    let mut command = CommandBuilder::from_argv(argv);
    command.env_clear();
    sandbox.variables().for_each(|(name, value)| command.env(name, value));
    command.cwd("/");
    // The program inside takes it.
    command.set_controlling_tty(false);
    command
}

fn open(command: CommandBuilder, size: TerminalSize, sandbox: Option<Sandbox>) -> io::Result<(Pty, Program)> {
    let size = PtySize { cols: size.cols, rows: size.rows, ..PtySize::default() };
    let pair = native_pty_system().openpty(size).map_err(io::Error::other)?;
    let master = watch(pair.master.as_ref())?;
    rustix::io::ioctl_fionbio(&master, true)?;
    // Without it, Backspace in a line that the kernel edits removes one byte of a character.
    let mut modes = termios::tcgetattr(&master)?;
    modes.input_modes |= termios::InputModes::IUTF8;
    termios::tcsetattr(&master, termios::OptionalActions::Now, &modes)?;
    let pty = Pty { master, slave_path: pair.master.tty_name() };

    let exits = unix::signal(SignalKind::child())?;
    let child = pair.slave.spawn_command(command).map_err(io::Error::other)?;
    let pid = child.process_id().and_then(|pid| Pid::from_raw(pid.cast_signed()));
    let pid = pid.ok_or_else(|| io::Error::other("it has no process id"))?;
    Ok((pty, Program { pid, exits, _sandbox: sandbox }))
}

#[allow(unsafe_code, reason = "portable-pty gives its descriptor only as a number")]
fn watch(master: &dyn MasterPty) -> io::Result<AsyncFd<File>> {
    let number = master.as_raw_fd().ok_or_else(|| io::Error::other("the PTY has no descriptor"))?;
    // SAFETY: `master` keeps the descriptor open while it is borrowed here.
    let own = File::from(unsafe { BorrowedFd::borrow_raw(number) }.try_clone_to_owned()?);
    // SAFETY: a `File` owns one descriptor for as long as it lives.
    Ok(unsafe { AsyncFd::register(own) }?)
}

impl Pty {
    /// Waits for output and takes all that is there. Zero once nothing has the terminal open.
    pub async fn read(&self, buffer: &mut [u8]) -> usize {
        // Linux reports the end as an error.
        self.master.async_io(Interest::READABLE, |_| self.read_now(buffer)).await.unwrap_or(0)
    }

    /// A kernel hands over a few KiB at a time, so a large read is followed by another at once.
    pub fn read_now(&self, buffer: &mut [u8]) -> io::Result<usize> {
        const FULL_READ: usize = 1024;
        let mut master = self.master.get_ref();
        let mut length = master.read(buffer)?;
        let mut last = length;
        while last >= FULL_READ && length < buffer.len() {
            last = master.read(&mut buffer[length..]).unwrap_or(0);
            length += last;
        }
        Ok(length)
    }

    /// Hands over what a program that has exited left behind.
    pub fn read_rest(&self, buffer: &mut [u8], mut print: impl FnMut(&[u8])) {
        // More than a kernel holds for a PTY. Where a stray process keeps printing, the rest is cut.
        const LAST_READS: usize = 16;
        for _ in 0..LAST_READS {
            match self.read_now(buffer) {
                Ok(length @ 1..) => print(&buffer[..length]),
                _ => break,
            }
        }
    }

    pub async fn write(&self, keys: &[u8]) -> io::Result<usize> {
        loop {
            let mut ready = self.master.writable().await?;
            // A hang-up counts as ready for ever, however full the buffer is.
            if ready.ready().is_write_closed() {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            if let Ok(written) = ready.try_io(|master| master.get_ref().write(keys)) {
                return written;
            }
        }
    }

    pub fn resize(&self, size: TerminalSize) {
        let size = Winsize { ws_col: size.cols, ws_row: size.rows, ws_xpixel: 0, ws_ypixel: 0 };
        // It fails only for what is no terminal.
        let _ = termios::tcsetwinsize(&self.master, size);
    }

    /// False while a program, such as an editor, reads Ctrl-C as a key.
    pub fn ctrl_c_interrupts(&self) -> bool {
        termios::tcgetattr(&self.master).is_ok_and(|modes| {
            modes.local_modes.contains(LocalModes::ISIG) && modes.special_codes[SpecialCodeIndex::VINTR] == 3
        })
    }

    /// Drops what was typed and not yet read. Only the program's end of the PTY can.
    pub fn discard_input(&self) {
        let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::NONBLOCK | OFlags::CLOEXEC;
        if let Some(Ok(slave)) = self.slave_path.as_ref().map(|it| rustix::fs::open(it, flags, Mode::empty()))
        {
            let _ = termios::tcflush(slave, QueueSelector::IFlush);
        }
    }
}

impl Program {
    pub fn pid(&self) -> u32 {
        self.pid.as_raw_pid().cast_unsigned()
    }

    /// Asks the supervisor to end the whole tree. Not to be called once `exited` has returned.
    pub fn end(&self) {
        let _ = kill_process(self.pid, Signal::TERM);
    }

    /// Safe to cancel.
    pub async fn exited(&mut self) -> i32 {
        loop {
            self.exits.recv().await;
            match waitpid(Some(self.pid), WaitOptions::NOHANG) {
                Ok(None) => {}
                Ok(Some((_, status))) => return exit_code(status.as_raw()).into(),
                Err(_) => return UNKNOWN_EXIT.into(),
            }
        }
    }
}
