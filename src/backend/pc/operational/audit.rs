//! Keeps the record of pairings, approvals, terminals and undos, with the device behind each.

use std::{collections::HashMap, path::Path, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::time::Instant;

use crate::{
    domain::{
        chat::text,
        error::{Error, Result},
        protocol::audit::{AuditEntry, AuditKind},
    },
    infrastructure::{audit_log::AuditLog, clock},
    operational::{blocking::blocking, caller::Caller},
};

const TEXT_BYTES: usize = 1000;
/// A phone joins its terminal again each time that it wakes, and v1 names it with every key.
const VISIT: Duration = Duration::from_secs(3600);

#[derive(Clone)]
pub struct Audit {
    log: AuditLog,
    /// When each device was last noted at each terminal's process.
    visits: Arc<Mutex<HashMap<(String, u32), Instant>>>,
}

impl Audit {
    pub fn new(data_dir: &Path) -> Self {
        Self { log: AuditLog::new(data_dir), visits: Arc::default() }
    }

    /// Never waits, so a request that is cancelled right after its deed still leaves the entry.
    /// A full disk stops nothing: the user may need a terminal to make room.
    pub fn record(&self, caller: &Caller, kind: AuditKind, text: &str, chat_id: Option<&str>) {
        let kept = text::head(text, TEXT_BYTES);
        let entry = AuditEntry {
            at: clock::whole_seconds().to_string(),
            device_id: caller.device_id.clone(),
            device_label: caller.label.clone(),
            kind,
            text: kept.replace('\n', "⏎") + if kept.len() < text.len() { "…" } else { "" },
            chat_id: chat_id.map(str::to_owned),
        };
        match self.log.append(entry) {
            Ok(file) => drop(tokio::task::spawn_blocking(move || file.sync_data())),
            Err(error) => tracing::error!(%error, "an entry of the audit log is lost"),
        }
    }

    /// Notes a device at a terminal, at most once an hour.
    pub fn record_visit(&self, caller: &Caller, pid: u32, text: &str) {
        let mut visits = self.visits.lock();
        visits.retain(|_, since| since.elapsed() < VISIT);
        visits.entry((caller.device_id.clone(), pid)).or_insert_with(|| {
            self.record(caller, AuditKind::Terminal, text, None);
            Instant::now()
        });
    }

    /// Newest first, with the cursor of what is older.
    pub async fn list(&self, cursor: Option<String>) -> Result<(Vec<AuditEntry>, Option<String>)> {
        let end = cursor.map(|it| it.parse()).transpose();
        let end =
            end.map_err(|_| Error::invalid("That is no cursor of the audit log.").hint("List it anew."))?;
        let log = self.log.clone();
        let page = blocking(move || log.page(end)).await.map_err(Error::storage)?;
        Ok((page.entries, page.older.map(|end| end.to_string())))
    }
}
