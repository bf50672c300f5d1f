//! The changed files of a step, a chat or the working tree, and the diff of each.

use std::{path::Path, sync::Arc};

use rayon::prelude::*;

use super::{Review, record::Record};
use crate::{
    domain::{
        error::{Code, Error, Result},
        guard::has_secret_name,
        protocol::review::{ChangeKind, ChangeList, ChangedFile, ReviewScope, ReviewStep, SkippedFile},
        review::{
            self,
            diff::{LineDiff, MAX_SHOWN_BYTES},
            history::FileHistory,
        },
    },
    infrastructure::{
        checkpoints::{
            files::{self, Files, Found},
            ledger::Among,
            objects::Objects,
        },
        git::Git,
    },
    operational::blocking::blocking,
};

/// Keeps a list within one frame.
pub(super) const MOST_FILES: usize = 20_000;

/// A scope's part of the record.
pub(super) struct Recorded {
    pub files: Vec<FileHistory>,
    pub skipped: Vec<SkippedFile>,
    pub objects: Objects,
}

impl Review {
    pub async fn changes(self: &Arc<Self>, workspace: &str, scope: ReviewScope) -> Result<ChangeList> {
        let workspace = self.folders.workspace(workspace)?;
        let step = self.step_of(&workspace, &scope).await?;
        let (mut files, mut skipped) = match scope {
            ReviewScope::WorkingTree => (self.working_tree(&workspace).await?, Vec::new()),
            scope => match self.read(&workspace, move |record| record.recorded(&scope, None)).await? {
                Some(it) => (blocking(move || describe(&it.files, &it.objects)).await, it.skipped),
                None => Default::default(),
            },
        };
        let unlisted = files.len().saturating_sub(MOST_FILES);
        files.truncate(MOST_FILES);
        skipped.truncate(MOST_FILES);
        Ok(ChangeList { step, files, unlisted, skipped })
    }

    pub async fn diff(
        self: &Arc<Self>,
        workspace: &str,
        scope: ReviewScope,
        path: String,
    ) -> Result<Option<String>> {
        let workspace = self.folders.workspace(workspace)?;
        review::check_path(&path)?;
        self.folders.check(&workspace.join(&path), Code::PathDenied)?;
        let hunks = if scope == ReviewScope::WorkingTree {
            let (git, files) = (Git::reading(&self.sandboxes, &workspace), self.files(&workspace));
            match tokio::try_join!(git.is_untracked(&path), git.hunks(&path))? {
                (false, hunks) => hunks,
                (true, _) => blocking(move || of_new_file(&files, &path, |diff| diff.hunks())).await,
            }
        } else {
            let missing = not_changed(&path);
            let recorded = self.read(&workspace, move |record| record.recorded(&scope, Some(&path))).await?;
            let found = recorded.and_then(|mut it| Some((it.files.pop()?, it.objects)));
            let (file, objects) = found.ok_or(missing)?;
            let hunks = move || {
                let sides = file.sides(|version| objects.get(version))?;
                Ok::<_, Error>(
                    LineDiff::new(sides.without.as_ref(), sides.with.as_ref()).map(|it| it.hunks()),
                )
            };
            blocking(hunks).await?
        };
        Ok(hunks.filter(|hunks| hunks.len() <= MAX_SHOWN_BYTES))
    }

    pub(super) async fn step_of(
        self: &Arc<Self>,
        workspace: &Path,
        scope: &ReviewScope,
    ) -> Result<Option<ReviewStep>> {
        match scope {
            ReviewScope::Step { step } => self.step(workspace, *step).await.map(Some),
            _ => Ok(None),
        }
    }

    pub(super) async fn working_tree(&self, workspace: &Path) -> Result<Vec<ChangedFile>> {
        let (git, files) = (Git::reading(&self.sandboxes, workspace), self.files(workspace));
        let (mut changed, untracked) = tokio::try_join!(git.modified(), git.untracked())?;
        Ok(blocking(move || {
            changed.par_extend(untracked.into_par_iter().enumerate().map(|(index, path)| {
                let counts = (index < MOST_FILES).then(|| of_new_file(&files, &path, |diff| diff.counts()));
                let (added, removed) = counts.flatten().unwrap_or_default();
                let (kind, looks_secret, stamp) = (ChangeKind::Added, has_secret_name(&path), String::new());
                ChangedFile { path, kind, added, removed, is_uncertain: false, looks_secret, stamp }
            }));
            changed.retain(|file| files.is_allowed(&files.root().join(&file.path)));
            changed.sort_by(|a, b| a.path.cmp(&b.path));
            changed.dedup_by(|a, b| a.path == b.path);
            for file in changed.iter_mut().take(MOST_FILES) {
                let on_disk = files.metadata(&file.path).ok().flatten();
                file.stamp += &format!("/{:x}", on_disk.as_ref().map_or(0, files::fingerprint));
            }
            changed
        })
        .await)
    }
}

impl Record {
    pub fn recorded(&self, scope: &ReviewScope, path: Option<&str>) -> Result<Recorded> {
        let among = match scope {
            ReviewScope::Step { step } => Among::Step(*step),
            ReviewScope::Chat { chat_id } => Among::Chat(chat_id),
            ReviewScope::WorkingTree => return Err(Error::invalid("The working tree is not on record.")),
        };
        let ledger = &self.store.ledger;
        Ok(Recorded {
            files: FileHistory::of(ledger.changes(among, path)?),
            skipped: if path.is_some() { Vec::new() } else { ledger.skipped(among)? },
            objects: self.store.objects.clone(),
        })
    }
}

/// Leaves out the files whose changes cancel out. A damaged content costs only its file's line counts.
pub(super) fn describe(files: &[FileHistory], objects: &Objects) -> Vec<ChangedFile> {
    let describe = |file: &FileHistory| {
        let (exists, counts) = match file.sides(|version| objects.get(version)) {
            Ok(sides) if sides.with == sides.without => return None,
            Ok(sides) => {
                let counts = LineDiff::new(sides.without.as_ref(), sides.with.as_ref()).map(|it| it.counts());
                ([sides.without.is_some(), sides.with.is_some()], counts)
            }
            Err(_) => (file.ends().map(|it| it.is_some()), None),
        };
        let kind = match exists {
            [false, _] => ChangeKind::Added,
            [_, false] => ChangeKind::Deleted,
            _ => ChangeKind::Modified,
        };
        let ((added, removed), stamp) = (counts.unwrap_or_default(), review::stamp(file.ends()));
        Some(ChangedFile {
            path: file.path.clone(),
            kind,
            added,
            removed,
            is_uncertain: file.is_uncertain,
            looks_secret: has_secret_name(&file.path),
            stamp,
        })
    };
    files.par_iter().filter_map(describe).collect()
}

fn of_new_file<T>(files: &Files, path: &str, take: impl FnOnce(LineDiff) -> T) -> Option<T> {
    let Found::File(content, _) = files.read(path) else { return None };
    LineDiff::new(None, Some(&content)).map(take)
}

pub(super) fn not_changed(path: &str) -> Error {
    Error::new(Code::FileNotFound, format!("`{path}` is not among these changes."))
        .hint("Look at the changes again.")
}
