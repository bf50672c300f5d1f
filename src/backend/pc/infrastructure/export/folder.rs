//! An export while it is written. It takes its name only once it is whole, and never another's place.

use std::{
    fs::File,
    io::{self, BufWriter, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use rustix::fs::{CWD, RenameFlags};
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use zip::{CompressionMethod, ZipWriter, read::read_zipfile_from_stream, write::SimpleFileOptions};

use crate::domain::{export::EVIDENCE, protocol::evidence::HashedFile};

const BUFFER_BYTES: usize = 256 << 10;
/// Exports of one chat within one second.
const NAMES_TRIED: usize = 100;

pub struct Draft {
    scratch: TempDir,
    /// In the order in which they were finished.
    pub files: Vec<HashedFile>,
}

/// Hashes what is written to it.
pub struct Writer {
    path: String,
    file: BufWriter<fs_err::File>,
    hash: Sha256,
    bytes: u64,
}

impl Draft {
    pub fn new(parent: &Path) -> io::Result<Self> {
        fs_err::create_dir_all(parent)?;
        let scratch = tempfile::Builder::new().prefix(".regy-export-").tempdir_in(parent)?;
        fs_err::create_dir(scratch.path().join(EVIDENCE))?;
        Ok(Self { scratch, files: Vec::new() })
    }

    pub fn path(&self) -> &Path {
        self.scratch.path()
    }

    pub fn create(&self, path: &str) -> io::Result<Writer> {
        let whole = self.path().join(path);
        whole.parent().map(fs_err::create_dir_all).transpose()?;
        let file = BufWriter::with_capacity(BUFFER_BYTES, fs_err::File::create_new(whole)?);
        Ok(Writer { path: path.into(), file, hash: Sha256::new(), bytes: 0 })
    }

    pub fn close(&mut self, mut writer: Writer) -> io::Result<()> {
        writer.flush()?;
        let Writer { path, hash, bytes, .. } = writer;
        self.files.push(HashedFile { path, bytes, sha256: hex::encode(hash.finalize()) });
        Ok(())
    }

    pub fn add(&mut self, path: &str, content: &[u8]) -> io::Result<()> {
        let mut writer = self.create(path)?;
        writer.write_all(content)?;
        self.close(writer)
    }

    /// Gives where it is now: under that name, or with a number behind it.
    pub fn publish(self, name: &str) -> io::Result<PathBuf> {
        let numbered = (2..NAMES_TRIED).map(|number| format!("{name}-{number}"));
        for name in [name.to_owned()].into_iter().chain(numbered) {
            let target = self.path().with_file_name(name);
            let renamed =
                match rustix::fs::renameat_with(CWD, self.path(), CWD, &target, RenameFlags::NOREPLACE) {
                    // Some file systems lack the flag. A plain rename replaces no more than an empty folder.
                    Err(rustix::io::Errno::INVAL) => std::fs::rename(self.path(), &target),
                    renamed => renamed.map_err(Into::into),
                };
            match renamed {
                Ok(()) => {
                    drop(self.scratch.keep());
                    return Ok(target);
                }
                Err(error)
                    if matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::DirectoryNotEmpty) => {}
                Err(error) => return Err(error),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }

    /// A zip of one folder of that name, in a file that has no name.
    pub fn zip(&self, name: &str, compresses: bool) -> io::Result<File> {
        let mut zip =
            ZipWriter::new(BufWriter::with_capacity(BUFFER_BYTES, tempfile::tempfile_in(self.path())?));
        let now = jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::system());
        let [month, day, hour, minute] =
            [now.month(), now.day(), now.hour(), now.minute()].map(i8::unsigned_abs);
        let now = zip::DateTime::from_date_and_time(now.year().unsigned_abs(), month, day, hour, minute, 0);
        let stored = SimpleFileOptions::default().last_modified_time(now.unwrap_or_default());
        let stored = stored.compression_method(CompressionMethod::Stored);
        let deflated = stored.compression_method(CompressionMethod::Deflated).compression_level(Some(2));
        zip.add_directory(format!("{name}/{EVIDENCE}"), stored)?;
        for file in &self.files {
            let options = if compresses && file.extension() != "png" { deflated } else { stored };
            zip.start_file(
                format!("{name}/{}", file.path),
                options.large_file(file.bytes >= u32::MAX.into()),
            )?;
            let content = fs_err::File::open(self.path().join(&file.path))?;
            io::copy(&mut io::BufReader::with_capacity(BUFFER_BYTES, content), &mut zip)?;
        }
        Ok(zip.finish()?.into_inner()?)
    }

    /// From a zip that may come from another computer: only plain files, and only within the folder.
    pub fn unzip(mut archive: impl Read, name: &str, parent: &Path) -> io::Result<PathBuf> {
        let is_plain = |name: &str| {
            !name.starts_with('.')
                && !name.is_empty()
                && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"-.".contains(&it))
        };
        let draft = Self::new(parent)?;
        while let Some(mut entry) = read_zipfile_from_stream(&mut archive)? {
            if entry.is_dir() {
                continue;
            }
            let whole = String::from_utf8_lossy(entry.name_raw()).into_owned();
            let inner =
                whole.split_once('/').filter(|(top, _)| *top == name && whole.split('/').all(is_plain));
            let (_, path) = inner.ok_or_else(|| io::Error::other(format!("the archive holds {whole:?}")))?;
            let mut file = draft.create(path)?.file;
            io::copy(&mut entry, &mut file)?;
            file.flush()?;
        }
        if is_plain(name) { draft.publish(name) } else { Err(ErrorKind::InvalidFilename.into()) }
    }
}

impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.hash.update(&bytes[..written]);
        self.bytes += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
