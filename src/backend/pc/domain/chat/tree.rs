//! The shape of a whole conversation without its content: for the outline, branches and totals.

use std::collections::HashMap;

use super::{
    blob::Anchor,
    entry::{Entry, Parent},
    message::Role,
    text,
    totals::Totals,
};
use crate::domain::protocol::transcript::Turn;

/// Nodes are numbered in file order, and a parent always comes before its children.
#[derive(Debug, Default)]
pub struct Tree {
    nodes: Vec<Node>,
    by_id: HashMap<Box<str>, usize>,
    pub totals: Totals,
}

#[derive(Debug)]
struct Node {
    anchor: Anchor,
    key: Box<str>,
    parent: Option<usize>,
    role: Option<Role>,
    prompt: Option<Box<(u64, String)>>,
}

impl Tree {
    pub fn add(&mut self, entry: &Entry) {
        self.totals.add(entry);
        let parent = match &entry.parent {
            Parent::None => None,
            Parent::Id(id) => self.by_id.get(id.as_str()).copied(),
            Parent::PreviousLine => self.nodes.len().checked_sub(1),
        };
        let prompt = entry.message().filter(|message| message.role == Role::User);
        let prompt =
            prompt.map(|message| Box::new((message.timestamp, text::preview(&message.prompt_text()))));
        self.by_id.insert(entry.id.as_str().into(), self.nodes.len());
        self.nodes.push(Node {
            anchor: entry.anchor(),
            key: entry.key().into(),
            parent,
            role: entry.role(),
            prompt,
        });
    }

    pub fn anchor(&self, node: usize) -> Option<&Anchor> {
        Some(&self.nodes.get(node)?.anchor)
    }

    pub fn node_at(&self, anchor: &Anchor) -> Option<usize> {
        let node = self.nodes.binary_search_by_key(&anchor.0, |node| node.anchor.0).ok()?;
        (self.nodes[node].anchor == *anchor).then_some(node)
    }

    /// The node that a row was made from.
    pub fn find(&self, row_id: &str) -> Option<usize> {
        let owns =
            |key: &str| row_id.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        self.nodes.iter().rposition(|node| owns(&node.key))
    }

    pub fn find_prompt(&self, row_id: &str) -> Option<usize> {
        self.find(row_id).filter(|&node| self.nodes[node].prompt.is_some())
    }

    /// The node and its ancestors, nearest first.
    fn ancestry(&self, node: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(node, |&node| self.nodes[node].parent)
    }

    /// Oldest first.
    fn path_to(&self, node: Option<usize>) -> Vec<usize> {
        let mut path: Vec<_> = self.ancestry(node).collect();
        path.reverse();
        path
    }

    pub fn active_branch(&self) -> Vec<usize> {
        self.path_to(self.nodes.len().checked_sub(1))
    }

    pub fn branch_before(&self, node: usize) -> Vec<usize> {
        self.path_to(self.nodes[node].parent)
    }

    /// The most recently written branch through a node: the active one, if the node is on it.
    pub fn branch_through(&self, node: usize) -> Vec<usize> {
        let mut descends = vec![false; self.nodes.len()];
        descends[node] = true;
        for later in node + 1..self.nodes.len() {
            descends[later] = self.nodes[later].parent.is_some_and(|parent| descends[parent]);
        }
        self.path_to(descends.iter().rposition(|&descends| descends))
    }

    /// Where Pi must go to continue under a node. Sent to a prompt, it would go to just before it.
    pub fn resume_point(&self, node: usize) -> Option<usize> {
        let can_stay = |at: &usize| !matches!(self.nodes[*at].role, Some(Role::User | Role::Custom));
        self.branch_through(node).into_iter().rfind(can_stay).filter(|&at| at >= node)
    }

    /// The nearest prompt or answer at or above a node, whatever bookkeeping lies between.
    fn last_said(&self, node: Option<usize>) -> Option<usize> {
        self.ancestry(node).find(|&at| matches!(self.nodes[at].role, Some(Role::User | Role::Assistant)))
    }

    /// The row id of the latest prompt that went on from where the active branch now ends.
    pub fn rewound_prompt(&self) -> Option<String> {
        let end = self.last_said(self.nodes.len().checked_sub(1));
        let later = &self.nodes[end.map_or(0, |end| end + 1)..];
        let prompt = later.iter().rfind(|node| node.prompt.is_some() && self.last_said(node.parent) == end);
        Some(prompt?.key.to_string())
    }

    pub fn outline(&self) -> Vec<Turn> {
        // Versions of a prompt follow the same message.
        let follows = |node: &Node| self.last_said(node.parent);
        let mut versions: HashMap<_, Vec<String>> = HashMap::new();
        for node in self.nodes.iter().filter(|node| node.prompt.is_some()) {
            versions.entry(follows(node)).or_default().push(node.key.to_string());
        }
        let turn = |at: usize| {
            let node = &self.nodes[at];
            let (at, text) = node.prompt.as_deref()?.clone();
            let versions = versions.remove(&follows(node)).filter(|all| all.len() > 1).unwrap_or_default();
            Some(Turn { row_id: node.key.to_string(), at, text, versions })
        };
        self.active_branch().into_iter().filter_map(turn).collect()
    }
}
