//! Tokio's clock, moved by the test alone.

use std::{pin::pin, sync::mpsc, task::Poll, time::Duration};

use futures_util::poll;
use tokio::{
    task::{spawn_blocking, yield_now},
    time::{self, Instant},
};

/// Tokio rounds timers up to a millisecond.
pub const TICK: Duration = Duration::from_millis(2);
/// In real time. The clock then jumps ahead again, so that a test fails in place of hanging.
const LONGEST_STOP: Duration = Duration::from_secs(120);
/// More than any chain of tasks needs to pass a timer's news on.
const ROUNDS: usize = 100;

/// A paused clock jumps ahead whenever all tasks wait, unless a blocking one runs. This holds such a one.
pub struct Clock {
    _hold: mpsc::Sender<()>,
}

impl Clock {
    pub fn stop() -> Self {
        time::pause();
        let (hold, held) = mpsc::channel();
        spawn_blocking(move || held.recv_timeout(LONGEST_STOP));
        Self { _hold: hold }
    }

    /// Also lets the tasks that wake do their work.
    pub async fn pass(&self, time: Duration) {
        time::advance(time).await;
        for _ in 0..ROUNDS {
            yield_now().await;
        }
    }
}

/// Gives what `work` ends with. It must still wait just before `seconds` have passed since its peer was
/// `asked`, and end just after.
pub async fn at_deadline<T, Peer>(
    seconds: u64,
    work: impl Future<Output = T>,
    asked: impl Future<Output = Peer>,
) -> T {
    let clock = Clock::stop();
    let mut work = pin!(work);
    let _peer = tokio::select! {
        biased;
        _ = &mut work => panic!("it ended before it had asked"),
        peer = asked => peer,
    };
    clock.pass(Duration::from_secs(seconds) - TICK).await;
    for _ in 0..ROUNDS {
        yield_now().await;
        assert!(matches!(poll!(&mut work), Poll::Pending), "it gave up early");
    }
    time::advance(2 * TICK).await;
    let deadline = Instant::now();
    let outcome = work.await;
    assert_eq!(Instant::now(), deadline, "it gave up late");
    time::resume();
    outcome
}
