//! A chat in Pi's own JSON, for clients that want that rather than rows.

use std::io;

use bytes::Bytes;
use futures_util::future::join_all;
use serde_json::Value;
use tokio::sync::mpsc;

use super::{
    Chat, Chats,
    actor::{Command, Errand},
    reader::stale,
};
use crate::{
    domain::{
        chat::{blob::Anchor, entry::Entry},
        error::Result,
        protocol::chat::ChatState,
    },
    infrastructure::pi::session_file::SessionFile,
};

/// A page ends at the next prompt or answer past this, which keeps calls with their results.
const PAGE_BYTES: usize = 256 << 10;
/// Only a single message may make a page longer than this.
const LONGEST_PAGE_BYTES: usize = 1536 << 10;

/// One step of a chat: a record from Pi, together with all that it changed.
#[derive(Clone, Default)]
pub struct Observation {
    /// Counts upwards.
    pub step: u64,
    /// A line of Pi's stdout: an event or a response. What only concerns our extension is left out.
    pub record: Option<Bytes>,
    /// When it has changed.
    pub state: Option<Box<ChatState>>,
    /// The file holds every message before the one that started last, and perhaps that one, up to here.
    pub file_end: u64,
    pub pid: Option<i32>,
    /// The conversation changed in a way that no record tells, as by a move to another branch.
    pub is_rewritten: bool,
    /// Pi died or was given up on, for this reason.
    pub failure: Option<String>,
}

/// Unbounded, so that nobody slows Pi: its reader must never wait for anything else.
pub type Observations = mpsc::UnboundedReceiver<Observation>;

pub struct Observing {
    pub first: Observation,
    /// The answer that is being written, as far as it has come.
    pub unfinished: Option<Value>,
    pub later: Observations,
}

/// Consecutive messages of one branch, oldest first, each with its line of the file.
#[derive(Default)]
pub struct RawPage {
    pub lines: Vec<(Anchor, Vec<u8>)>,
    /// More messages lie in the direction that was read.
    pub has_more: bool,
}

/// Reads one chat, and keeps it open.
pub struct RawChat(Chat);

impl Chats {
    /// The ids of the chats that have a Pi.
    pub async fn awake(&self) -> Vec<String> {
        let chats = self.all_open();
        join_all(chats.iter().map(|chat| chat.ask(Command::IdIfAwake)))
            .await
            .into_iter()
            .flatten()
            .flatten()
            .collect()
    }
}

impl Chat {
    pub async fn observe(self) -> Result<(RawChat, Observing)> {
        let observing = self.ask(Command::Observe).await?;
        Ok((RawChat(self), observing))
    }
}

impl RawChat {
    /// Wakes Pi and has it report its state and statistics. The responses are observed as records,
    /// by the step that this returns.
    pub async fn inquire(&self) -> Result<u64> {
        let ask = |command| self.0.ask(move |reply| Command::Errand(Errand::Inquire(command), reply));
        tokio::try_join!(biased; ask("get_session_stats"), ask("get_state"))?;
        self.0.ask(Command::ObservedStep).await
    }

    /// The last page of the branch that ends before the byte `end`.
    pub async fn tail(&self, end: u64) -> Result<RawPage> {
        let read = self.0.reader().with_file(move |file| {
            let mut branch = file.branch_ending_at(end.min(file.size()?));
            backwards(file, || branch.next_entry())
        });
        Ok(read.await?.unwrap_or_default())
    }

    pub async fn before(&self, anchor: Anchor) -> Result<RawPage> {
        let read = self.0.reader().with_file(move |file| {
            let Some(entry) = file.entry_at(&anchor)? else { return Ok(None) };
            let mut branch = file.ancestors_of(&entry);
            backwards(file, || branch.next_entry()).map(Some)
        });
        read.await?.flatten().ok_or_else(stale)
    }

    /// What follows `anchor` on its latest branch, up to the byte `end`.
    pub async fn after(&self, anchor: Anchor, end: u64) -> Result<RawPage> {
        let read = self.0.reader().with_tree(move |tree, _, file| {
            let Some(node) = tree.node_at(&anchor) else { return Ok(None) };
            let later = tree.branch_through(node).into_iter().skip_while(|&at| at <= node);
            let mut later = later.filter_map(|at| tree.anchor(at)).take_while(|anchor| anchor.0 < end);
            let next = || later.next().map_or(Ok(None), |anchor| file.entry_at(anchor));
            gather(file, next, |_, entry| entry.starts_group()).map(Some)
        });
        read.await?.flatten().ok_or_else(stale)
    }
}

fn backwards(file: &SessionFile, next: impl FnMut() -> io::Result<Option<Entry>>) -> io::Result<RawPage> {
    let mut page = gather(file, next, |taken, _| taken.starts_group())?;
    page.lines.reverse();
    Ok(page)
}

/// `may_end` is given the message that was taken last and the one that would be next.
fn gather(
    file: &SessionFile,
    mut next: impl FnMut() -> io::Result<Option<Entry>>,
    may_end: impl Fn(&Entry, &Entry) -> bool,
) -> io::Result<RawPage> {
    let (mut lines, mut bytes, mut taken) = (Vec::new(), 0, None);
    while let Some(entry) = next()? {
        if entry.message().is_none() {
            continue;
        }
        let line = file.line_at(entry.offset)?;
        bytes += line.len();
        if taken.is_some_and(|taken| {
            bytes > LONGEST_PAGE_BYTES || (bytes > PAGE_BYTES && may_end(&taken, &entry))
        }) {
            return Ok(RawPage { lines, has_more: true });
        }
        lines.push((entry.anchor(), line));
        taken = Some(entry);
    }
    Ok(RawPage { lines, has_more: false })
}
