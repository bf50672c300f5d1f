//! Who may have made a change: the tool calls that are under way, in every workspace.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Debug, PartialEq)]
pub struct Turn {
    pub chat_id: String,
    pub workspace: PathBuf,
    /// Empty for a turn that no prompt started.
    pub row_id: String,
    pub prompt: String,
}

/// What a call may change.
#[derive(Debug, Clone, PartialEq)]
pub enum Reach {
    File(String),
    Everything,
}

#[derive(Debug)]
pub struct OpenCall {
    pub turn: Arc<Turn>,
    pub id: String,
    pub reach: Reach,
    /// Allowed, but Pi starts it only once its siblings have been.
    is_held: bool,
    is_nested: bool,
    has_overlapped: bool,
}

#[derive(Debug, Default)]
pub struct Work {
    calls: Vec<OpenCall>,
    /// Turns that have made a call and not ended.
    turns: Vec<Arc<Turn>>,
}

/// A turn that may have made a change.
#[derive(Debug)]
pub struct Author {
    pub turn: Arc<Turn>,
    pub is_uncertain: bool,
}

impl Work {
    pub fn open(&mut self, turn: &Arc<Turn>, id: String, reach: Reach, is_nested: bool) {
        let mut has_overlapped = false;
        for other in self.calls.iter_mut().filter(|other| are_rivals(&other.turn, turn)) {
            other.has_overlapped |= other.reach == Reach::Everything;
            has_overlapped = reach == Reach::Everything;
        }
        self.calls.push(OpenCall {
            turn: turn.clone(),
            id,
            reach,
            is_held: false,
            is_nested,
            has_overlapped,
        });
        if !self.turns.contains(turn) {
            self.turns.push(turn.clone());
        }
    }

    /// Marks the turn's calls as not started, or as started, and tells what they reach.
    pub fn hold(&mut self, turn: &Turn, is_held: bool) -> Vec<Reach> {
        let siblings = self.calls.iter_mut().filter(|call| *call.turn == *turn && !call.is_nested);
        let hold = |call: &mut OpenCall| {
            call.is_held = is_held;
            call.reach.clone()
        };
        siblings.map(hold).collect()
    }

    pub fn calls_of(&self, turn: &Turn) -> impl Iterator<Item = &OpenCall> {
        self.calls.iter().filter(move |call| *call.turn == *turn)
    }

    pub fn close(&mut self, turn: &Turn, id: &str) {
        self.calls.retain(|call| *call.turn != *turn || call.id != id);
    }

    pub fn end(&mut self, turn: &Turn) {
        self.calls.retain(|call| *call.turn != *turn);
        self.turns.retain(|it| **it != *turn);
    }

    pub fn running_turns(&self) -> &[Arc<Turn>] {
        &self.turns
    }

    /// Whether an edit or a write of this very file is running.
    pub fn is_targeted(&self, workspace: &Path, path: &str) -> bool {
        self.running_in(workspace).any(|call| call.targets(path))
    }

    /// Empty for a change from outside Pi. A call that names the file beats any command.
    pub fn authors(&self, workspace: &Path, path: &str) -> Vec<Author> {
        let is_targeted = self.is_targeted(workspace, path);
        let reaches =
            |call: &&OpenCall| if is_targeted { call.targets(path) } else { call.reach == Reach::Everything };
        let mut authors: Vec<Author> = Vec::new();
        for call in self.running_in(workspace).filter(reaches) {
            match authors.iter_mut().find(|author| author.turn == call.turn) {
                Some(author) => author.is_uncertain |= call.has_overlapped,
                None => authors.push(Author { turn: call.turn.clone(), is_uncertain: call.has_overlapped }),
            }
        }
        if authors.len() > 1 {
            authors.iter_mut().for_each(|author| author.is_uncertain = true);
        }
        authors
    }

    fn running_in(&self, workspace: &Path) -> impl Iterator<Item = &OpenCall> {
        self.calls.iter().filter(move |call| call.turn.workspace == *workspace && !call.is_held)
    }
}

impl OpenCall {
    fn targets(&self, path: &str) -> bool {
        matches!(&self.reach, Reach::File(target) if target == path)
    }
}

/// Different chats that share files. A worktree of ours lies in its repository's folder, yet shares none.
fn are_rivals(one: &Turn, other: &Turn) -> bool {
    let contains = |outer: &Turn, inner: &Turn| {
        let below = inner.workspace.strip_prefix(&outer.workspace);
        below.is_ok_and(|below| !below.iter().any(|part| part == super::WORKTREES))
    };
    one.chat_id != other.chat_id && (contains(one, other) || contains(other, one))
}
