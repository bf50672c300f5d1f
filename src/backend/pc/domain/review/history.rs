//! What a set of changes did to one file in all, leaving out what others did in between.

use std::collections::BTreeMap;

use super::{Change, Content, Version, reversal::Reversal};

#[derive(Debug, Clone)]
pub struct FileHistory {
    pub path: String,
    pub is_uncertain: bool,
    /// Before and after each unbroken run of the changes, oldest first. Never empty.
    spans: Vec<[Option<Version>; 2]>,
}

/// A file with some changes, and as it would be without them.
pub struct Sides {
    pub with: Option<Content>,
    pub without: Option<Content>,
    /// The changes could not be told apart from others in between, so `without` lacks those too.
    pub is_tangled: bool,
}

impl FileHistory {
    /// By path. `changes` are oldest first.
    pub fn of(changes: Vec<Change>) -> Vec<Self> {
        let mut files = BTreeMap::<String, Self>::new();
        for Change { path, before, after, is_uncertain, .. } in changes {
            let file = files.entry(path.clone()).or_insert(Self { path, is_uncertain, spans: Vec::new() });
            file.is_uncertain |= is_uncertain;
            let start = file.spans.pop_if(|[_, end]| *end == before).map_or(before, |[start, _]| start);
            if start != after {
                file.spans.push([start, after]);
            }
        }
        files.into_values().filter(|file| !file.spans.is_empty()).collect()
    }

    /// Before the first change and after the last.
    pub fn ends(&self) -> [Option<Version>; 2] {
        [self.spans[0][0], self.spans[self.spans.len() - 1][1]]
    }

    pub fn sides<E>(&self, load: impl Fn(Version) -> Result<Content, E>) -> Result<Sides, E> {
        let load = |version: Option<Version>| version.map(&load).transpose();
        let [first, last] = self.ends();
        let with = load(last)?;
        let mut without = load(self.spans[self.spans.len() - 1][0])?;
        for [before, after] in self.spans.iter().rev().skip(1) {
            let sides = Sides { with: load(*after)?, without: load(*before)?, is_tangled: false };
            match Reversal::new(&self.path, sides, without).settle(&[]) {
                Ok(earlier) => without = earlier,
                Err(_) => return Ok(Sides { with, without: load(first)?, is_tangled: true }),
            }
        }
        Ok(Sides { with, without, is_tangled: false })
    }
}
