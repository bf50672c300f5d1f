//! Taking changes back, such that nothing can be lost.
//!
//! Before the first file is touched, every conflict is settled and both versions of every file are
//! synced to the store, as a step that can be undone in turn. Each file is then replaced in one move.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    sync::Arc,
};

use rayon::prelude::*;

use super::{
    Review,
    changes::{MOST_FILES, not_changed},
    record::Record,
};
use crate::{
    domain::{
        error::{Code, Error, Result},
        protocol::{
            merge::{MergeChunk, MergeFile},
            review::{ReviewScope, ReviewStep, SkippedFile, StepKind, UndoChoice, UndoFile, UndoPreview},
        },
        review::{
            self, Change, Content, LINK,
            attribution::Reach,
            history::{FileHistory, Sides},
            reversal::Reversal,
        },
    },
    infrastructure::{
        checkpoints::{
            files::{Files, Found, fingerprint},
            ledger::{Among, Known},
            objects::{Objects, version_of},
        },
        git::Git,
    },
    operational::blocking::blocking,
};

/// The text that a preview shows of files without conflicts, and of all.
const PLAIN_PREVIEW_BYTES: usize = 512 << 10;
const PREVIEW_BYTES: usize = 6 << 20;

/// What is to be taken out of one file.
enum Source {
    Recorded(FileHistory),
    /// All that differs from this, its content in the last commit.
    Committed(String, Option<Content>),
}

struct Plan {
    step: Option<ReviewStep>,
    sources: Vec<Source>,
    skipped: Vec<SkippedFile>,
    files: Files,
    objects: Objects,
}

/// One file as it is now.
struct Prepared {
    reversal: Reversal,
    now: Option<Content>,
    fingerprint: Option<i64>,
    stamp: String,
}

impl Review {
    pub async fn preview(
        self: &Arc<Self>,
        workspace: &str,
        scope: ReviewScope,
        path: Option<String>,
    ) -> Result<UndoPreview> {
        let plan = self.plan(&self.folders.workspace(workspace)?, scope, path).await?;
        Ok(blocking(move || plan.preview()).await)
    }

    /// Gives the step that it makes.
    pub async fn undo(
        self: &Arc<Self>,
        workspace: &str,
        scope: ReviewScope,
        path: Option<String>,
        chosen: Vec<UndoChoice>,
    ) -> Result<u32> {
        let workspace = self.folders.workspace(workspace)?;
        if chosen.is_empty() {
            return Err(Error::invalid("No file was chosen.").hint("Tick the files to take back."));
        }
        let kind = if path.is_some() { StepKind::Revert } else { StepKind::Undo };
        let plan = self.plan(&workspace, scope.clone(), path).await?;
        let chat_id = match scope {
            ReviewScope::Chat { chat_id } => Some(chat_id),
            _ => plan.step.as_ref().and_then(|step| step.chat_id.clone()),
        };
        self.run(&workspace, move |record| record.undo(&plan, &chosen, kind, chat_id.as_deref())).await
    }

    async fn plan(
        self: &Arc<Self>,
        workspace: &Path,
        scope: ReviewScope,
        path: Option<String>,
    ) -> Result<Plan> {
        path.as_deref().map(review::check_path).transpose()?;
        let (step, files) = (self.step_of(workspace, &scope).await?, self.files(workspace));
        if step.as_ref().is_some_and(|step| step.kind == StepKind::Outside) {
            return Err(
                Error::invalid("That step holds changes from outside Pi.").hint("Choose one of Pi's turns.")
            );
        }
        if scope == ReviewScope::WorkingTree {
            let path =
                path.ok_or_else(|| Error::invalid("The working tree is reverted one file at a time."))?;
            if !self.working_tree(workspace).await?.iter().any(|file| file.path == path) {
                return Err(not_changed(&path));
            }
            let committed = Git::reading(workspace).committed(&path).await?;
            let objects = self.run(workspace, |record| Ok(record.store.objects.clone())).await?;
            let sources = vec![Source::Committed(path, committed)];
            return Ok(Plan { step, sources, skipped: Vec::new(), files, objects });
        }
        let recorded = self.run(workspace, move |record| {
            if matches!(scope, ReviewScope::Step { step } if record.running_steps()?.contains(&step)) {
                let busy = Error::new(Code::SessionBusy, "That turn is still running.");
                return Err(busy.hint("Wait for it, or stop it first."));
            }
            record.recorded(&scope, path.as_deref())
        });
        let recorded = recorded.await?;
        let sources = recorded.files.into_iter().map(Source::Recorded).collect();
        Ok(Plan { step, sources, skipped: recorded.skipped, files, objects: recorded.objects })
    }
}

