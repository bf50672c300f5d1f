//! `start -d`: starts the daemon in a session of its own, and prints a link from it.

use std::{
    path::Path,
    process::{ExitCode, Stdio},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use tokio::process::{Child, Command};

use super::{NOT_READY, Options, ask, output, pair, readiness::Report, start::Hosting, stop};
use crate::{
    domain::protocol::{
        Reply,
        host::{HostReply, HostRequest, Pairing},
    },
    infrastructure::{log_file, process::pid_of, server_lock},
    presentation::client::{Client, ClientError},
};

const LINK_DEADLINE: Duration = Duration::from_secs(15);
const POLL_PAUSE: Duration = Duration::from_millis(2);

pub async fn run(options: &Options, hosting: &Hosting) -> Result<ExitCode> {
    let config = options.load_config()?;
    let (data_dir, cache_dir) = (&config.settings.data_dir, &config.settings.cache_dir);
    let pairing = if server_lock::is_held(data_dir) {
        link_from_running(data_dir, hosting.address(&config).is_some()).await?
    } else {
        match launch(options, hosting, data_dir, cache_dir).await {
            Ok(pairing) => pairing,
            // The daemon makes these checks too; making them only now keeps a good start quick.
            Err(error) => match Report::gather(&config).await {
                report if report.start_allowed => return Err(error),
                report => return report.show(options).map(|()| NOT_READY.into()),
            },
        }
    };
    if options.json {
        output::json(&json!({ "frontend_deep_link": pairing.link }));
    } else {
        output::print(pairing.link);
    }
    Ok(ExitCode::SUCCESS)
}

async fn link_from_running(data_dir: &Path, wants_self_host: bool) -> Result<Pairing> {
    let pairing = link_in_time(data_dir).await?;
    if let Reply::Host(HostReply::Status { status }) =
        ask(&Client::local(data_dir), HostRequest::Status).await?
        && wants_self_host
        && !status.self_hosted
    {
        bail!("Regy is already running, and not self-hosted; end it with `regy-pc-agent stop` first");
    }
    Ok(pairing)
}

async fn launch(options: &Options, hosting: &Hosting, data_dir: &Path, cache_dir: &Path) -> Result<Pairing> {
    log_file::Writer::open(cache_dir)?.start_afresh()?;
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(["start", "--daemon-child", "--unattended"])
        .args(hosting.words())
        .args(options.config_words()?);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().context("Regy cannot start itself")?;
    let outcome = tokio::select! {
        pairing = link_in_time(data_dir) => pairing,
        failure = failure(&mut child, data_dir, cache_dir) => failure,
    };
    if let (Err(_), Some(pid)) = (&outcome, pid_of(child.id())) {
        stop::signal(pid)?;
        tokio::time::timeout(stop::DEADLINE, child.wait()).await.ok();
        child.start_kill().ok();
        output::remark("Regy was stopped again.");
    }
    outcome
}

async fn link(data_dir: &Path) -> Result<Pairing> {
    loop {
        match pair::create(data_dir, Default::default()).await {
            Err(ClientError::NotRunning) => tokio::time::sleep(POLL_PAUSE).await,
            outcome => return Ok(outcome?),
        }
    }
}

pub async fn link_in_time(data_dir: &Path) -> Result<Pairing> {
    let late = |_| anyhow!("no link came in {} seconds; see `regy-pc-agent logs`", LINK_DEADLINE.as_secs());
    tokio::time::timeout(LINK_DEADLINE, link(data_dir)).await.map_err(late)?
}

/// The daemon's last words. Never returns if it only lost a race with another start, whose link will do.
async fn failure(child: &mut Child, data_dir: &Path, cache_dir: &Path) -> Result<Pairing> {
    let status = child.wait().await?;
    if server_lock::holder(data_dir)?.is_some() {
        return std::future::pending().await;
    }
    let log = log_file::Reader::new(cache_dir).news()?;
    match String::from_utf8_lossy(&log).lines().find_map(|line| line.split_once("Z error: ")) {
        Some((_, words)) => bail!("{words}"),
        None => bail!("Regy ended at once ({status}); see `regy-pc-agent logs`"),
    }
}
