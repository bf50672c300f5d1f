//! Signals that a command outlives for a moment, to stop its work or to restore the terminal.

use std::io;

use futures_util::{Stream, future::select_all, stream};
use tokio::signal::unix::{Signal, SignalKind, signal};

/// A shell reports a death by signal as this plus the signal's number.
const SIGNALLED: u8 = 128;
pub const BROKEN_PIPE: u8 = SIGNALLED + 13;

pub struct Signals(Vec<(SignalKind, Signal)>);

impl Signals {
    /// Ctrl-C and `kill`.
    pub fn interruptions() -> io::Result<Self> {
        Self::of(&[SignalKind::interrupt(), SignalKind::terminate()])
    }

    pub fn all_that_end() -> io::Result<Self> {
        Self::of(&[
            SignalKind::interrupt(),
            SignalKind::terminate(),
            SignalKind::hangup(),
            SignalKind::quit(),
        ])
    }

    fn of(kinds: &[SignalKind]) -> io::Result<Self> {
        kinds.iter().map(|kind| Ok((*kind, signal(*kind)?))).collect::<Result<_, _>>().map(Self)
    }

    /// The exit code that stands for the next signal.
    pub async fn next(&mut self) -> u8 {
        let (_, at, _) = select_all(self.0.iter_mut().map(|(_, signal)| Box::pin(signal.recv()))).await;
        SIGNALLED + self.0[at].0.as_raw_value() as u8
    }

    pub fn into_stream(self) -> impl Stream<Item = u8> {
        stream::unfold(self, |mut signals| async { Some((signals.next().await, signals)) })
    }

    /// The work's result, or the exit code of a signal that came first.
    pub async fn race<T>(&mut self, work: impl Future<Output = T>) -> Result<T, u8> {
        tokio::select! {
            biased;
            code = self.next() => Err(code),
            result = work => Ok(result),
        }
    }
}
