//! A chat as a folder that can be handed on: what `run.json` says, and how the rest is written and checked.

pub mod markdown;
pub mod page;
pub mod rows;
pub mod verify;

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::Serialize;

use crate::domain::protocol::evidence::{CheckedCapture, CheckedClaim, ClaimCounts, HashedFile};

pub const VERSION: u32 = 1;
pub const RUNS: &str = "artifacts/runs";
pub const RUN: &str = "run.json";
pub const SUMS: &str = "SHA256SUMS";
pub const PAGE: &str = "index.html";
pub const TRANSCRIPT: &str = "transcript.md";
pub const VERIFICATION: &str = "verification.md";
pub const DIFF: &str = "changes.diff";
pub const EVIDENCE: &str = "evidence";
pub const ATTACHMENTS: &str = "attachments";

const LEFT_BRANCH: &str = "From a branch that the chat has left.";
const NO_CLAIMS: &str = "Pi made no claims in this chat.";
const CHANGED: &str = "Its files or its record are missing or were changed, so it is left out.";
const CUT: &str = "The recording ends at its size limit. The final screen is the true one.";
const MASKED: &str = "Keys in it are masked.";
const WHOSE_WORDS: &str = "Step, expected and observed are the model's words. Regy checks that each claim \
    names intact captures, and that those of a pass succeeded. It does not judge whether they show what is claimed.";

/// All text in it is masked already.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub version: u32,
    pub generator: String,
    pub exported_at: Timestamp,
    pub chat_id: String,
    pub task: String,
    pub workspace: String,
    /// The workspace's git branch at the export.
    pub branch: Option<String>,
    pub started_at: Option<Timestamp>,
    pub ended_at: Option<Timestamp>,
    /// Pi was still at work, so the last turn is not whole.
    pub was_running: bool,
    pub models: BTreeSet<String>,
    /// US dollars, on all branches.
    pub cost: f64,
    /// Of the claims on the chat's branch.
    pub summary: ClaimCounts,
    pub claims: Vec<RunClaim>,
    pub captures: Vec<RunCapture>,
    pub changes: Changes,
    /// All but `run.json` and `SHA256SUMS`.
    pub files: Vec<HashedFile>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RunClaim {
    #[serde(flatten)]
    pub checked: CheckedClaim,
    pub standing: &'static str,
    pub is_on_branch: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RunCapture {
    /// Its files' hashes are those at the time of the capture.
    #[serde(flatten)]
    pub checked: CheckedCapture,
    /// Keys were masked in its files, which so have other hashes in the export.
    pub is_masked: bool,
    pub is_on_branch: bool,
}

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    pub files: Vec<FileChange>,
    /// What the diff lacks, and why.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct FileChange {
    pub path: String,
    pub added: usize,
    pub removed: usize,
    /// As `git apply` takes it; empty for what is binary or too large.
    #[serde(skip)]
    pub patch: String,
}

impl Run {
    /// Names and values for a heading.
    fn facts(&self) -> Vec<(&'static str, String)> {
        let moment = |at: Timestamp| at.strftime("%F %T UTC").to_string();
        let facts = [
            ("Workspace", Some(self.workspace.clone())),
            ("Branch", self.branch.clone()),
            ("Started", self.started_at.map(moment)),
            (if self.was_running { "Still running at" } else { "Ended" }, self.ended_at.map(moment)),
            ("Model", Some(Vec::from_iter(self.models.clone()).join(", ")).filter(|it| !it.is_empty())),
            ("Cost", (self.cost >= 0.005).then(|| format!("${:.2}", self.cost))),
            ("Chat", Some(self.chat_id.clone())),
            ("Exported", Some(moment(self.exported_at))),
        ];
        facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn capture(&self, number: u32) -> Option<&RunCapture> {
        self.captures.iter().find(|it| it.checked.capture.number == number)
    }
}

impl RunClaim {
    fn notes(&self) -> impl Iterator<Item = &str> {
        self.checked.unproven.as_deref().into_iter().chain((!self.is_on_branch).then_some(LEFT_BRANCH))
    }
}

impl RunCapture {
    fn notes(&self) -> impl Iterator<Item = &'static str> {
        let notes = [
            (!self.checked.is_intact, CHANGED),
            (self.checked.capture.is_cut, CUT),
            (self.is_masked, MASKED),
            (!self.is_on_branch, LEFT_BRANCH),
        ];
        notes.into_iter().filter_map(|(applies, note)| applies.then_some(note))
    }

    /// Those that are in the export.
    fn files(&self) -> &[HashedFile] {
        if self.checked.is_intact { &self.checked.capture.files } else { &[] }
    }
}
