//! How the files differ from the last commit.

use std::collections::HashMap;

use super::{Git, literal};
use crate::domain::{
    error::Result,
    guard::has_secret_name,
    protocol::review::{ChangeKind, ChangedFile},
    review::{Content, LINK},
};

/// Plumbing: unlike `git diff`, it never rewrites the index and reads no display settings.
const DIFF: [&str; 5] =
    ["diff-index", "--relative", "--no-renames", "--no-ext-diff", "--ignore-submodules=all"];

impl Git {
    /// The tracked files that differ, without their stamps.
    pub async fn modified(&self) -> Result<Vec<ChangedFile>> {
        let base = self.base().await?;
        let fields =
            self.fields(&[&DIFF[..], &["--raw", "--numstat", "-z", &base, "--", "."]].concat()).await?;
        let (mut kinds, mut files, mut fields) = (HashMap::new(), Vec::new(), fields.iter());
        while let Some(field) = fields.next() {
            if field.starts_with(':') {
                kinds.extend(fields.next().map(|path| (path.as_str(), field)));
            } else if let [added, removed, path] = field.splitn(3, '\t').collect::<Vec<_>>()[..] {
                let raw = kinds.get(path).map_or("", |it| it.as_str());
                files.push(ChangedFile {
                    path: path.into(),
                    kind: match raw.chars().last() {
                        Some('A') => ChangeKind::Added,
                        Some('D') => ChangeKind::Deleted,
                        _ => ChangeKind::Modified,
                    },
                    // A binary file has a dash for each.
                    added: added.parse().unwrap_or_default(),
                    removed: removed.parse().unwrap_or_default(),
                    is_uncertain: false,
                    looks_secret: has_secret_name(path),
                    stamp: base.clone(),
                });
            }
        }
        Ok(files)
    }

    /// Neither tracked nor ignored. A repository inside this one is left out.
    pub async fn untracked(&self) -> Result<Vec<String>> {
        let mut paths = self.fields(&["ls-files", "--others", "--exclude-standard", "-z"]).await?;
        paths.retain(|path| !path.ends_with('/'));
        Ok(paths)
    }

    pub async fn is_untracked(&self, path: &str) -> Result<bool> {
        let found =
            self.fields(&["ls-files", "--others", "--exclude-standard", "-z", "--", &literal(path)]).await?;
        Ok(found.iter().any(|it| it == path))
    }

    /// The hunks of one tracked file. `None` when it is binary.
    pub async fn hunks(&self, path: &str) -> Result<Option<String>> {
        let (base, name) = (self.base().await?, literal(path));
        // A file may have become a folder, whose files are not meant.
        let below = format!(":(literal,exclude){path}/");
        let patch = self.line(&[&DIFF[..], &["--patch", &base, "--", &name, &below]].concat()).await?;
        let (mut hunks, mut is_header) = (String::new(), true);
        for line in patch.split('\n') {
            is_header = line.starts_with("diff --git ") || (is_header && !line.starts_with("@@"));
            match is_header {
                true if line.starts_with("Binary files ") => return Ok(None),
                true => {}
                false => hunks.extend([line, "\n"]),
            }
        }
        Ok(Some(hunks))
    }

    /// The file as a checkout of the last commit would write it, with the user's filters and line endings.
    pub async fn committed(&self, path: &str) -> Result<Option<Content>> {
        let base = self.base().await?;
        let listed = self.fields(&["ls-tree", "-z", &base, "--", &literal(path)]).await?;
        let words: Vec<_> = listed.first().map_or("", String::as_str).split([' ', '\t']).collect();
        let [mode, "blob", id, ..] = words[..] else { return Ok(None) };
        let (mode, bytes) = match mode {
            "120000" => (LINK, self.run(&["cat-file", "blob", id], &[]).await?),
            mode => {
                let bytes = self.run(&["cat-file", "--filters", &format!("{base}:./{path}")], &[]).await?;
                (if mode == "100755" { 0o755 } else { 0o644 }, bytes)
            }
        };
        Ok(Some(Content { bytes: bytes.into(), mode }))
    }

    /// The last commit, or the empty tree before the first.
    async fn base(&self) -> Result<String> {
        match self.head().await {
            Some(head) => Ok(head),
            None => {
                self.top().await?;
                self.line(&["hash-object", "-t", "tree", "--stdin"]).await
            }
        }
    }
}
