//! The user's files, reached through the folder policy. Everything here blocks.

pub mod download;
pub mod listing;
pub mod place;
pub mod upload;

use std::{
    fs::Metadata,
    io::{self, ErrorKind},
    os::unix::fs::MetadataExt,
    path::Path,
};

use crate::domain::{
    error::{Code, Error},
    protocol::file::FileInfo,
};

fn describe(path: &Path, metadata: &Metadata) -> FileInfo {
    let (inode, size) = (metadata.ino(), metadata.len());
    FileInfo {
        path: path.to_string_lossy().into_owned(),
        size,
        version: format!("{inode:x}-{size:x}-{:x}-{:x}", metadata.mtime(), metadata.mtime_nsec()),
    }
}

/// What the system's refusal means for the user.
fn failure(path: &Path, error: impl Into<io::Error>) -> Error {
    let (path, error) = (path.display(), error.into());
    match error.kind() {
        ErrorKind::NotFound => Error::new(Code::FileNotFound, format!("`{path}` does not exist."))
            .hint("It may have been moved or deleted."),
        ErrorKind::AlreadyExists => {
            Error::new(Code::FileExists, format!("`{path}` exists already.")).hint("Choose another name.")
        }
        ErrorKind::NotADirectory => Error::new(Code::NotADirectory, format!("`{path}` is not a folder.")),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            Error::new(Code::PathDenied, format!("`{path}` cannot be used: {error}."))
                .hint("Check its permissions on the computer.")
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            Error::new(Code::StorageFailed, format!("There is no room for `{path}`."))
                .hint("Free some space on the computer, and try again.")
        }
        _ => Error::new(Code::StorageFailed, format!("`{path}` cannot be used: {error}.")),
    }
}

fn not_a_file(path: &Path) -> Error {
    Error::new(Code::NotAFile, format!("`{}` is not an ordinary file.", path.display()))
        .hint("Folders, pipes, sockets and devices cannot be read or replaced.")
}
