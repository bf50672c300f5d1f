//! Looking into a workspace: its folders, its files by name, its git branch. All of it blocks.

use std::{io, path::Path};

use nucleo_matcher::{
    Config, Matcher, Utf32Str,
    pattern::{CaseMatching, Normalization, Pattern},
};

use super::sandbox::repository::is_repository;
use crate::domain::{
    policy::Policy,
    protocol::workspace::{DirectoryEntry, FileMatch},
};

const ENTRIES_WALKED: usize = 100_000;
/// Dot folders that people do browse into.
const SHOWN_DOT_FOLDERS: [&str; 2] = [".agents", ".gemini"];

/// Real subfolders, sorted bytewise by name.
pub fn subfolders(folder: &Path, policy: &Policy) -> io::Result<Vec<DirectoryEntry>> {
    let is_shown = |entry: &std::fs::DirEntry| {
        let name = entry.file_name();
        !name.as_encoded_bytes().starts_with(b".") || SHOWN_DOT_FOLDERS.iter().any(|it| name == *it)
    };
    let describe = |entry: std::fs::DirEntry| {
        let path = entry.path();
        (entry.file_type().ok()?.is_dir() && policy.judge(&path).is_ok()).then_some(DirectoryEntry {
            name: entry.file_name().into_string().ok()?,
            has_children: std::fs::read_dir(&path)
                .is_ok_and(|inside| inside.flatten().any(|it| is_shown(&it))),
            is_repository: is_repository(&path.join(".git")),
            path: path.into_os_string().into_string().ok()?,
        })
    };
    let mut entries: Vec<_> =
        std::fs::read_dir(folder)?.flatten().filter(is_shown).filter_map(describe).collect();
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

/// What a workspace holds, less what ignore rules, the policy and outward links exclude.
pub struct Listing {
    pub files: Vec<FileMatch>,
    pub truncated: bool,
}

impl Listing {
    pub fn walk(workspace: &Path, policy: &Policy) -> Self {
        let (root, allows_entry, policy) = (workspace.to_owned(), policy.for_entries(), policy.clone());
        let is_included = move |entry: &ignore::DirEntry| {
            let is_allowed = |path: &Path| path.starts_with(&root) && policy.judge(path).is_ok();
            entry.file_name() != ".git"
                && match entry.path_is_symlink() {
                    true => entry.path().canonicalize().is_ok_and(|target| is_allowed(&target)),
                    false => allows_entry(entry.path()),
                }
        };
        let walk = ignore::WalkBuilder::new(workspace)
            .hidden(false)
            .require_git(false)
            .filter_entry(is_included)
            .build();
        let describe = |entry: ignore::DirEntry| {
            Some(FileMatch {
                path: entry.path().strip_prefix(workspace).ok()?.to_str()?.into(),
                name: entry.file_name().to_str()?.into(),
                is_directory: entry.file_type()?.is_dir(),
            })
        };
        let mut found = walk.flatten().filter(|entry| entry.depth() > 0).filter_map(describe);
        Self { files: found.by_ref().take(ENTRIES_WALKED).collect(), truncated: found.next().is_some() }
    }

    /// Every match, best first; among equals the shorter path wins.
    pub fn matching(&self, query: &str) -> Vec<&FileMatch> {
        let pattern = Pattern::new(
            query,
            CaseMatching::Ignore,
            Normalization::Smart,
            nucleo_matcher::pattern::AtomKind::Fuzzy,
        );
        let (mut matcher, mut buffer) = (Matcher::new(Config::DEFAULT.match_paths()), Vec::new());
        let mut score = |text: &str| pattern.score(Utf32Str::new(text, &mut buffer), &mut matcher);
        let mut scored: Vec<_> = (self.files.iter())
            .filter_map(|file| Some((score(&file.path)? + score(&file.name).unwrap_or_default(), file)))
            .collect();
        scored.sort_unstable_by_key(|(score, file)| (std::cmp::Reverse(*score), file.path.len(), &file.path));
        scored.into_iter().map(|(_, file)| file).collect()
    }
}

/// The checked-out branch, or the start of the commit's id. Read from `HEAD`, so git need not be there.
pub fn git_branch(workspace: &Path) -> Option<String> {
    let read = |path: &Path| std::fs::read_to_string(path.is_file().then_some(path)?).ok();
    let (top, mut git) =
        workspace.ancestors().map(|it| (it, it.join(".git"))).find(|(_, git)| is_repository(git))?;
    // In a worktree or a submodule, `.git` is a file that names the folder.
    if let Some(link) = read(&git) {
        git = top.join(link.strip_prefix("gitdir:")?.trim());
    }
    let head = read(&git.join("HEAD"))?;
    head.trim().strip_prefix("ref: refs/heads/").or_else(|| head.get(..8)).map(Into::into)
}
