//! Remembers the version of a Pi that had to be started to learn it. Losing it only costs time.

use std::{ffi::OsStr, io, os::unix::fs::MetadataExt, path::Path};

use semver::Version;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{pins::OLDEST_PI, version};
use crate::infrastructure::private_files;

const MAX_BYTES: u64 = 1 << 20;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Memo {
    /// The fingerprint and version of the last command for Pi that had to be asked.
    asked: Option<(String, String)>,
    #[serde(skip)]
    changed: bool,
}

impl Memo {
    pub fn read(path: &Path) -> Self {
        let content = private_files::read(path, MAX_BYTES).ok().flatten();
        content.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        if self.changed { private_files::write(path, &serde_json::to_vec(self)?) } else { Ok(()) }
    }

    pub async fn version_of(&mut self, command: &[String], path: &OsStr) -> Result<Version, String> {
        let fingerprint = fingerprint(command);
        let known = self.asked.as_ref().filter(|(known, _)| *known == fingerprint);
        if let Some(version) = known.and_then(|(_, version)| version.parse().ok()) {
            return Ok(version);
        }
        let version = version::ask(command, path).await?;
        // An old Pi may be updated behind a wrapper that stays as it is.
        if version >= OLDEST_PI {
            self.asked = Some((fingerprint, version.to_string()));
            self.changed = true;
        }
        Ok(version)
    }
}

/// Changes with the command and with any file that it names.
fn fingerprint(command: &[String]) -> String {
    let mut hash = Sha256::new();
    for word in command {
        let file = std::fs::metadata(word).ok().map(|it| (it.ino(), it.len(), it.ctime(), it.ctime_nsec()));
        hash.update(format!("{word:?}{file:?}"));
    }
    hex::encode(hash.finalize())
}
