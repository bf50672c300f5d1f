//! What an undo would make of each file. Nothing here writes to the workspace.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::changes::MOST_FILES;
use crate::{
    domain::{
        error::{Code, Error, Result},
        protocol::{
            merge::{MergeChunk, MergeFile},
            review::{ReviewStep, SkippedFile, UndoChoice, UndoFile, UndoPreview},
        },
        review::{
            self, Change, Content, LINK,
            history::{FileHistory, Sides},
            reversal::Reversal,
        },
    },
    infrastructure::checkpoints::{
        files::{Files, Found},
        objects::{Objects, version_of},
    },
};

/// The text that a preview shows of files without conflicts, and of all.
const PLAIN_PREVIEW_BYTES: usize = 512 << 10;
const PREVIEW_BYTES: usize = 6 << 20;

/// What is to be taken out of one file.
pub(super) enum Source {
    Recorded(FileHistory),
    /// All that differs from this, its content in the last commit.
    Committed(String, Option<Content>),
}

pub(super) struct Plan {
    pub step: Option<ReviewStep>,
    pub sources: Vec<Source>,
    pub skipped: Vec<SkippedFile>,
    pub files: Files,
    pub objects: Objects,
}

/// One file as it is now.
struct Prepared {
    reversal: Reversal,
    now: Option<Content>,
    fingerprint: Option<i64>,
    stamp: String,
}

impl Source {
    pub fn path(&self) -> &str {
        match self {
            Self::Recorded(file) => &file.path,
            Self::Committed(path, _) => path,
        }
    }
}

impl Plan {
    /// Fails for a file whose present content could not be kept, which therefore must not be touched.
    fn prepare(&self, source: &Source) -> Result<Prepared> {
        let (now, fingerprint) = match self.files.read(source.path()) {
            Found::Nothing => (None, None),
            Found::File(content, stat) => (Some(content), Some(stat.fingerprint)),
            Found::Unrecorded(why, _) => return Err(Error::new(Code::FileChanged, why.to_string())),
        };
        let sides = match source {
            Source::Recorded(file) => file.sides(|version| self.objects.get(version))?,
            Source::Committed(_, committed) => {
                let without = committed.clone().map(|it| with_permissions_of(now.as_ref(), it));
                Sides { with: now.clone(), without, is_tangled: false }
            }
        };
        let stamp = review::stamp([&now, &sides.without].map(|it| it.as_ref().map(version_of)));
        Ok(Prepared { reversal: Reversal::new(source.path(), sides, now.clone()), now, fingerprint, stamp })
    }

    pub fn preview(self) -> UndoPreview {
        let view = |source: &Source| {
            let is_uncertain = matches!(source, Source::Recorded(file) if file.is_uncertain);
            match self.prepare(source) {
                Ok(it) => Some(Ok(UndoFile { merge: it.reversal.view()?, is_uncertain, stamp: it.stamp })),
                Err(error) => Some(Err(SkippedFile { path: source.path().into(), reason: error.message })),
            }
        };
        let views: Vec<_> = self.sources.par_iter().filter_map(view).collect();
        let deleted = views.iter().flatten().filter(|it| it.merge.theirs.is_none());
        let deleted: HashSet<_> = deleted.map(|it| it.merge.path.clone()).collect();
        let (mut files, mut skipped, mut shown) = (Vec::new(), self.skipped, 0);
        for view in views {
            let mut file = match view {
                Ok(file) => file,
                Err(unsafe_to_touch) => {
                    skipped.push(unsafe_to_touch);
                    continue;
                }
            };
            let (path, bytes) = (file.merge.path.clone(), text_bytes(&file.merge));
            let has_conflict = file.merge.chunks.iter().any(|it| matches!(it, MergeChunk::Conflict { .. }));
            let obstacle = self.files.in_the_way(&path).into_iter().find(|it| !deleted.contains(it));
            if let Some(obstacle) = obstacle {
                skipped.push(SkippedFile { path, reason: format!("`{obstacle}` is in its way.") });
            } else if files.len() == MOST_FILES || (has_conflict && shown + bytes > PREVIEW_BYTES) {
                skipped.push(SkippedFile {
                    path,
                    reason: "It does not fit this preview. Undo again for it.".into(),
                });
            } else {
                match has_conflict || shown + bytes <= PLAIN_PREVIEW_BYTES {
                    true => shown += bytes,
                    false => file.merge.chunks.clear(),
                }
                files.push(file);
            }
        }
        skipped.truncate(MOST_FILES);
        UndoPreview { step: self.step, files, skipped }
    }

