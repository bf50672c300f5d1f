//! Everything that is read from a chat's file. None of it involves the actor or Pi.

use std::{io, ops::ControlFlow, path::PathBuf, sync::Arc};

use parking_lot::Mutex;

use crate::{
    domain::{
        chat::{
            blob::{Anchor, PageCursor, Part, seal, unseal},
            entry::Entry,
            transcript::Transcript,
            tree::Tree,
        },
        error::{Code, Error, Result},
        protocol::{chat::ChatReply, transcript::Page},
    },
    infrastructure::{
        disk::if_present,
        pi::{
            pages::{self, Stretch},
            session_file::{Position, SessionFile},
        },
    },
    operational::blocking::blocking,
};

#[derive(Clone, Default)]
pub(super) struct Reader {
    path: Arc<Mutex<Option<PathBuf>>>,
    /// Read once, behind the first page, and then kept up from where it stopped.
    tree: Arc<Mutex<(Tree, Position)>>,
}

impl Reader {
    pub fn path(&self) -> Option<PathBuf> {
        self.path.lock().clone()
    }

    pub fn set_path(&self, path: Option<PathBuf>) {
        *self.path.lock() = path;
    }

    /// `None` while the chat has no file.
    pub async fn with_file<T: Send + 'static>(
        &self,
        read: impl FnOnce(&SessionFile) -> io::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let Some(path) = self.path() else { return Ok(None) };
        let read = blocking(move || if_present(SessionFile::open(&path))?.as_ref().map(read).transpose());
        read.await.map_err(unreadable)
    }

    /// `read` gets the tree as far as the file goes, and the position at which that is.
    pub async fn with_tree<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Tree, &Position, &SessionFile) -> io::Result<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let shared = self.tree.clone();
        self.with_file(move |file| {
            let known = &mut *shared.lock();
            if !file.continues(&known.1)? {
                *known = Default::default();
            }
            let (tree, position) = known;
            file.read_on(position, |entry| {
                tree.add(&entry);
                ControlFlow::Continue(())
            })?;
            read(tree, position, file)
        })
        .await
    }

    /// The last page of the branch that ends before `end`.
    pub async fn tail(&self, end: u64) -> Result<Page> {
        let older = self.with_file(move |file| pages::backwards(&mut file.branch_ending_at(end))).await?;
        Ok(page(older.unwrap_or_default(), Stretch::default()))
    }

    pub async fn page(&self, cursor: &str) -> Result<Page> {
        let found = match unseal(cursor)? {
            PageCursor::Before(anchor) => {
                self.with_file(move |file| {
                    let Some(entry) = file.entry_at(&anchor)? else { return Ok(None) };
                    let older = pages::backwards(&mut file.ancestors_of(&entry))?;
                    Ok(Some(page(older, Stretch { entries: Vec::new(), further: Some(anchor) })))
                })
                .await?
            }
            PageCursor::From(anchor) => {
                self.with_tree(move |tree, _, file| {
                    let Some(node) = tree.node_at(&anchor) else { return Ok(None) };
                    Ok(Some(page(
                        Stretch { entries: Vec::new(), further: Some(anchor) },
                        onwards(tree, node, file)?,
                    )))
                })
                .await?
            }
        };
        found.flatten().ok_or_else(stale)
    }

    pub async fn around(&self, row_id: String) -> Result<Page> {
        let found = self.with_tree(move |tree, _, file| {
            let Some(node) = tree.find(&row_id) else { return Ok(None) };
            let newer = onwards(tree, node, file)?;
            let Some(first) = newer.entries.first() else { return Ok(None) };
            let older = pages::backwards(&mut file.ancestors_of(first))?;
            Ok(Some(Page { aside: !tree.active_branch().contains(&node), ..page(older, newer) }))
        });
        found.await?.flatten().ok_or_else(stale)
    }

    pub async fn outline(&self) -> Result<ChatReply> {
        let outline = self.with_tree(|tree, _, _| {
            Ok(ChatReply::Outline { turns: tree.outline(), rewound: tree.rewound_prompt() })
        });
        Ok(outline.await?.unwrap_or(ChatReply::Outline { turns: Vec::new(), rewound: None }))
    }

    pub async fn blob(&self, reference: &str) -> Result<Vec<u8>> {
        let (anchor, part): (Anchor, Part) = unseal(reference)?;
        let found =
            self.with_file(move |file| Ok(file.entry_at(&anchor)?.and_then(|entry| entry.part(part))));
        found.await?.flatten().ok_or_else(stale)
    }

    /// Looks something up in the tree that the client saw in the transcript.
    pub async fn look_up<T: Send + 'static>(
        &self,
        find: impl FnOnce(&Tree) -> Option<T> + Send + 'static,
    ) -> Result<T> {
        self.with_tree(|tree, _, _| Ok(find(tree))).await?.flatten().ok_or_else(stale)
    }
}

fn onwards(tree: &Tree, node: usize, file: &SessionFile) -> io::Result<Stretch> {
    let branch = tree.branch_through(node).into_iter().skip_while(|&at| at < node);
    pages::forwards(file, branch.filter_map(|at| tree.anchor(at)))
}

fn page(older: Stretch, newer: Stretch) -> Page {
    let entries: Vec<Entry> = older.entries.into_iter().chain(newer.entries).collect();
    Page {
        rows: Transcript::rows_of(&entries),
        older_cursor: older.further.map(|anchor| seal(&PageCursor::Before(anchor))),
        newer_cursor: newer.further.map(|anchor| seal(&PageCursor::From(anchor))),
        aside: false,
    }
}

pub(super) fn unreadable(error: io::Error) -> Error {
    Error::new(Code::HistoryReadFailed, format!("The conversation's file cannot be read: {error}."))
}

pub(super) fn stale() -> Error {
    Error::new(Code::StaleTranscriptCursor, "That part of the conversation is no longer where it was.")
        .hint("Reload the chat.")
}
