//! The connected clients, and what each has yet to be sent. A slow one is never dropped and holds
//! nobody up: past a limit it misses what is sent to all, and is told which chats to read again.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::Arc,
};

use bytes::Bytes;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::framing::Framing;

/// Past this backlog a client misses events, and its requests wait unread.
const BACKLOG_BYTES: usize = 16 << 20;
/// Terminal output is read only while some client's backlog is below this, so that little of a
/// flood stands in front of a reply.
const TERMINAL_BYTES: usize = 128 << 10;
/// Frames are handed to the transport in batches of about this size.
const BATCH_BYTES: usize = 64 << 10;

pub struct Audience {
    pub framing: Framing,
    outboxes: Mutex<Vec<Arc<Outbox>>>,
    /// A client came, left or took frames.
    changed: Notify,
}

#[derive(Default)]
pub struct Outbox {
    backlog: Mutex<Backlog>,
    filled: Notify,
}

#[derive(Default)]
struct Backlog {
    frames: VecDeque<Bytes>,
    bytes: usize,
    /// The chats whose events are withheld until the backlog is gone.
    missed: BTreeSet<String>,
    is_closed: bool,
}

impl Outbox {
    pub fn push(&self, frame: Bytes) {
        let mut backlog = self.backlog.lock();
        if !backlog.is_closed {
            backlog.bytes += frame.len();
            backlog.frames.push_back(frame);
            self.filled.notify_one();
        }
    }

    fn bytes(&self) -> usize {
        self.backlog.lock().bytes
    }
}

impl Audience {
    pub fn new(framing: Framing) -> Self {
        Self { framing, outboxes: Mutex::default(), changed: Notify::new() }
    }

    pub fn join(&self) -> Arc<Outbox> {
        let outbox = Arc::new(Outbox::default());
        self.outboxes.lock().push(outbox.clone());
        self.changed.notify_waiters();
        outbox
    }

    pub fn leave(&self, outbox: &Arc<Outbox>) {
        self.outboxes.lock().retain(|other| !Arc::ptr_eq(other, outbox));
        *outbox.backlog.lock() = Backlog { is_closed: true, ..Backlog::default() };
        self.changed.notify_waiters();
    }

    pub fn is_empty(&self) -> bool {
        self.outboxes.lock().is_empty()
    }

    /// For what is small and rare, and must reach even a client that is far behind.
    pub fn announce(&self, frame: &Bytes) {
        self.outboxes.lock().iter().for_each(|outbox| outbox.push(frame.clone()));
    }

    /// `sender` gets it whatever its backlog.
    pub fn broadcast(&self, frame: &Bytes, sender: Option<&Arc<Outbox>>) {
        for outbox in self.outboxes.lock().iter() {
            if outbox.bytes() < BACKLOG_BYTES || sender.is_some_and(|sender| Arc::ptr_eq(sender, outbox)) {
                outbox.push(frame.clone());
            }
        }
    }

    /// A snapshot makes up for missed events, except for those with no sequence number.
    pub fn chat_event(&self, session_id: &str, event: Value) {
        if self.is_empty() {
            return;
        }
        let is_numbered = !event["eventSequence"].is_null();
        let frame = self.framing.encode(event);
        for outbox in self.outboxes.lock().iter() {
            let mut backlog = outbox.backlog.lock();
            if is_numbered && (backlog.bytes >= BACKLOG_BYTES || backlog.missed.contains(session_id)) {
                if backlog.missed.insert(session_id.into()) {
                    tracing::info!("a client is far behind, and misses a chat's events");
                }
            } else {
                drop(backlog);
                outbox.push(frame.clone());
            }
        }
    }

    /// Waits until there is something to send. Safe to cancel.
    pub async fn next_batch(&self, outbox: &Outbox) -> Vec<Bytes> {
        loop {
            let batch = self.take_batch(&mut outbox.backlog.lock());
            if !batch.is_empty() {
                self.changed.notify_waiters();
                return batch;
            }
            outbox.filled.notified().await;
        }
    }

    fn take_batch(&self, backlog: &mut Backlog) -> Vec<Bytes> {
        let (mut batch, before) = (Vec::new(), backlog.bytes);
        while before - backlog.bytes < BATCH_BYTES
            && let Some(frame) = backlog.frames.pop_front()
        {
            backlog.bytes -= frame.len();
            batch.push(frame);
        }
        if backlog.bytes < BACKLOG_BYTES / 16 {
            batch.extend(std::mem::take(&mut backlog.missed).into_iter().map(|session_id| {
                self.framing.encode(json!({
                    "type": "chat.resync-required",
                    "sessionId": session_id,
                    "eventSequence": null,
                    "reason": "This client fell behind, and events were withheld.",
                }))
            }));
        }
        batch
    }

    pub async fn room_for_replies(&self, outbox: &Outbox) {
        self.until(|| outbox.bytes() < 2 * BACKLOG_BYTES).await;
    }

    /// Nothing is kept for absent browsers, but a backend gets its output when it is back.
    pub async fn room_for_terminals(&self) {
        self.until(|| match self.outboxes.lock().iter().map(|outbox| outbox.bytes()).min() {
            Some(least) => least < TERMINAL_BYTES,
            None => self.framing == Framing::Envelope,
        })
        .await;
    }

    async fn until(&self, holds: impl Fn() -> bool) {
        loop {
            let changed = self.changed.notified();
            if holds() {
                return;
            }
            changed.await;
        }
    }
}
