//! What the indexer is told, and what it tells.

use std::{path::PathBuf, sync::Arc};

use tokio::sync::{broadcast, oneshot, watch};

use super::sources::Roots;
use crate::domain::protocol::inbox::Indexing;

pub enum Command {
    File(PathBuf),
    Folder(PathBuf),
    /// A session file that may lie outside every known folder.
    Notice(PathBuf),
    Rescan,
    /// Read this file's contents before the others'.
    Prefer(PathBuf),
    /// Answered once the list reflects every earlier command.
    Settle(oneshot::Sender<()>),
    /// A reader found the index of this generation damaged.
    Rebuild(u64),
    Stop,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Stage {
    /// The index must not be read: it may be missing, or judged by another policy.
    #[default]
    Opening,
    /// The list is usable, but files may be missing from it.
    Listing,
    Listed,
    Failed(String),
    Stopped,
}

/// Sent after every transaction, also when nothing in it differs.
#[derive(Debug, Clone, Default)]
pub struct Status {
    pub stage: Stage,
    /// Counts the times that the index was opened.
    pub generation: u64,
    pub indexing: Option<Indexing>,
    pub roots: Arc<Roots>,
}

#[derive(Debug, Clone)]
pub enum Update {
    /// This chat came, went or changed.
    Chat(String),
    /// Only its title did, so it matters only to those who show it already.
    Title(String),
    All,
}

/// What the indexer tells the rest of the daemon.
#[derive(Clone)]
pub struct Outlets {
    pub status: watch::Sender<Status>,
    pub updates: broadcast::Sender<Update>,
    pub changes: broadcast::Sender<PathBuf>,
}
