//! Reading a range of an ordinary file, a part at a time.

use std::{
    fs::{File, Metadata},
    io::ErrorKind,
    ops::Range,
    os::unix::fs::{FileExt, MetadataExt},
    path::Path,
};

use bytes::Bytes;
use flate2::Crc;
use rustix::fs::{FileType, OFlags};

use super::{describe, failure, not_a_file, place::Place};
use crate::{
    domain::{
        error::{Code, Error, Result},
        policy::Denial,
        protocol::file::FileInfo,
    },
    infrastructure::folders::Folders,
};

const PART_BYTES: u64 = 256 * 1024;
/// How deep our keys lie in our own folders.
const SECRET_DEPTH: usize = 2;

pub struct Download {
    file: File,
    info: FileInfo,
    range: Range<u64>,
    position: u64,
    sent: Crc,
}

impl Download {
    pub fn open(
        place: &Place,
        folders: &Folders,
        offset: u64,
        length: Option<u64>,
        version: Option<String>,
    ) -> Result<Self> {
        let path = &place.path;
        // Merely opening a device can act on it, so look first; what was opened is checked again.
        let stat = place.stat().map_err(|error| failure(path, error))?;
        if FileType::from_raw_mode(stat.st_mode) != FileType::RegularFile {
            return Err(not_a_file(path));
        }
        let file = File::from(place.open(OFlags::empty())?);
        let metadata = file.metadata().map_err(|error| failure(path, error))?;
        if !metadata.is_file() {
            return Err(not_a_file(path));
        }
        if is_secret(&metadata, folders) {
            let message = format!("`{}` cannot be used: {}.", path.display(), Denial::Secret);
            return Err(Error::new(Code::PathDenied, message));
        }
        let info = describe(path, &metadata);
        if version.is_some_and(|version| version != info.version) {
            return Err(changed(&info));
        }
        let end = length.map_or(info.size, |length| info.size.min(offset.saturating_add(length)));
        Ok(Self { file, info, range: offset..end, position: offset, sent: Crc::new() })
    }

    pub fn info(&self) -> &FileInfo {
        &self.info
    }

    pub fn next_part(&mut self) -> Result<Option<Bytes>> {
        if self.position >= self.range.end {
            return if self.is_intact()? { Ok(None) } else { Err(changed(&self.info)) };
        }
        let part = self.part_at(self.position)?;
        self.position += part.len() as u64;
        self.sent.update(&part);
        Ok(Some(part.into()))
    }

    /// A log that grew still holds what was sent; a file that was rewritten meanwhile does not.
    fn is_intact(&self) -> Result<bool> {
        let path = Path::new(&self.info.path);
        let now = describe(path, &self.file.metadata().map_err(|error| failure(path, error))?);
        if now.version == self.info.version {
            return Ok(true);
        }
        let mut stored = Crc::new();
        for position in self.range.clone().step_by(PART_BYTES as usize) {
            stored.update(&self.part_at(position)?);
        }
        Ok(stored.sum() == self.sent.sum())
    }

    fn part_at(&self, position: u64) -> Result<Vec<u8>> {
        let mut part = vec![0; PART_BYTES.min(self.range.end - position) as usize];
        self.file.read_exact_at(&mut part, position).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => changed(&self.info),
            _ => failure(Path::new(&self.info.path), error),
        })?;
        Ok(part)
    }
}

/// Paths cannot tell a hard link to a secret, or a secret that is itself a link to here.
fn is_secret(file: &Metadata, folders: &Folders) -> bool {
    let depth = if file.nlink() > 1 { SECRET_DEPTH } else { 0 };
    folders.policy().secrets.iter().any(|secret| holds(secret, file, depth))
}

fn holds(path: &Path, file: &Metadata, depth: usize) -> bool {
    let Ok(here) = path.metadata() else { return false };
    if here.is_dir() && depth > 0 {
        let mut entries = path.read_dir().into_iter().flatten().flatten();
        return entries.any(|entry| holds(&entry.path(), file, depth - 1));
    }
    (here.dev(), here.ino()) == (file.dev(), file.ino())
}

fn changed(file: &FileInfo) -> Error {
    Error::new(Code::FileChanged, format!("`{}` changed while it was being read.", file.path))
        .hint("Try again once nothing is writing to it.")
}
