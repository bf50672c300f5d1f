//! Cuts a branch of a session file into pages. A page never parts a call from its result.

use std::io;

use super::session_file::{Ancestors, SessionFile};
use crate::domain::chat::{
    blob::Anchor,
    entry::Entry,
    message::{BlockKind, Role},
};

/// About this much travels for a page: half a second at 1 Mbit/s, before compression.
const PAGE_BYTES: u64 = 64 << 10;
/// What an entry's rows cost besides their prose, clipped tool output included.
const ENTRY_BYTES: u64 = 700;
/// Images and long outputs stay behind, but reading past them takes time too.
pub const READ_BYTES: u64 = 2 << 20;

/// Consecutive entries, oldest first, and the entry at which the neighbouring page starts or ends.
#[derive(Default)]
pub struct Stretch {
    pub entries: Vec<Entry>,
    pub further: Option<Anchor>,
}

#[derive(Default)]
struct Budget {
    bytes: u64,
    first_offset: Option<u64>,
}

impl Budget {
    fn is_spent_with(&mut self, entry: &Entry) -> bool {
        let blocks =
            entry.message().filter(|it| it.role != Role::ToolResult).into_iter().flat_map(|it| &it.content);
        let prose =
            blocks.filter(|block| block.kind != BlockKind::Image).map(|block| block.text.len() as u64);
        self.bytes += ENTRY_BYTES + prose.sum::<u64>();
        self.bytes > PAGE_BYTES
            || self.first_offset.get_or_insert(entry.offset).abs_diff(entry.offset) > READ_BYTES
    }
}

/// The page that ends where `ancestors` starts. `further` is its own first entry.
pub fn backwards(ancestors: &mut Ancestors) -> io::Result<Stretch> {
    let (mut entries, mut budget) = (Vec::new(), Budget::default());
    let mut full_at = None;
    while let Some(entry) = ancestors.next_entry()? {
        // Only bookkeeping precedes the first prompt, and that makes no page of its own.
        if let Some(length) = full_at.filter(|_| entry.starts_group()) {
            entries.truncate(length);
            entries.reverse();
            return Ok(Stretch { further: entries.first().map(Entry::anchor), entries });
        }
        if budget.is_spent_with(&entry) && entry.starts_group() {
            full_at = Some(entries.len() + 1);
        }
        entries.push(entry);
    }
    entries.reverse();
    Ok(Stretch { entries, further: None })
}

/// The page that starts with the first of `branch`. `further` is the entry after it.
pub fn forwards<'a>(file: &SessionFile, branch: impl Iterator<Item = &'a Anchor>) -> io::Result<Stretch> {
    let (mut entries, mut budget, mut is_full) = (Vec::new(), Budget::default(), false);
    for anchor in branch {
        let Some(entry) = file.entry_at(anchor)? else { break };
        if is_full && entry.starts_group() {
            return Ok(Stretch { entries, further: Some(anchor.clone()) });
        }
        is_full = budget.is_spent_with(&entry);
        entries.push(entry);
    }
    Ok(Stretch { entries, further: None })
}
