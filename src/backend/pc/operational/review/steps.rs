//! Reading the record: the log, a chat's turns as they end, and the step behind a line.

use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use futures_util::{Stream, stream};

use super::{Review, changes::describe, record::Record};
use crate::{
    domain::{
        error::{Code, Error, Result},
        protocol::review::{ReviewReply, ReviewStep, StepKind, StepSummary},
        review::{self, attribution::Reach, blame::blame, history::FileHistory},
    },
    infrastructure::checkpoints::{
        files::Found,
        ledger::{Among, StoredStep},
    },
    operational::blocking::blocking,
};

const FILES_IN_A_SUMMARY: usize = 6;
const MOST_STEPS: u32 = 2000;

impl Review {
    pub async fn log(self: &Arc<Self>, workspace: &str, limit: u32) -> Result<ReviewReply> {
        let workspace = self.folders.workspace(workspace)?;
        let steps =
            self.steps(&workspace, move |it| it.store.ledger.steps(Among::All, limit.min(MOST_STEPS)));
        Ok(ReviewReply::Log { steps: steps.await?, notice: self.notice(&workspace) })
    }

    pub fn watch(
        self: &Arc<Self>,
        workspace: &str,
        chat_id: String,
    ) -> Result<impl Stream<Item = Result<ReviewReply>> + use<>> {
        let (review, workspace) = (self.clone(), self.folders.workspace(workspace)?);
        let watch = Watch { review, workspace, chat_id, revision: None, sent: HashMap::new() };
        Ok(stream::try_unfold(watch, async |mut watch| Ok(Some((watch.next().await?, watch)))))
    }

    pub async fn blame(self: &Arc<Self>, workspace: &str, path: String) -> Result<ReviewReply> {
        let workspace = self.folders.workspace(workspace)?;
        review::check_path(&path)?;
        let (files, name) = (self.files(&workspace), path.clone());
        let recorded = self.read(&workspace, move |record| {
            // Edits since the last checkpoint get their step, but no file enters the record by being asked about.
            if !record.store.ledger.changes(Among::All, Some(&name))?.is_empty() {
                record.look(&[Reach::File(name.clone())])?;
            }
            Ok((record.store.ledger.changes(Among::All, Some(&name))?, record.store.objects.clone()))
        });
        let (changes, objects) = recorded.await?.unzip();
        let runs = blocking(move || {
            let refusal =
                |code, cause: &str| Error::new(code, format!("`{path}` has no lines to show. {cause}"));
            let now = match files.read(&path) {
                Found::File(content, _) => content,
                Found::Nothing => return Err(refusal(Code::FileNotFound, "There is no such file.")),
                Found::Unrecorded(why, _) => return Err(refusal(Code::NotAFile, &why.to_string())),
            };
            let load = |version| objects.as_ref().ok_or_else(|| no_step(0))?.get(version);
            blame(&now, &changes.unwrap_or_default(), load)?
                .ok_or_else(|| refusal(Code::NotAFile, "It is binary, or larger than 6 MiB."))
        });
        let runs = runs.await?;
        let ids: BTreeSet<_> = runs.iter().filter_map(|run| run.step).collect();
        let steps = self.steps(&workspace, move |record| {
            let all = record.store.ledger.steps(Among::All, u32::MAX)?;
            Ok(all.into_iter().filter(|it| ids.contains(&it.step.id)).collect())
        });
        Ok(ReviewReply::Blame { runs, steps: steps.await? })
    }

    pub(super) async fn step(self: &Arc<Self>, workspace: &Path, id: u32) -> Result<ReviewStep> {
        let found = self.steps(workspace, move |it| it.store.ledger.steps(Among::Step(id), 1)).await?;
        found.into_iter().next().ok_or_else(|| no_step(id))
    }

    /// Fills in missing summaries, away from the thread that tool calls wait for.
    async fn steps(
        self: &Arc<Self>,
        workspace: &Path,
        choose: impl FnOnce(&mut Record) -> Result<Vec<StoredStep>> + Send + 'static,
    ) -> Result<Vec<ReviewStep>> {
        let mut steps = Vec::new();
        for StoredStep { mut step, unsummed } in self.read(workspace, choose).await?.unwrap_or_default() {
            if let Some(revision) = unsummed {
                step.summary = self.sum_up(workspace, step.id).await?;
                let (id, summary) = (step.id, step.summary.clone());
                drop(self.run(workspace, move |it| it.store.ledger.set_summary(id, revision, &summary)));
            }
            steps.push(step);
        }
        Ok(steps)
    }

    async fn sum_up(self: &Arc<Self>, workspace: &Path, step: u32) -> Result<StepSummary> {
        let recorded = self.run(workspace, move |Record { store, .. }| {
            let among = Among::Step(step);
            Ok((store.ledger.changes(among, None)?, store.ledger.skipped(among)?, store.objects.clone()))
        });
        let (changes, skipped, objects) = recorded.await?;
        let mut files = blocking(move || describe(&FileHistory::of(changes), &objects)).await;
        let (added, removed) =
            (files.iter().map(|it| it.added).sum(), files.iter().map(|it| it.removed).sum());
        let file_count = files.len();
        files.truncate(FILES_IN_A_SUMMARY);
        Ok(StepSummary { files, file_count, skipped_count: skipped.len(), added, removed })
    }
}

struct Watch {
    review: Arc<Review>,
    workspace: PathBuf,
    chat_id: String,
    revision: Option<u64>,
    sent: HashMap<u32, ReviewStep>,
}

impl Watch {
    async fn next(&mut self) -> Result<ReviewReply> {
        let Self { review, workspace, .. } = &*self;
        let mut news = review.news.subscribe();
        loop {
            let revision = Some(news.borrow_and_update().get(workspace).map_or(0, |it| it.revision));
            if revision != self.revision {
                self.revision = revision;
                break;
            }
            news.changed().await.ok();
        }
        let chat_id = self.chat_id.clone();
        let turns = self.review.read(&self.workspace, move |record| {
            let mut steps = record.store.ledger.steps(Among::Chat(&chat_id), MOST_STEPS)?;
            steps.retain(|it| it.step.kind == StepKind::Turn);
            let (latest, running) = (steps.first().map(|it| it.step.id), record.running_steps()?);
            steps.retain(|it| !running.contains(&it.step.id));
            Ok((latest, steps))
        });
        let (latest, turns) = turns.await?.unwrap_or_default();
        let mut steps = self.review.steps(&self.workspace, |_| Ok(turns)).await?;
        let earlier = std::mem::replace(&mut self.sent, steps.iter().map(|it| (it.id, it.clone())).collect());
        steps.retain(|step| earlier.get(&step.id) != Some(step));
        let dropped = earlier.into_keys().filter(|id| !self.sent.contains_key(id)).collect();
        Ok(ReviewReply::Progress { steps, dropped, latest, notice: self.review.notice(&self.workspace) })
    }
}

pub(super) fn no_step(id: u32) -> Error {
    Error::new(Code::StepNotFound, format!("There is no step {id} in this workspace."))
        .hint("Old steps are pruned. `regy-pc-agent log` lists those that are left.")
}
