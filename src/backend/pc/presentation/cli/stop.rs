//! `stop`: asks the lock's holder to end, and waits until it has.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, anyhow};
use rustix::{
    io::Errno,
    process::{Pid, Signal, kill_process},
};
use serde_json::json;

use super::{Options, data_dir, output};
use crate::infrastructure::server_lock;

pub const DEADLINE: Duration = Duration::from_secs(10);
const POLL_PAUSE: Duration = Duration::from_millis(5);

pub async fn run(options: &Options) -> Result<()> {
    let was_running = end_daemon(&data_dir()?).await?;
    let (state, words) =
        if was_running { ("stopped", "Regy stopped.") } else { ("not_running", "Regy is not running.") };
    if options.json {
        output::json(&json!({ "state": state }));
    } else {
        output::print(words);
    }
    Ok(())
}

/// Tells whether one was running.
pub async fn end_daemon(data_dir: &Path) -> Result<bool> {
    let Some(pid) = server_lock::holder(data_dir)? else { return Ok(false) };
    signal(pid)?;
    let gone = async {
        while server_lock::holder(data_dir)? == Some(pid) {
            tokio::time::sleep(POLL_PAUSE).await;
        }
        Ok(true)
    };
    let seconds = DEADLINE.as_secs();
    let late = |_| anyhow!("Regy did not stop within {seconds} seconds; `kill -9 {pid}` ends it at once");
    tokio::time::timeout(DEADLINE, gone).await.map_err(late)?
}

pub fn signal(pid: Pid) -> Result<()> {
    match kill_process(pid, Signal::TERM) {
        Err(Errno::SRCH) => Ok(()),
        sent => sent.with_context(|| format!("Regy (pid {pid}) cannot be signalled")),
    }
}
