//! The rules of checkpoints: whose change it was, what a turn did in all, and how to take it back.

pub mod attribution;
pub mod blame;
pub mod diff;
pub mod history;
pub mod reversal;

use std::{
    fmt,
    path::{Path, PathBuf},
    str::FromStr,
};

use bytes::Bytes;

use crate::domain::error::{Code, Error, Result};

/// The mode of every symbolic link. Other modes are permission bits.
pub const LINK: u32 = 0o120_000;
/// The folder, at the top of a repository, that holds the worktrees of its chats.
pub const WORKTREES: &str = ".regy-worktrees";
/// A larger file is not recorded.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// A file's content in the store, by its git object id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Version {
    pub id: [u8; 20],
    pub mode: u32,
    pub size: u64,
}

/// A link's bytes are its target.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Content {
    pub bytes: Bytes,
    pub mode: u32,
}

/// `None` on a side means that there is no such file.
#[derive(Debug, Clone, PartialEq)]
pub struct Change {
    pub step: u32,
    pub path: String,
    pub before: Option<Version>,
    pub after: Option<Version>,
    pub is_uncertain: bool,
}

/// Why a change is not on record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Unrecorded {
    #[error("It is larger than 32 MiB.")]
    TooLarge,
    #[error("It cannot be read.")]
    Unreadable,
    #[error("It is neither a file nor a link.")]
    Special,
    #[error("Its name is not UTF-8.")]
    OddName,
    #[error("It holds keys or credentials.")]
    Secret,
    #[error("It is outside the workspace, or part of a `.git` folder.")]
    Elsewhere,
    #[error("What it held before is not on record.")]
    NoEarlierVersion,
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:o} {}", hex::encode(self.id), self.mode, self.size)
    }
}

impl FromStr for Version {
    type Err = Box<dyn std::error::Error + Send + Sync>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = text.split(' ');
        let mut next = || words.next().unwrap_or_default();
        let id = hex::FromHex::from_hex(next())?;
        Ok(Self { id, mode: u32::from_str_radix(next(), 8)?, size: next().parse()? })
    }
}

/// Names a pair of versions.
pub fn stamp(versions: [Option<Version>; 2]) -> String {
    let short = |it: Version| format!("{}:{:o}", hex::encode(&it.id[..10]), it.mode);
    versions.map(|version| version.map(short).unwrap_or_default()).join("-")
}

/// The folder that a worktree of ours was made from; any other folder is its own origin.
pub fn origin_of(workspace: &Path) -> PathBuf {
    let mut parts = workspace.iter();
    let repository: PathBuf = parts.by_ref().take_while(|part| *part != WORKTREES).collect();
    repository.iter().chain(parts.skip(1)).collect()
}

/// The origin as clients are told it: only where it is not the workspace itself.
pub fn project_of(workspace: &Path) -> Option<String> {
    workspace.iter().any(|part| part == WORKTREES).then(|| origin_of(workspace).display().to_string())
}

/// Whether a relative path stays inside its workspace and out of any repository's own files.
pub fn is_inside(path: &str) -> bool {
    path.split('/').all(|part| !matches!(part, "" | "." | "..") && !part.eq_ignore_ascii_case(".git"))
        && !path.contains('\0')
}

pub fn check_path(path: &str) -> Result<()> {
    is_inside(path).then_some(()).ok_or_else(|| {
        Error::new(Code::PathDenied, format!("`{path:.200}` is not a file of the workspace."))
            .hint("Give its path from the workspace's folder, without `..`.")
    })
}
