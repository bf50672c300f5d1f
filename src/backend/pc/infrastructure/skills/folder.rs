//! Reads and writes the files of one skill's folder. No link is ever followed.

use std::{
    ffi::OsStr,
    fs::{FileType, Permissions},
    io::{self, Read, Write},
    os::unix::{ffi::OsStrExt, fs::PermissionsExt},
    path::{Path, PathBuf},
};

use fs_err as fs;
use ignore::WalkBuilder;

use crate::domain::{
    error::{Code, Error},
    merge::{Blob, Tree},
    protocol::merge::FileMode,
    skills::{
        MANIFEST_FILE,
        package::{MAX_TOTAL_BYTES, SkillFiles},
    },
};

pub(super) fn failed(error: impl std::fmt::Display) -> Error {
    Error::new(Code::SkillFilesystemFailed, format!("The skill's files cannot be used: {error}."))
        .hint("Check that path, its permissions and the disk's free space, then try again.")
}

pub(super) fn mode_of(unix_mode: u32) -> FileMode {
    if unix_mode & 0o111 == 0 { FileMode::Plain } else { FileMode::Executable }
}

/// At most `limit` bytes of a regular file, which may lie behind a link. Opening a pipe would block.
pub(super) fn read_start(file: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if !fs::metadata(file)?.is_file() {
        return Err(io::Error::other(format!("`{}` is not a regular file", file.display())));
    }
    let mut bytes = Vec::new();
    fs::File::open(file)?.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// All but the manifest, or nothing if that could not be a download. It gives up at the first
/// file past a limit, so a `node_modules` in the folder costs little.
pub(super) fn read_as_download(folder: &Path) -> Option<Tree> {
    let mut files = SkillFiles::default();
    for entry in entries(folder) {
        let (path, kind) = entry.ok()?;
        if !kind.is_dir() && path != Path::new(MANIFEST_FILE) {
            files.add(path.to_str()?, read(&folder.join(&path), kind).ok()?).ok()?;
        }
    }
    Some(files.into_tree())
}

pub(super) fn read_some(folder: &Path, wanted: impl Fn(&str) -> bool) -> io::Result<Tree> {
    let mut tree = Tree::new();
    for entry in entries(folder) {
        let (path, kind) = entry?;
        if let Some(name) = path.to_str().filter(|it| !kind.is_dir() && wanted(it)) {
            tree.insert(name.to_owned(), read(&folder.join(name), kind)?);
        }
    }
    Ok(tree)
}

/// Writes new files only, and syncs them: the folder is about to be renamed into place.
pub(super) fn write(folder: &Path, tree: &Tree) -> io::Result<()> {
    let mut written = Vec::new();
    for (path, blob) in tree {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        if blob.mode == FileMode::Link {
            fs::os::unix::fs::symlink(OsStr::from_bytes(&blob.bytes), &path)?;
            continue;
        }
        let mut file = fs::File::create_new(&path)?;
        file.set_permissions(Permissions::from_mode(if blob.mode == FileMode::Plain {
            0o644
        } else {
            0o755
        }))?;
        file.write_all(&blob.bytes)?;
        written.push(path);
    }
    // Syncing after all the writes lets the file system commit them together.
    written.iter().try_for_each(|path| fs::File::open(path)?.sync_all())
}

/// Gives `to` everything in `from` that is not skipped, as hard links where the file system has them.
pub(super) fn carry(from: &Path, to: &Path, skipped: impl Fn(&str) -> bool) -> io::Result<()> {
    for entry in entries(from) {
        let (path, kind) = entry?;
        let (source, target) = (from.join(&path), to.join(&path));
        if kind.is_dir() {
            if fs::read_dir(&source)?.next().is_none() && !target.exists() {
                fs::create_dir_all(&target)?;
            }
            continue;
        }
        if path.to_str().is_some_and(&skipped) {
            continue;
        }
        fs::create_dir_all(target.parent().unwrap_or(to))?;
        if target.symlink_metadata().is_ok() {
            return Err(io::Error::other(format!("`{}` is in the way of a new file", source.display())));
        } else if kind.is_symlink() {
            fs::os::unix::fs::symlink(fs::read_link(&source)?, &target)?;
        } else if fs::hard_link(&source, &target).is_err() && kind.is_file() {
            fs::copy(&source, &target)?;
        }
    }
    Ok(())
}

/// What the user had closed to their group or to others in `from` is closed in `to` too.
pub(super) fn keep_private(from: &Path, to: &Path) -> io::Result<()> {
    let paths = entries(to).map(|entry| entry.map(|(path, _)| path));
    for path in paths.chain([Ok(PathBuf::new())]) {
        let path = path?;
        let (Ok(old), new) = (from.join(&path).symlink_metadata(), fs::symlink_metadata(to.join(&path))?)
        else {
            continue;
        };
        let mode = new.permissions().mode();
        let denied = [0o070, 0o007].into_iter().filter(|class| old.permissions().mode() & class == 0);
        let narrowed = denied.fold(mode, |mode, class| mode & !class);
        if narrowed != mode && !new.is_symlink() {
            fs::set_permissions(to.join(&path), Permissions::from_mode(narrowed))?;
        }
    }
    Ok(())
}

fn entries(folder: &Path) -> impl Iterator<Item = io::Result<(PathBuf, FileType)>> {
    let walk = WalkBuilder::new(folder).standard_filters(false).build();
    walk.filter_map(move |entry| match entry {
        Ok(entry) if entry.depth() == 0 => None,
        Ok(entry) => Some(Ok((entry.path().strip_prefix(folder).ok()?.to_owned(), entry.file_type()?))),
        Err(error) => Some(Err(io::Error::other(error))),
    })
}

fn read(file: &Path, kind: FileType) -> io::Result<Blob> {
    if kind.is_symlink() {
        let target = fs::read_link(file)?.into_os_string().into_encoded_bytes();
        return Ok(Blob { bytes: target.into(), mode: FileMode::Link });
    }
    let metadata = fs::metadata(file)?;
    if metadata.len() > MAX_TOTAL_BYTES as u64 {
        return Err(io::Error::other(format!("`{}` is larger than 16 MiB", file.display())));
    }
    Ok(Blob { bytes: read_start(file, usize::MAX)?.into(), mode: mode_of(metadata.permissions().mode()) })
}
