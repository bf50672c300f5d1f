//! The entries of one folder.

use std::path::Path;

use rustix::fs::{AtFlags, Dir, FileType, OFlags, Stat, statat};

use super::{failure, place::Place};
use crate::{
    domain::{
        error::Result,
        protocol::file::{FileEntry, FileKind, FileReply},
    },
    infrastructure::folders::Folders,
};

/// Even with the longest names, this many fit in a frame.
pub const ENTRY_LIMIT: usize = 10_000;

pub fn list(place: &Place, folders: &Folders) -> Result<FileReply> {
    let failed = |error| failure(&place.path, error);
    let folder = place.open(OFlags::DIRECTORY)?;
    let (mut names, mut omitted) = (Vec::new(), 0);
    for entry in Dir::read_from(&folder).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        match entry.file_name().to_str() {
            Ok("." | "..") => {}
            Ok(name) => {
                names.push((entry.file_type() != FileType::Directory, name.to_lowercase(), name.to_owned()));
            }
            Err(_) => omitted += 1,
        }
    }
    names.sort_unstable();
    omitted += names.len().saturating_sub(ENTRY_LIMIT);

    let entries = names.into_iter().take(ENTRY_LIMIT).filter_map(|(_, _, name)| {
        // It may have been deleted since.
        let stat = statat(&folder, &name, AtFlags::SYMLINK_NOFOLLOW).ok()?;
        let is_link = FileType::from_raw_mode(stat.st_mode) == FileType::Symlink;
        let path = place.path.join(&name);
        let (kind, size) = match folders.policy().judge(&path) {
            Err(_) => (FileKind::Denied, None),
            Ok(()) if is_link => describe_target(&path, folders),
            Ok(()) => describe(&stat),
        };
        Some(FileEntry { name, kind, is_link, size })
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_cached_key(|entry| (entry.kind != FileKind::Folder, entry.name.to_lowercase()));

    let text = |path: &Path| path.to_string_lossy().into_owned();
    let parent = place.path.parent().filter(|parent| folders.policy().judge(parent).is_ok());
    Ok(FileReply::Listed { path: text(&place.path), parent: parent.map(text), entries, omitted })
}

fn describe_target(link: &Path, folders: &Folders) -> (FileKind, Option<u64>) {
    match Place::find(link, folders) {
        Ok(target) => target.stat().map_or((FileKind::Special, None), |stat| describe(&stat)),
        Err(_) => (FileKind::Denied, None),
    }
}

fn describe(stat: &Stat) -> (FileKind, Option<u64>) {
    match FileType::from_raw_mode(stat.st_mode) {
        FileType::Directory => (FileKind::Folder, None),
        FileType::RegularFile => (FileKind::File, stat.st_size.try_into().ok()),
        _ => (FileKind::Special, None),
    }
}
