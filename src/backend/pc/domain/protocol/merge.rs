//! A three-way merge as the app shows it, and the user's answers to its conflicts.
//! "Ours" is what is on disk now; "theirs" is what is coming in.

use super::wire;

wire! {
    /// A file that the incoming side changes.
    pub struct MergeFile {
        pub path: String,
        /// Null where that side has no such file.
        pub ours: Option<MergeVersion>,
        pub theirs: Option<MergeVersion>,
        /// The sides cannot be combined line by line, so one answer picks a whole side.
        /// `chunks` then shows, where it can, what taking theirs would change.
        pub contested: bool,
        /// Empty for what is not text, or has too many changes to show.
        pub chunks: Vec<MergeChunk>,
    }

    pub struct MergeVersion {
        pub mode: FileMode,
        pub size: u64,
    }

    #[derive(Copy, Eq)]
    pub enum FileMode {
        Plain,
        Executable,
        /// A symbolic link, whose content is its target.
        Link,
    }

    /// A run of whole lines, each ending in `\n`.
    #[serde(tag = "kind")]
    pub enum MergeChunk {
        /// The same on both sides.
        Same { text: String },
        /// Unchanged lines that are left out.
        Gap { lines: usize },
        /// An edit of ours, which stays.
        Kept { text: String },
        /// An edit of theirs, which is taken.
        Incoming { before: String, after: String },
        Conflict { base: String, ours: String, theirs: String },
    }

    pub struct MergeResolution {
        pub path: String,
        /// One for each conflict, in order, or a single one for a contested file.
        pub choices: Vec<MergeChoice>,
    }

    #[serde(tag = "take")]
    pub enum MergeChoice {
        Ours,
        Theirs,
        /// Ours, then theirs.
        Both,
        Text { text: String },
    }
}
