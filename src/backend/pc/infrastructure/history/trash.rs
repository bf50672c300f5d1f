//! Deleted conversations, kept in the data folder: `ID.jsonl` is Pi's file as it was, and
//! `ID.json` says where it came from. `ID.evidence` holds its captures. The record is written first and removed last.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    domain::{history::StoredChat, protocol::history::DeletedChat, review::project_of},
    infrastructure::{clock::epoch_ms, disk, evidence::store, private_files, sandbox::history::OwnHistory},
};

const VERSION: u32 = 1;
const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const RECORD_BYTES: u64 = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    version: u32,
    #[serde(skip)]
    id: Uuid,
    pub chat_id: String,
    pub workspace: PathBuf,
    title: String,
    file: PathBuf,
    /// Epoch milliseconds.
    deleted_at: u64,
}

impl Record {
    fn expires_at(&self) -> u64 {
        self.deleted_at.saturating_add(KEPT_FOR.as_secs() * 1000)
    }
}

impl From<Record> for DeletedChat {
    fn from(record: Record) -> Self {
        Self {
            deletion_id: record.id.to_string(),
            expires_at: record.expires_at(),
            chat_id: record.chat_id,
            workspace: record.workspace.to_string_lossy().into_owned(),
            project: project_of(&record.workspace),
            title: record.title,
            deleted_at: record.deleted_at,
        }
    }
}

pub struct Trash {
    data_dir: PathBuf,
    folder: PathBuf,
}

impl Trash {
    pub fn new(data_dir: &Path) -> Self {
        Self { data_dir: data_dir.into(), folder: data_dir.join("deleted-chats") }
    }

    pub fn put(&self, chat: StoredChat) -> io::Result<Record> {
        let StoredChat { chat_id, workspace, title, file, .. } = chat;
        let record = Record {
            version: VERSION,
            id: Uuid::new_v4(),
            chat_id,
            workspace,
            title,
            file,
            deleted_at: epoch_ms(),
        };
        private_files::create_dir(&self.folder)?;
        private_files::write(&self.path(record.id, "json"), &serde_json::to_vec(&record)?)?;
        disk::move_file(&record.file, &self.path(record.id, "jsonl"))?;
        let evidence = store::folder_of(&self.data_dir, &record.chat_id);
        disk::if_present(fs_err::rename(evidence, self.path(record.id, "evidence")))?;
        Ok(record)
    }

    /// Those that can be restored, most recently deleted first.
    pub fn list(&self) -> io::Result<Vec<Record>> {
        let mut records = self.records()?;
        records.retain(|record| self.can_restore(record));
        records.sort_by_key(|record| std::cmp::Reverse(record.deleted_at));
        Ok(records)
    }

    pub fn get(&self, deletion_id: &str) -> Option<Record> {
        self.record(deletion_id.parse().ok()?).filter(|record| self.can_restore(record))
    }

    /// Gives where the file is now: its old place, unless another file has taken that.
    pub fn restore(&self, record: &Record) -> io::Result<PathBuf> {
        let (content, mut target) = (self.path(record.id, "jsonl"), record.file.clone());
        if let Some(folder) = target.parent() {
            fs_err::create_dir_all(folder)?;
        }
        if target.symlink_metadata().is_ok() {
            let name = record.file.file_name().unwrap_or_default().to_string_lossy();
            target.set_file_name(format!("restored-{:08x}-{name}", record.id.as_fields().0));
        }
        self.restore_evidence(record)?;
        disk::move_file(&content, &target)?;
        self.remove(record)?;
        Ok(target)
    }

    /// A sandboxed chat's own record goes with the last conversation that could come back to it.
    pub fn erase(&self, record: &Record) -> io::Result<()> {
        self.remove(record)?;
        if let Some(history) = OwnHistory::of(&record.file)
            && !self.records()?.iter().any(|other| other.file.starts_with(&history.folder))
        {
            history.remove_if_empty();
        }
        Ok(())
    }

    fn remove(&self, record: &Record) -> io::Result<()> {
        disk::if_present(fs_err::remove_dir_all(self.path(record.id, "evidence")))?;
        ["jsonl", "json"].into_iter().try_for_each(|it| disk::remove_file(&self.path(record.id, it)))
    }

    fn restore_evidence(&self, record: &Record) -> io::Result<()> {
        let (kept, mut target) =
            (self.path(record.id, "evidence"), store::folder_of(&self.data_dir, &record.chat_id));
        // Another conversation has taken the id and has evidence of its own. Neither is to be lost.
        if target.exists() {
            target.set_extension(record.id.to_string());
        }
        if kept.exists() {
            target.parent().map(private_files::create_dir).transpose()?;
            fs_err::rename(kept, target)?;
        }
        Ok(())
    }

    pub fn erase_expired(&self) -> io::Result<()> {
        self.records()?.iter().filter(|it| it.expires_at() <= epoch_ms()).try_for_each(|it| self.erase(it))
    }

    fn can_restore(&self, record: &Record) -> bool {
        record.expires_at() > epoch_ms() && self.path(record.id, "jsonl").is_file()
    }

    fn records(&self) -> io::Result<Vec<Record>> {
        if !private_files::check_dir(&self.folder)? {
            return Ok(Vec::new());
        }
        let record =
            |name: std::ffi::OsString| self.record(name.to_str()?.strip_suffix(".json")?.parse().ok()?);
        fs_err::read_dir(&self.folder)?
            .filter_map(|entry| entry.map(|it| record(it.file_name())).transpose())
            .collect()
    }

    /// A record that is damaged or of another version is left alone, and so is its conversation.
    fn record(&self, id: Uuid) -> Option<Record> {
        let read = private_files::read(&self.path(id, "json"), RECORD_BYTES);
        let record: Record =
            serde_json::from_slice(&read.inspect_err(|it| tracing::warn!("{it}")).ok()??).ok()?;
        (record.version == VERSION).then_some(Record { id, ..record })
    }

    fn path(&self, id: Uuid, extension: &str) -> PathBuf {
        self.folder.join(format!("{id}.{extension}"))
    }
}
