//! One terminal: the handle that requests use, and the state that it shares with its pump.

use std::{fs::File, sync::Arc};

use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore, mpsc, watch};

use super::{
    follow::Trail,
    viewers::{FRAME_BYTES, Pending, ViewerId, Viewers},
};
use crate::{
    domain::{
        error::{Code, Error, Result},
        protocol::terminal::{TerminalInfo, TerminalReply, TerminalSize, TerminalView},
    },
    infrastructure::terminal::{cast::Cast, redraw::first_look, screen::Screen},
};

/// Input that waits for a program that is not reading. Beyond it, the typist's stream waits.
const INPUT_BYTES: usize = 4 * 1024 * 1024;
/// What a queued write counts as at least, so that single keys cannot queue without bound.
const WRITE_OVERHEAD_BYTES: usize = 64;
pub(super) const CTRL_C: &[u8] = b"\x03";

pub enum Event {
    Output(Bytes),
    Message(TerminalReply),
}

pub struct Terminal {
    state: Mutex<State>,
    /// Bounded by `input_room`; the other commands are small and handled at once.
    commands: mpsc::UnboundedSender<Command>,
    input_room: Arc<Semaphore>,
    /// Tells the pump that a viewer took something or left.
    pub(super) drained: Notify,
    listing: watch::Sender<()>,
}

pub(super) struct State {
    pub info: TerminalInfo,
    pub screen: Screen,
    pub viewers: Viewers,
    pub trail: Trail,
    /// While it is being recorded.
    pub cast: Option<Cast<File>>,
}

pub(super) enum Command {
    Type(Input),
    Interrupt,
    Resize(TerminalSize),
    Kill,
}

pub(super) struct Input {
    pub bytes: Bytes,
    _room: OwnedSemaphorePermit,
}

impl Terminal {
    pub(super) fn new(
        info: TerminalInfo,
        queue_bytes: usize,
        listing: watch::Sender<()>,
    ) -> (Arc<Self>, mpsc::UnboundedReceiver<Command>) {
        let (commands, inbox) = mpsc::unbounded_channel();
        let state = State {
            screen: Screen::new(info.size),
            viewers: Viewers::new(queue_bytes),
            trail: Trail::default(),
            cast: None,
            info,
        };
        let input_room = Arc::new(Semaphore::new(INPUT_BYTES));
        let terminal = Self { state: state.into(), commands, input_room, drained: Notify::new(), listing };
        (Arc::new(terminal), inbox)
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub fn info(&self) -> TerminalInfo {
        self.state().info.clone()
    }

    pub(super) fn has_id(&self, id: &str) -> bool {
        self.state().info.terminal_id == id
    }

    pub(super) fn has_exited(&self) -> bool {
        self.state().info.exit_code.is_some()
    }

    /// Changes what the list shows.
    pub(super) fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.listing.send_replace(());
    }

    /// Returns once the keys are queued, which waits while the program is far behind with reading.
    pub async fn type_keys(&self, mut keys: Bytes) -> Result<()> {
        if keys == CTRL_C {
            return self.command(Command::Interrupt);
        }
        while !keys.is_empty() {
            let bytes = keys.split_to(keys.len().min(FRAME_BYTES));
            let room = self.input_room.clone().acquire_many_owned(weight(&bytes)).await;
            self.command(Command::Type(Input { bytes, _room: room.map_err(|_| ended())? }))?;
        }
        Ok(())
    }

    /// `None` when the queue is full: a program that asks without reading gets no more answers.
    pub(super) fn answer(&self, bytes: Bytes) -> Option<Input> {
        let room = self.input_room.clone().try_acquire_many_owned(weight(&bytes)).ok()?;
        Some(Input { bytes, _room: room })
    }

    /// The last screen of a terminal that has exited can be resized too, to be read on any device.
    pub(super) fn resize(&self, size: TerminalSize) {
        if self.state().info.size == size {
            return;
        }
        self.update(|state| {
            state.info.size = size;
            state.screen.resize(size);
            state.viewers.resize(size);
            state.record(|cast| cast.resize(size));
            let _ = self.command(Command::Resize(size));
        });
    }

    pub fn kill(&self) {
        // It may have exited already.
        let _ = self.command(Command::Kill);
    }

    fn command(&self, command: Command) -> Result<()> {
        self.commands.send(command).map_err(|_| ended())
    }

    pub(super) fn attach(self: &Arc<Self>, view: TerminalView) -> Attachment {
        self.attach_in(&mut self.state(), view)
    }

    pub(super) fn attach_in(self: &Arc<Self>, state: &mut State, view: TerminalView) -> Attachment {
        if view == TerminalView::Plain {
            state.trail.keep();
        }
        let wake = Arc::new(Notify::new());
        let id = state.viewers.add(view, wake.clone());
        Attachment { terminal: self.clone(), id, wake }
    }
}

/// One viewer's place at a terminal, given up when dropped.
pub struct Attachment {
    terminal: Arc<Terminal>,
    id: ViewerId,
    wake: Arc<Notify>,
}

impl Attachment {
    pub async fn type_keys(&self, keys: Bytes) -> Result<()> {
        if keys == CTRL_C {
            self.terminal.state().viewers.skip_flood(self.id);
            self.terminal.drained.notify_one();
        }
        self.terminal.type_keys(keys).await
    }

    /// Ends with `terminal.exited`.
    pub fn events(self: Arc<Self>) -> impl Stream<Item = Event> + Send + 'static {
        let batches = stream::unfold(Some(self), |attachment| async move {
            let attachment = attachment?;
            let events = loop {
                match attachment.take() {
                    Some(events) => break events,
                    None => attachment.wake.notified().await,
                }
            };
            let is_last = matches!(events[..], [Event::Message(TerminalReply::Exited { .. })]);
            Some((stream::iter(events), (!is_last).then_some(attachment)))
        });
        batches.flatten()
    }

    fn take(&self) -> Option<Vec<Event>> {
        let mut state = self.terminal.state();
        let message = |reply| vec![Event::Message(reply)];
        let Some(pending) = state.viewers.take(self.id) else {
            return state.info.exit_code.map(|exit_code| message(TerminalReply::Exited { exit_code }));
        };
        self.terminal.drained.notify_one();
        Some(match pending {
            Pending::Output(output) => vec![Event::Output(output.freeze())],
            Pending::Resized(size) => message(TerminalReply::Resized { size }),
            Pending::Skipped(bytes) => message(TerminalReply::Skipped { bytes }),
            Pending::Redraw => {
                let mut rest = Bytes::from(state.screen.redraw());
                let first = rest.split_to(first_look(&rest));
                let mut events = message(TerminalReply::Redraw { size: state.info.size });
                events.extend(frames(&first).chain(frames(&rest)));
                events
            }
        })
    }
}

impl Drop for Attachment {
    fn drop(&mut self) {
        self.terminal.state().viewers.remove(self.id);
        self.terminal.drained.notify_one();
    }
}

pub(super) fn frames(output: &Bytes) -> impl Iterator<Item = Event> {
    output.chunks(FRAME_BYTES).map(|part| Event::Output(output.slice_ref(part)))
}

fn weight(bytes: &Bytes) -> u32 {
    u32::try_from(bytes.len().max(WRITE_OVERHEAD_BYTES)).unwrap_or(u32::MAX)
}

pub(super) fn ended() -> Error {
    Error::new(Code::PtyWriteFailed, "The terminal's program has exited.").hint("Start a new terminal.")
}
