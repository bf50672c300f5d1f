//! The keys that stop a foreground daemon.

use std::{future::pending, io::stdin};

use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};
use tokio::io::AsyncReadExt;

/// Has the terminal pass on single keys, until it is dropped.
pub struct Keys {
    before: Termios,
}

impl Keys {
    /// `None` for a background job, which the terminal would suspend for touching it.
    pub fn listen() -> Option<Self> {
        termios::tcgetpgrp(stdin()).ok().filter(|group| *group == rustix::process::getpgrp())?;
        let before = termios::tcgetattr(stdin()).ok()?;
        let mut modes = before.clone();
        modes.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        modes.special_codes[SpecialCodeIndex::VMIN] = 1;
        termios::tcsetattr(stdin(), OptionalActions::Now, &modes).ok()?;
        Some(Self { before })
    }

    /// Returns on `q` or a lone Esc; an arrow key or a paste arrives as more than that.
    pub async fn quit(&self) {
        let (mut input, mut typed) = (tokio::io::stdin(), [0; 4096]);
        while let Ok(length @ 1..) = input.read(&mut typed).await {
            if matches!(typed[..length], [b'q' | b'Q' | 0x1b]) {
                return;
            }
        }
        pending().await
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        termios::tcsetattr(stdin(), OptionalActions::Now, &self.before).ok();
    }
}