impl Source {
    fn path(&self) -> &str {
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

    fn preview(self) -> UndoPreview {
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
    fn settle(&self, chosen: &[UndoChoice]) -> Result<Vec<(Change, Option<i64>)>> {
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

impl Record {
    fn undo(
        &mut self,
        plan: &Plan,
        chosen: &[UndoChoice],
        kind: StepKind,
        chat_id: Option<&str>,
    ) -> Result<u32> {
        let planned: HashSet<_> = plan.sources.iter().map(Source::path).collect();
        let paths = chosen.iter().filter(|it| planned.contains(it.path.as_str()));
        self.look(&paths.map(|it| Reach::File(it.path.clone())).collect::<Vec<_>>())?;
        let changes = self.threads()?.install(|| plan.settle(chosen))?;
        let step = self.store.ledger.write(true, |ledger| {
            let step = ledger.begin_undo(kind, chat_id, plan.step.as_ref().map(|it| it.id))?;
            changes
                .iter()
                .try_for_each(|(change, _)| ledger.add_change(&Change { step, ..change.clone() }))?;
            Ok(step)
        })?;

        let mut done = HashSet::new();
        let outcome = changes.iter().try_for_each(|(change, expected)| {
            let content = change.after.map(|version| self.store.objects.get(version)).transpose()?;
            let is_unchanged = || {
                let file = self.files.metadata(&change.path);
                file.is_ok_and(|file| file.filter(|it| !it.is_dir()).as_ref().map(fingerprint) == *expected)
            };
            self.files.replace(&change.path, content.as_ref(), &draft_name(step), is_unchanged).map_err(
                |error| {
                    let (count, all) = (done.len(), changes.len());
                    Error::new(
                        Code::StorageFailed,
                        format!("The undo stopped after {count} of {all} files: {error}."),
                    )
                    .hint("Nothing is lost. Undo again for the rest.")
                },
            )?;
            done.insert(change.path.as_str());
            Ok(())
        });
        self.end_undo(step, |_, change| done.contains(change.path.as_str()))?;
        outcome.map(|()| step)
    }

    /// Closes the undos that a crash cut short. The workspace stays as the crash left it.
    pub fn recover(&mut self) -> Result<()> {
        for step in self.store.ledger.unfinished_undos()? {
            self.end_undo(step, |files, change| {
                files.remove_draft(&change.path, &draft_name(step));
                match files.read(&change.path) {
                    Found::File(content, _) => change.after == Some(version_of(&content)),
                    Found::Nothing => change.after.is_none(),
                    Found::Unrecorded(..) => false,
                }
            })?;
        }
        Ok(())
    }

    fn end_undo(&mut self, step: u32, is_done: impl Fn(&Files, &Change) -> bool) -> Result<()> {
        let changes = self.store.ledger.changes(Among::Step(step), None)?;
        let (done, untouched): (Vec<_>, Vec<_>) = changes.iter().partition(|it| is_done(&self.files, it));
        let known = |it: &Change| it.after.map(|_| Known { version: it.after, fingerprint: None, inode: 0 });
        self.store.ledger.write(false, |ledger| {
            done.iter().try_for_each(|it| ledger.set_file(&it.path, known(it)))?;
            ledger.end_undo(step, &untouched.iter().map(|it| it.path.as_str()).collect::<Vec<_>>())
        })?;
        self.remember(done.iter().map(|it| (it.path.clone(), known(it))));
        self.review.announce(self.files.root(), |_| {});
        Ok(())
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

fn draft_name(step: u32) -> String {
    format!(".regy-undo-{step}")
}

fn changed(path: &str) -> Error {
    Error::new(
        Code::FileChanged,
        format!("Nothing was changed: `{path}` is no longer as the preview saw it."),
    )
    .hint("Look at the preview again.")
}