    /// Settles one file and stores both of its versions. Gives its fingerprint too.
    fn secure(&self, source: &Source, choice: &UndoChoice) -> Result<(Change, Option<i64>)> {
        let path = source.path();
        let prepared = self.prepare(source).map_err(|error| changed(path).hint(error.message))?;
        if prepared.stamp != choice.stamp {
            return Err(changed(path));
        }
        let result = prepared.reversal.settle(&choice.choices).map_err(|unsettled| {
            Error::new(Code::UndoConflict, format!("Nothing was changed: {unsettled}."))
                .hint("Settle it in the app, or leave that file out.")
        })?;
        let store = |content: Option<Content>| content.map(|it| self.objects.put_durably(&it)).transpose();
        let (before, after) = (store(prepared.now)?, store(result)?);
        Ok((Change { step: 0, path: path.into(), before, after, is_uncertain: false }, prepared.fingerprint))
    }

    /// The changes, in an order in which each can be made: deletions last, unless they make room.
    pub fn settle(&self, chosen: &[UndoChoice]) -> Result<Vec<(Change, Option<i64>)>> {
        let sources: HashMap<_, _> = self.sources.iter().map(|it| (it.path(), it)).collect();
        let chosen: HashMap<_, _> = chosen.iter().map(|it| (it.path.as_str(), it)).collect();
        let secure =
            |(path, choice): (&str, _)| self.secure(sources.get(path).ok_or_else(|| changed(path))?, choice);
        let mut changes = chosen.into_par_iter().map(secure).collect::<Result<Vec<_>>>()?;
        changes.retain(|(change, _)| change.before != change.after);

        let (written, deleted): (Vec<_>, Vec<_>) =
            changes.iter().map(|it| &it.0).partition(|it| it.after.is_some());
        let deleted: HashSet<_> = deleted.iter().map(|it| &it.path).collect();
        let obstacles: HashSet<_> = written.iter().flat_map(|it| self.files.in_the_way(&it.path)).collect();
        if let Some(obstacle) = obstacles.iter().find(|path| !deleted.contains(path)) {
            return Err(Error::new(
                Code::UndoConflict,
                format!("Nothing was changed: `{obstacle}` is in the way."),
            )
            .hint("Move it, or leave out the file that would take its place."));
        }
        changes.sort_by_cached_key(|(it, _)| {
            (!obstacles.contains(&it.path), it.after.is_none(), it.path.clone())
        });
        Ok(changes)
    }
}

/// Git keeps only whether a file can be run; who may read it stays as it is now.
fn with_permissions_of(now: Option<&Content>, committed: Content) -> Content {
    let mode = match now.filter(|now| now.mode != LINK && committed.mode != LINK) {
        Some(now) if (now.mode ^ committed.mode) & 0o100 == 0 => now.mode,
        Some(now) if committed.mode & 0o100 == 0 => now.mode & !0o111,
        Some(now) => now.mode | 0o100 | (now.mode & 0o044) >> 2,
        None => committed.mode,
    };
    Content { mode, ..committed }
}

fn text_bytes(file: &MergeFile) -> usize {
    serde_json::to_string(&file.chunks).map_or(0, |json| json.len())
}

fn changed(path: &str) -> Error {
    Error::new(
        Code::FileChanged,
        format!("Nothing was changed: `{path}` is no longer as the preview saw it."),
    )
    .hint("Look at the preview again.")
}
