//! Writing a file beside its place, and moving it there only when it is whole.

use std::{fs::File, io::Write};

use rustix::{
    fs::{
        AtFlags, FileType, Mode, OFlags, RenameFlags, fchmod, fstatvfs, linkat, openat, renameat,
        renameat_with, unlinkat,
    },
    io::Errno,
};

use super::{describe, failure, not_a_file, place::Place};
use crate::domain::{
    error::{Code, Error, Result},
    protocol::file::FileInfo,
};

pub struct Upload {
    place: Place,
    draft_name: String,
    draft: File,
    replace: bool,
    size: u64,
    received: u64,
}

impl Upload {
    /// Refuses whatever can be known to fail before any byte has travelled.
    pub fn begin(place: Place, size: u64, replace: bool) -> Result<Self> {
        let failed = |error| failure(&place.path, error);
        let old_mode = match place.stat() {
            Err(Errno::NOENT) => None,
            Err(error) => return Err(failed(error)),
            Ok(stat) if FileType::from_raw_mode(stat.st_mode) != FileType::RegularFile => {
                return Err(not_a_file(&place.path));
            }
            Ok(_) if !replace => return Err(exists(&place)),
            Ok(stat) => Some(Mode::from_raw_mode(stat.st_mode & 0o777)),
        };
        // Some network and FUSE file systems report no blocks at all.
        if let Ok(disk) = fstatvfs(&place.folder)
            && disk.f_blocks > 0
            && disk.f_bavail.saturating_mul(disk.f_frsize) < size
        {
            return Err(failed(Errno::NOSPC));
        }
        let draft_name = format!(".regy-upload-{}", uuid::Uuid::new_v4().simple());
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | OFlags::CLOEXEC;
        let mode = old_mode.unwrap_or(Mode::from_raw_mode(0o666));
        let draft = openat(&place.folder, &draft_name, flags, mode).map_err(failed)?.into();
        let upload = Self { place, draft_name, draft, replace, size, received: 0 };
        if old_mode.is_some() {
            // The umask may have taken bits that the old file had.
            fchmod(&upload.draft, mode).map_err(|error| failure(&upload.place.path, error))?;
        }
        Ok(upload)
    }

    /// Returns how much has been received in all.
    pub fn append(&mut self, bytes: &[u8]) -> Result<u64> {
        self.received += bytes.len() as u64;
        if self.received > self.size {
            return Err(self.wrong_size());
        }
        self.draft.write_all(bytes).map_err(|error| failure(&self.place.path, error))?;
        Ok(self.received)
    }

    pub fn finish(self) -> Result<FileInfo> {
        let Place { path, folder, name } = &self.place;
        if self.received != self.size {
            return Err(self.wrong_size());
        }
        self.draft.sync_all().map_err(|error| failure(path, error))?;
        let draft = &self.draft_name;
        let moved = if self.replace {
            renameat(folder, draft, folder, name)
        } else {
            match renameat_with(folder, draft, folder, name, RenameFlags::NOREPLACE) {
                // NFS lacks the flag. A link refuses a taken name just as surely.
                Err(Errno::INVAL | Errno::NOTSUP) => linkat(folder, draft, folder, name, AtFlags::empty()),
                moved => moved,
            }
        };
        moved.map_err(
            |error| if error == Errno::EXIST { exists(&self.place) } else { failure(path, error) },
        )?;
        Ok(describe(path, &self.draft.metadata().map_err(|error| failure(path, error))?))
    }

    fn wrong_size(&self) -> Error {
        let (size, received) = (self.size, self.received);
        Error::invalid(format!("The upload announced {size} bytes and sent {received}; nothing was stored."))
            .hint("Upload the file again.")
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        // After a rename there is nothing left to remove.
        let _ = unlinkat(&self.place.folder, &self.draft_name, AtFlags::empty());
    }
}

fn exists(place: &Place) -> Error {
    Error::new(Code::FileExists, format!("`{}` exists already.", place.path.display()))
        .hint("Replace it, or choose another name.")
}
