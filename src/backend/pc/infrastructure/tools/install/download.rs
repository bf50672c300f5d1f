//! Downloads Node's archive and checks its digest.

use std::{
    error::Error,
    fs::File,
    io::{self, Seek, Write},
    path::Path,
    time::Duration,
};

use sha2::{Digest, Sha256};

use super::{InstallError, Progress, Result};

const MAX_BYTES: u64 = 512 << 20;
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// The file has no name, so nothing is left of it however we end.
pub async fn fetch(
    url: &str,
    host: &str,
    sha256: &str,
    folder: &Path,
    report: &dyn Fn(Progress),
) -> Result<File> {
    let failed = |cause: &str| {
        InstallError::Other(format!(
            "Node could not be downloaded from {host}: {cause}; try again, or name a mirror in `PC_AGENT_NODE_MIRROR`"
        ))
    };
    let broken = |error: reqwest::Error| {
        let error = error.without_url();
        let causes = std::iter::successors(Some(&error as &dyn Error), |&it| it.source());
        failed(&causes.last().map(ToString::to_string).unwrap_or_default())
    };
    let unwritable = |error: io::Error| io::Error::other(format!("`{}`: {error}", folder.display()));
    let client = reqwest::Client::builder().connect_timeout(LONGEST_SILENCE).read_timeout(LONGEST_SILENCE);
    let response = client.build().map_err(broken)?.get(url).send().await;
    let mut response = response.and_then(reqwest::Response::error_for_status).map_err(broken)?;

    let mut file = tempfile::tempfile_in(folder).map_err(unwritable)?;
    let (mut hash, mut received, total) = (Sha256::new(), 0, response.content_length());
    loop {
        if total.unwrap_or(received) > MAX_BYTES {
            return Err(failed(&format!("the archive is over {} MiB", MAX_BYTES >> 20)));
        }
        report(Progress::Downloading { received, total });
        let Some(chunk) = response.chunk().await.map_err(broken)? else { break };
        hash.update(&chunk);
        file.write_all(&chunk).map_err(unwritable)?;
        received += chunk.len() as u64;
    }
    let actual = hex::encode(hash.finalize());
    if actual != sha256 {
        return Err(failed(&format!("the archive's SHA-256 is {actual}, not {sha256}")));
    }
    file.rewind()?;
    Ok(file)
}
