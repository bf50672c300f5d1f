//! `clients.json`. It is read anew for every use, since the CLI changes it too.

use std::{
    collections::HashSet,
    fs::OpenOptions,
    io,
    path::{Path, PathBuf},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::infrastructure::private_files;

pub const MAX_CLIENTS: usize = 100;
const MAX_BYTES: u64 = 1 << 20;
const SCHEMA_VERSION: u64 = 3;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredClient {
    pub id: Uuid,
    pub label: String,
    pub credential_hmac: String,
    pub binding: Binding,
    pub created_at: Timestamp,
    pub last_used_at: Timestamp,
}

/// The key without which the credential is worthless.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "transport", rename_all = "snake_case", deny_unknown_fields)]
pub enum Binding {
    IrohEndpoint { endpoint_id: String },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Content<Client> {
    schema_version: u64,
    clients: Vec<Client>,
}

#[derive(Debug, Clone)]
pub struct ClientStore {
    path: PathBuf,
}

impl ClientStore {
    pub fn new(data_dir: &Path) -> Self {
        Self { path: data_dir.join("clients.json") }
    }

    /// Needs no lock, and so creates no file: writers replace the store in one step.
    pub fn read(&self) -> io::Result<Vec<StoredClient>> {
        let Some(json) = private_files::read(&self.path, MAX_BYTES)? else { return Ok(Vec::new()) };
        parse(&json).map_err(|cause| {
            io::Error::other(format!(
                "`{}` is not a valid list of devices ({cause}); restore it, or delete it and pair every device again",
                self.path.display()
            ))
        })
    }

    /// Applies `change` under the lock, and writes the result if it differs.
    pub fn update<T>(&self, change: impl FnOnce(&mut Vec<StoredClient>) -> T) -> io::Result<T> {
        let lock_path = self.path.with_extension("json.lock");
        let lock = private_files::open(&lock_path, OpenOptions::new().write(true).create(true))?;
        lock.lock()?;
        let before = self.read()?;
        let mut clients = before.clone();
        let outcome = change(&mut clients);
        if clients != before {
            let content = Content { schema_version: SCHEMA_VERSION, clients };
            private_files::write(&self.path, &serde_json::to_vec_pretty(&content)?)?;
        }
        Ok(outcome)
    }

    /// Whether there was such a client.
    pub fn remove(&self, id: Uuid) -> io::Result<bool> {
        self.update(|clients| clients.extract_if(.., |client| client.id == id).count() > 0)
    }
}

fn parse(json: &[u8]) -> Result<Vec<StoredClient>, Box<dyn std::error::Error>> {
    let Content::<Value> { schema_version, mut clients } = serde_json::from_slice(json)?;
    match schema_version {
        1 => clients.clear(),
        2 => clients.retain(|client| client["binding"]["transport"] == "iroh_endpoint"),
        SCHEMA_VERSION => {}
        other => return Err(format!("this Regy does not know schema {other}").into()),
    }
    let clients: Vec<StoredClient> = serde_json::from_value(clients.into())?;
    let ids: HashSet<_> = clients.iter().map(|client| client.id).collect();
    let digests: HashSet<_> = clients.iter().map(|client| &client.credential_hmac).collect();
    if ids.len() < clients.len() || digests.len() < clients.len() {
        return Err("a device is listed twice".into());
    }
    if clients.len() > MAX_CLIENTS {
        return Err(format!("it lists more than {MAX_CLIENTS}").into());
    }
    Ok(clients)
}
