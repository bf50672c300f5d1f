//! What each viewer of a terminal has yet to be sent, and when the program must wait for one.
//!
//! A viewer whose queue is full holds the program back until it has taken half of it. One that
//! does not manage that in time falls behind: its queue is dropped, and it holds nothing back
//! until it has caught up again.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use bytes::BytesMut;
use tokio::{sync::Notify, time::Instant};

use crate::domain::protocol::terminal::{TerminalSize, TerminalView};

/// The most output in one frame.
pub const FRAME_BYTES: usize = 64 * 1024;
/// How long a full queue may hold the program back when nobody else is kept waiting by it.
const PATIENCE: Duration = Duration::from_secs(5);
/// And when another viewer has nothing left to show.
const PATIENCE_IN_COMPANY: Duration = Duration::from_millis(250);

pub type ViewerId = u64;

pub enum Pending {
    Output(BytesMut),
    Resized(TerminalSize),
    /// Stands for everything up to the moment when it is taken.
    Redraw,
    Skipped(usize),
}

pub struct Viewers {
    viewers: HashMap<ViewerId, Viewer>,
    next_id: ViewerId,
    /// Bytes in a full queue.
    capacity: usize,
}

struct Viewer {
    view: TerminalView,
    queue: VecDeque<Pending>,
    queued_bytes: usize,
    full_since: Option<Instant>,
    is_behind: bool,
    wake: Arc<Notify>,
}

impl Viewers {
    pub fn new(capacity: usize) -> Self {
        Self { viewers: HashMap::new(), next_id: 0, capacity }
    }

    /// `wake` is notified whenever there may be something to take.
    pub fn add(&mut self, view: TerminalView, wake: Arc<Notify>) -> ViewerId {
        let queue = (view == TerminalView::Screen).then_some(Pending::Redraw).into_iter().collect();
        self.next_id += 1;
        let viewer = Viewer { view, queue, queued_bytes: 0, full_since: None, is_behind: false, wake };
        self.viewers.insert(self.next_id, viewer);
        self.next_id
    }

    pub fn remove(&mut self, id: ViewerId) {
        self.viewers.remove(&id);
    }

    pub fn has_plain(&self) -> bool {
        self.viewers.values().any(|viewer| viewer.view == TerminalView::Plain)
    }

    pub fn print(&mut self, output: &[u8], now: Instant) {
        for viewer in self.viewers.values_mut().filter(|viewer| !viewer.awaits_redraw()) {
            match viewer.queue.back_mut() {
                Some(Pending::Output(last)) if last.len() + output.len() <= FRAME_BYTES => {
                    last.extend_from_slice(output);
                }
                _ => viewer.queue.push_back(Pending::Output(output.into())),
            }
            viewer.queued_bytes += output.len();
            if viewer.queued_bytes >= self.capacity {
                viewer.full_since.get_or_insert(now);
                if viewer.is_behind {
                    viewer.fall_behind();
                }
            }
            viewer.wake.notify_one();
        }
    }

    pub fn resize(&mut self, size: TerminalSize) {
        for viewer in self.viewers.values_mut().filter(|viewer| !viewer.awaits_redraw()) {
            if matches!(viewer.queue.back(), Some(Pending::Resized(_))) {
                viewer.queue.pop_back();
            }
            viewer.queue.push_back(Pending::Resized(size));
            viewer.wake.notify_one();
        }
    }

    pub fn wake_all(&self) {
        self.viewers.values().for_each(|viewer| viewer.wake.notify_one());
    }

    pub fn take(&mut self, id: ViewerId) -> Option<Pending> {
        let viewer = self.viewers.get_mut(&id)?;
        let next = viewer.queue.pop_front();
        match &next {
            Some(Pending::Output(output)) => viewer.queued_bytes -= output.len(),
            Some(_) => {}
            None => viewer.is_behind = false,
        }
        if viewer.queued_bytes <= self.capacity / 2 {
            viewer.full_since = None;
        }
        next
    }

    /// Someone who interrupts a flood wants to see the prompt, not the rest of their queue.
    pub fn skip_flood(&mut self, id: ViewerId) {
        if let Some(viewer) = self.viewers.get_mut(&id)
            && viewer.view == TerminalView::Screen
            && viewer.queued_bytes > self.capacity / 2
        {
            viewer.fall_behind();
        }
    }

    /// When to ask again, if the program must wait now. Lets go of viewers whose time is up.
    pub fn held_until(&mut self, now: Instant) -> Option<Instant> {
        let keeps_others_waiting = self.viewers.values().any(|viewer| viewer.queue.is_empty());
        let patience = if keeps_others_waiting { PATIENCE_IN_COMPANY } else { PATIENCE };
        let deadlines = self.viewers.values_mut().filter_map(|viewer| {
            let deadline = viewer.full_since? + patience;
            if deadline <= now {
                viewer.fall_behind();
            }
            (deadline > now).then_some(deadline)
        });
        deadlines.min()
    }
}

impl Viewer {
    fn awaits_redraw(&self) -> bool {
        matches!(self.queue.front(), Some(Pending::Redraw))
    }

    fn fall_behind(&mut self) {
        let (mut skipped, mut resized) = (0, None);
        for pending in self.queue.drain(..) {
            match pending {
                Pending::Output(output) => skipped += output.len(),
                Pending::Skipped(earlier) => skipped += earlier,
                Pending::Resized(size) => resized = Some(Pending::Resized(size)),
                Pending::Redraw => {}
            }
        }
        match self.view {
            TerminalView::Screen => self.queue.push_back(Pending::Redraw),
            TerminalView::Plain => self.queue.extend([Pending::Skipped(skipped)].into_iter().chain(resized)),
        }
        self.queued_bytes = 0;
        self.full_since = None;
        self.is_behind = true;
    }
}
