//! A viewer that is a real terminal: it keeps its own screen, so after a cut link it needs the very bytes
//! that it missed, and to know how many of its keys arrived.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio_util::sync::CancellationToken;

use super::{Attachment, Event, Terminal, session::frames, viewers::FRAME_BYTES};
use crate::domain::{
    error::{Code, Error, Result},
    protocol::terminal::{TerminalReply, TerminalView},
};

/// Above what a viewer's queue and a QUIC stream hold together.
const KEPT_BYTES: usize = 4 << 20;
/// None is ever forgotten, as it would then type all its keys again.
const FOLLOWERS: usize = 1000;

/// A terminal's latest output, and its followers.
#[derive(Default)]
pub(super) struct Trail {
    /// `None` until a viewer might need it.
    recent: Option<VecDeque<u8>>,
    printed: u64,
    seats: HashMap<String, Seat>,
}

#[derive(Clone, Default)]
struct Seat {
    /// Bytes. Whoever holds the lock may type.
    typed: Arc<Mutex<u64>>,
    replaced: CancellationToken,
}

pub struct Typist {
    attachment: Arc<Attachment>,
    typed: OwnedMutexGuard<u64>,
    replaced: CancellationToken,
}

impl Trail {
    pub fn keep(&mut self) {
        self.recent.get_or_insert_default();
    }

    pub fn print(&mut self, output: &[u8]) {
        self.printed += output.len() as u64;
        if let Some(recent) = &mut self.recent {
            recent.drain(..(recent.len() + output.len()).saturating_sub(KEPT_BYTES).min(recent.len()));
            recent.extend(output);
        }
    }

    fn since(&self, offset: u64) -> Option<Bytes> {
        let (recent, missed) =
            (self.recent.as_ref()?, usize::try_from(self.printed.checked_sub(offset)?).ok()?);
        Some(recent.range(recent.len().checked_sub(missed)?..).copied().collect())
    }

    /// Ends the follower's earlier stream, whose keys may still be on their way.
    fn take_seat(&mut self, follower_id: String) -> Result<Seat> {
        if self.seats.len() >= FOLLOWERS && !self.seats.contains_key(&follower_id) {
            let message = format!("This terminal has had {FOLLOWERS} followers.");
            return Err(
                Error::new(Code::LimitExceeded, message).hint("Open it in the app, or start a new one.")
            );
        }
        let seat = self.seats.entry(follower_id).or_default();
        std::mem::take(&mut seat.replaced).cancel();
        Ok(seat.clone())
    }
}

impl Terminal {
    pub async fn follow(
        self: &Arc<Self>,
        follower_id: String,
        received: Option<u64>,
    ) -> Result<(Typist, impl Stream<Item = Event> + Send + use<>)> {
        let Seat { typed, replaced } = self.state().trail.take_seat(super::checked_id(follower_id)?)?;
        let typed = typed.lock_owned().await;
        let mut state = self.state();
        let attachment = Arc::new(self.attach_in(&mut state, TerminalView::Plain));
        let following = |offset| [Event::Message(TerminalReply::Following { offset, typed: *typed })];
        let start: Vec<_> = match received.and_then(|offset| Some((offset, state.trail.since(offset)?))) {
            Some((offset, missed)) => following(offset).into_iter().chain(frames(&missed)).collect(),
            None => frames(&state.screen.redraw().into()).chain(following(state.trail.printed)).collect(),
        };
        drop(state);
        let events = stream::iter(start).chain(attachment.clone().events());
        let events = events.take_until(replaced.clone().cancelled_owned());
        Ok((Typist { attachment, typed, replaced }, events))
    }
}

impl Typist {
    pub async fn type_all(mut self, mut inputs: impl Stream<Item = Result<Bytes>> + Unpin) {
        let typing = async {
            while let Some(Ok(keys)) = inputs.next().await {
                // So small that each is queued whole or not at all.
                for part in keys.chunks(FRAME_BYTES) {
                    // Keys that come too late are dropped: the viewer is about to hear of the exit.
                    let _ = self.attachment.type_keys(keys.slice_ref(part)).await;
                    *self.typed += part.len() as u64;
                }
            }
        };
        self.replaced.run_until_cancelled(typing).await;
    }
}
