//! Taking changes out of one file as it is now: a three-way merge, run backwards.

use super::{Content, LINK, history::Sides};
use crate::domain::{
    merge::{Blob, Merge, Tree, Unsettled},
    protocol::merge::{FileMode, MergeChoice, MergeFile, MergeResolution, MergeVersion},
};

pub struct Reversal {
    path: String,
    merge: Merge,
    sides: Sides,
    now: Option<Content>,
}

impl Reversal {
    pub fn new(path: &str, sides: Sides, now: Option<Content>) -> Self {
        let tree = |content: &Option<Content>| -> Tree {
            content
                .iter()
                .map(|it| (path.to_owned(), Blob { bytes: it.bytes.clone(), mode: kind(it) }))
                .collect()
        };
        let mut merge = Merge::new(&tree(&sides.with), &tree(&now), &tree(&sides.without));
        if sides.is_tangled {
            merge.reopen(path);
        }
        Self { path: path.into(), merge, sides, now }
    }

    /// `None` when there is nothing to take back.
    pub fn view(&self) -> Option<MergeFile> {
        if self.settle(&[]).is_ok_and(|result| result == self.now) {
            return None;
        }
        let version = |it: &Content| MergeVersion { mode: kind(it), size: it.bytes.len() as u64 };
        let only_permissions = || MergeFile {
            path: self.path.clone(),
            ours: self.now.as_ref().map(version),
            theirs: self.now.as_ref().map(version),
            contested: false,
            chunks: Vec::new(),
        };
        Some(self.merge.files().pop().unwrap_or_else(only_permissions))
    }

    /// What the file becomes. `None` deletes it.
    pub fn settle(&self, choices: &[MergeChoice]) -> Result<Option<Content>, Unsettled> {
        let answer = MergeResolution { path: self.path.clone(), choices: choices.to_vec() };
        let answers = Vec::from_iter((!choices.is_empty()).then_some(answer));
        let merged = self.merge.settle(&answers)?.remove(&self.path);
        Ok(merged.map(|blob| Content { mode: self.mode_of(blob.mode), bytes: blob.bytes }))
    }

    /// The merge knows only whether a file can be run, so the other permissions are merged here.
    fn mode_of(&self, merged: FileMode) -> u32 {
        let Sides { with, without, .. } = &self.sides;
        let mode = |content: &Option<Content>| content.as_ref().map(|it| it.mode);
        let preferred =
            if mode(&self.now) == mode(with) { [without, &self.now] } else { [&self.now, without] };
        preferred.into_iter().flatten().find(|it| kind(it) == merged).map_or(0o600, |it| it.mode)
    }
}

fn kind(content: &Content) -> FileMode {
    match content.mode {
        LINK => FileMode::Link,
        mode if mode & 0o100 != 0 => FileMode::Executable,
        _ => FileMode::Plain,
    }
}
