//! Downloads one folder of a public GitHub repository, at one commit.

use std::{
    fs::File,
    io::{BufReader, Read},
    time::Duration,
};

use percent_encoding::percent_decode_str;
use reqwest::StatusCode;
use serde::Deserialize;
use url::Url;
use zip::ZipArchive;

use super::{
    folder::{failed, mode_of},
    http::{Api, Get},
};
use crate::domain::{
    error::{Code, Error, Result},
    merge::Blob,
    protocol::merge::FileMode,
    skills::package::{MAX_FILE_BYTES, SkillFiles},
};

/// The archive holds the whole repository, however small the skill. It goes to disk, not to memory.
const MAX_ARCHIVE_BYTES: usize = 256 << 20;
const ARCHIVE_TIMEOUT: Duration = Duration::from_secs(600);
/// GitHub describes a commit together with its patch.
const MAX_COMMIT_BYTES: usize = 16 << 20;
/// Each costs a request, and GitHub allows 60 an hour without an account.
const MAX_SLASHES_IN_REFERENCE: usize = 3;

pub(super) struct GitHub(Api);

/// `https://github.com/<owner>/<repository>/tree/<reference>/<folder…>`
pub(super) struct TreeUrl {
    owner: String,
    repository: String,
    reference: String,
    /// Empty, or ending in `/`.
    folder: String,
}

#[derive(Deserialize)]
struct Commit {
    sha: String,
}

impl TreeUrl {
    pub(super) fn parse(url: &str) -> Option<Self> {
        let url =
            Url::parse(url).ok().filter(|it| it.origin().ascii_serialization() == "https://github.com")?;
        let decode = |part| percent_decode_str(part).decode_utf8().ok().map(String::from);
        let parts: Vec<String> =
            url.path_segments()?.filter(|it| !it.is_empty()).map(decode).collect::<Option<_>>()?;
        let [owner, repository, kind, reference, folder @ ..] = parts.as_slice() else { return None };
        (kind == "tree" && is_name(owner) && is_name(repository)).then(|| Self {
            owner: owner.clone(),
            repository: repository.clone(),
            reference: reference.clone(),
            folder: folder.iter().flat_map(|part| [part, "/"]).collect(),
        })
    }

    /// Takes the folder's first name into the reference, if there is one.
    fn lengthen_reference(&mut self) -> bool {
        let Some((name, rest)) = self.folder.split_once('/') else { return false };
        (self.reference, self.folder) = (format!("{}/{name}", self.reference), rest.to_owned());
        self.reference.matches('/').count() <= MAX_SLASHES_IN_REFERENCE
    }
}

impl GitHub {
    pub(super) fn new(base: Option<Url>) -> Self {
        let base = base.unwrap_or_else(|| Url::parse("https://api.github.com").expect("a constant URL"));
        Self(Api::new("GitHub", base, None).also_missing_on(StatusCode::UNPROCESSABLE_ENTITY))
    }

    /// The commit that the reference names now. A URL does not say where a branch such as `release/2` ends,
    /// but git never has both it and `release`, so the first that exists is the one.
    pub(super) async fn resolve(&self, tree: &mut TreeUrl) -> Result<String> {
        loop {
            match self.commit(tree).await {
                Err(error) if error.code == Code::SkillNotFound && tree.lengthen_reference() => {}
                result => return result.map_err(download_failed),
            }
        }
    }

    async fn commit(&self, tree: &TreeUrl) -> Result<String> {
        let path = ["repos", &tree.owner, &tree.repository, "commits", &tree.reference];
        let get = Get { path: &path, query: &[], max_bytes: MAX_COMMIT_BYTES };
        let Commit { sha } = self.0.json(get).await?;
        if !(40..=64).contains(&sha.len()) || !sha.bytes().all(|it| it.is_ascii_hexdigit()) {
            return Err(self.0.bad_answer("does not name a commit"));
        }
        Ok(sha)
    }

    pub(super) async fn files(&self, tree: TreeUrl, commit: &str) -> Result<SkillFiles> {
        let path = ["repos", &tree.owner, &tree.repository, "zipball", commit];
        let get = Get { path: &path, query: &[], max_bytes: MAX_ARCHIVE_BYTES };
        let mut archive = tempfile::tempfile().map_err(failed)?;
        let fetched = tokio::time::timeout(ARCHIVE_TIMEOUT, self.0.fetch(get, None, &mut archive)).await;
        fetched.map_err(|_| too_slow())?.map_err(download_failed)?;
        tokio::task::spawn_blocking(move || unpack(archive, &tree.folder)).await.map_err(damaged)?
    }
}

pub(super) fn repository_url(owner: &str, repository: &str) -> Option<String> {
    (is_name(owner) && is_name(repository)).then(|| format!("https://github.com/{owner}/{repository}"))
}

fn is_name(text: &str) -> bool {
    !matches!(text, "" | "." | "..")
        && text.bytes().all(|it| it.is_ascii_alphanumeric() || b"-_.".contains(&it))
}

/// Entries outside `folder` are never opened, so nothing about them can fail the install.
fn unpack(archive: File, folder: &str) -> Result<SkillFiles> {
    let mut archive = ZipArchive::new(BufReader::new(archive)).map_err(damaged)?;
    let inside = |name: &str| {
        let (_top_folder, path) = name.split_once('/')?;
        path.strip_prefix(folder).filter(|it| !it.is_empty() && !it.ends_with('/')).map(str::to_owned)
    };
    let mut files = SkillFiles::default();
    for index in 0..archive.len() {
        let Some(path) = archive.name_for_index(index).and_then(|name| inside(&name.ok()?)) else { continue };
        let entry = archive.by_index(index).map_err(damaged)?;
        let mode = if entry.is_symlink() { FileMode::Link } else { mode_of(entry.unix_mode().unwrap_or(0)) };
        // The size that an entry declares may be false; one byte past the limit is enough to refuse it.
        let mut bytes = Vec::new();
        entry.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
        files.add(&path, Blob { bytes: bytes.into(), mode })?;
    }
    Ok(files)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::SkillDownloadFailed, format!("The archive from GitHub cannot be read: {cause}."))
        .hint("Try again.")
}

fn too_slow() -> Error {
    let minutes = ARCHIVE_TIMEOUT.as_secs() / 60;
    Error::new(Code::SkillDownloadFailed, format!("The archive from GitHub took over {minutes} minutes."))
        .hint("It holds the whole repository. Try again on a faster connection.")
}

fn download_failed(error: Error) -> Error {
    Error { code: Code::SkillDownloadFailed, ..error }
}
