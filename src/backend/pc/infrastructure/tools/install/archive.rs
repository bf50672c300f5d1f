//! Unpacks Node's archive, and refuses one that reaches outside its own folder.

use std::{
    error::Error,
    io::{self, Read},
    path::{Component, Path, PathBuf},
};

use flate2::read::GzDecoder;
use tar::{Archive, EntryType};

use super::{InstallError, Result};

const MAX_ENTRIES: usize = 100_000;
const MAX_BYTES: u64 = 512 << 20;

/// Everything must lie beneath `top`. Returns that folder.
pub fn unpack(gzipped: impl Read, staging: &Path, top: &str) -> Result<PathBuf> {
    let refused = |fault: String| {
        InstallError::Other(format!("Node's archive {fault}; check `PC_AGENT_NODE_MIRROR` and its files"))
    };
    let damaged = |error| refused(format!("is damaged ({error})"));
    let root = fs_err::canonicalize(staging)?.join(top);
    let (mut bytes, mut links) = (0_u64, Vec::new());
    for (index, entry) in Archive::new(GzDecoder::new(gzipped)).entries().map_err(damaged)?.enumerate() {
        let mut entry = entry.map_err(damaged)?;
        let path = entry.path().map_err(damaged)?.into_owned();
        bytes = bytes.saturating_add(entry.size());
        if index == MAX_ENTRIES || bytes > MAX_BYTES {
            return Err(refused(format!("holds over {MAX_ENTRIES} entries or {} MiB", MAX_BYTES >> 20)));
        }
        if !path.starts_with(top) || path.components().any(|part| part == Component::ParentDir) {
            return Err(refused(format!("holds {path:?}, which is outside `{top}`")));
        }
        match entry.header().entry_type() {
            EntryType::Regular | EntryType::Directory | EntryType::Link => {}
            EntryType::Symlink => links.push(path),
            _ => return Err(refused(format!("holds {path:?}, which is no file, folder or link"))),
        }
        // This never writes through a link that leaves `staging`.
        entry.unpack_in(staging).map_err(|error| match system_error(&error) {
            Some(reason) => io::Error::other(format!("`{}`: {reason}", staging.display())).into(),
            None => refused(format!("cannot be unpacked ({error})")),
        })?;
    }
    let stays_inside = |link: &Path| {
        let link = staging.join(link);
        link.read_link().is_ok_and(|target| target.is_relative())
            && link.canonicalize().is_ok_and(|target| target.starts_with(&root))
    };
    match links.iter().find(|link| !stays_inside(link)) {
        Some(link) => Err(refused(format!("holds the link {link:?}, which leads to none of its files"))),
        None => Ok(root),
    }
}

/// `tar` keeps what the system said, such as that the disk is full, among the error's sources.
fn system_error(error: &io::Error) -> Option<&io::Error> {
    let sources = std::iter::successors(Some(error as &(dyn Error + 'static)), |&it| it.source());
    sources.filter_map(|it| it.downcast_ref::<io::Error>()).find(|it| it.raw_os_error().is_some())
}
