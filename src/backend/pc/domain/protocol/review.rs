//! What Pi changed in a workspace, and taking it back. Paths are relative to the workspace.

use super::{
    merge::{MergeChoice, MergeFile},
    wire,
};

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum ReviewRequest {
        /// Long-lived: `review.progress` at once, and whenever the workspace's record changes.
        #[serde(rename = "review.watch")]
        Watch { workspace: String, chat_id: String },
        /// Gives `review.located`: the nearest workspace with checkpoints, at or above a folder.
        #[serde(rename = "review.locate")]
        Locate { folder: String },
        /// Gives `review.log`, newest first.
        #[serde(rename = "review.log")]
        Log { workspace: String, limit: u32 },
        /// Gives `review.changes`.
        #[serde(rename = "review.changes")]
        Changes { workspace: String, scope: ReviewScope },
        /// Gives `review.diff`, for one of the files of `review.changes`.
        #[serde(rename = "review.diff")]
        Diff { workspace: String, scope: ReviewScope, path: String },
        /// Gives `review.blame`.
        #[serde(rename = "review.blame")]
        Blame { workspace: String, path: String },
        /// Gives `review.preview`: what taking back the scope's changes, or one file's, would do.
        #[serde(rename = "review.preview")]
        Preview { workspace: String, scope: ReviewScope, #[ts(optional = nullable)] path: Option<String> },
        /// Gives `review.undone`. Fails with `FILE_CHANGED`, and changes nothing, when a chosen file
        /// is no longer as the preview saw it, which also makes it safe to repeat.
        #[serde(rename = "review.undo")]
        Undo {
            workspace: String,
            scope: ReviewScope,
            #[ts(optional = nullable)]
            path: Option<String>,
            files: Vec<UndoChoice>,
        },
    }

    #[serde(tag = "type")]
    pub enum ReviewReply {
        /// The chat's finished turns that changed files: all of them first, then the new and altered.
        #[serde(rename = "review.progress")]
        Progress {
            steps: Vec<ReviewStep>,
            /// Steps that were pruned.
            dropped: Vec<u32>,
            /// The chat's latest turn that changed files, also while it runs.
            latest: Option<u32>,
            /// Why not everything is being recorded.
            notice: Option<String>,
        },
        #[serde(rename = "review.located")]
        Located { workspace: String },
        #[serde(rename = "review.log")]
        Log { steps: Vec<ReviewStep>, notice: Option<String> },
        #[serde(rename = "review.changes")]
        Changes(ChangeList),
        #[serde(rename = "review.diff")]
        Diff {
            /// Hunks of a unified diff. Null for what is binary or too large.
            diff: Option<String>,
        },
        #[serde(rename = "review.blame")]
        Blame { runs: Vec<BlameRun>, steps: Vec<ReviewStep> },
        #[serde(rename = "review.preview")]
        Preview(UndoPreview),
        /// `step` is the undo itself, which can be undone in turn.
        #[serde(rename = "review.undone")]
        Undone { step: u32 },
    }

    #[serde(tag = "of")]
    pub enum ReviewScope {
        Step { step: u32 },
        /// All that a chat changed, less what was taken back.
        Chat { chat_id: String },
        /// The files against the last commit of the user's repository.
        WorkingTree,
    }

    /// One entry of a workspace's record.
    pub struct ReviewStep {
        pub id: u32,
        pub kind: StepKind,
        /// Epoch milliseconds.
        pub at: i64,
        /// The chat whose turn it is, or whose changes it takes back.
        pub chat_id: Option<String>,
        /// The row of the turn's prompt.
        pub row_id: Option<String>,
        /// The start of the turn's prompt.
        pub prompt: String,
        pub undoes: Option<u32>,
        /// The undo that has taken this step back, unless that was undone itself.
        pub undone_by: Option<u32>,
        /// An undo that a crash or an error stopped halfway. It lists the files that it got to.
        pub is_cut: bool,
        pub summary: StepSummary,
    }

    #[derive(Copy, Eq)]
    pub enum StepKind {
        Turn,
        /// Changed while none of Pi's tools ran.
        Outside,
        Undo,
        /// One file was taken back.
        Revert,
    }

    #[derive(Default)]
    pub struct StepSummary {
        /// The first few.
        pub files: Vec<ChangedFile>,
        pub file_count: usize,
        pub skipped_count: usize,
        pub added: usize,
        pub removed: usize,
    }

    #[derive(Default)]
    pub struct ChangeList {
        /// Set for the scope of one step.
        pub step: Option<ReviewStep>,
        pub files: Vec<ChangedFile>,
        /// How many more files changed than are listed.
        pub unlisted: usize,
        pub skipped: Vec<SkippedFile>,
    }

    pub struct ChangedFile {
        pub path: String,
        pub kind: ChangeKind,
        pub added: usize,
        pub removed: usize,
        /// It changed during a command that overlapped another chat's work.
        pub is_uncertain: bool,
        /// Its name is one that the `secrets` rule knows, such as `.env`.
        pub looks_secret: bool,
        /// Differs whenever the file's diff may.
        pub stamp: String,
    }

    #[derive(Copy, Eq)]
    pub enum ChangeKind {
        Added,
        Modified,
        Deleted,
    }

    /// A change that is not on record, or that an undo must leave alone.
    pub struct SkippedFile {
        /// Empty for the workspace as a whole.
        pub path: String,
        pub reason: String,
    }

    /// Consecutive lines of a file with one origin.
    pub struct BlameRun {
        /// Null for lines that are older than the record.
        pub step: Option<u32>,
        pub is_uncertain: bool,
        pub lines: Vec<String>,
    }

    pub struct UndoPreview {
        pub step: Option<ReviewStep>,
        pub files: Vec<UndoFile>,
        pub skipped: Vec<SkippedFile>,
    }

    pub struct UndoFile {
        /// "Ours" is the file now, "theirs" the file without the changes.
        pub merge: MergeFile,
        /// Leave it unticked: the change may be another chat's.
        pub is_uncertain: bool,
        pub stamp: String,
    }

    pub struct UndoChoice {
        pub path: String,
        /// As in the preview.
        pub stamp: String,
        /// One for each conflict, or a single one for a contested file.
        pub choices: Vec<MergeChoice>,
    }
}
