//! `hosts`: the computers that `connect` has paired.

use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Subcommand;
use futures_util::StreamExt;
use iroh::endpoint::{ConnectionError, VarInt};
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{
    Options,
    computer::{
        link::{Link, is_unpaired},
        paired,
    },
    data_dir, output,
};
use crate::{
    domain::protocol::{hello::REVOKED, host::HostRequest},
    infrastructure::hosts::{HostStore, Hosts, PairedHost},
    presentation::client::{Client, ClientError},
};

/// How long the two ends get to find a direct path.
const PATH_SEARCH: Duration = Duration::from_secs(3);
const UNPAIR_DEADLINE: Duration = Duration::from_secs(5);

#[derive(Subcommand)]
pub enum Command {
    /// Dial a computer, and print the path and the round trip
    Check {
        /// A name from the list
        name: String,
    },
    /// Delete the credential for a computer, and unpair there if it answers
    Forget {
        /// A name from the list
        name: String,
    },
}

pub async fn run(options: &Options, command: Option<Command>) -> Result<()> {
    let store = HostStore::new(&data_dir()?);
    let hosts = store.read()?;
    match command {
        None => list(options, &hosts),
        Some(Command::Check { name }) => check(options, &hosts, paired(&hosts, &name)?).await?,
        Some(Command::Forget { name }) => {
            let host = paired(&hosts, &name)?;
            store.update(|hosts| hosts.hosts.retain(|it| it.endpoint != host.endpoint))?;
            let is_revoked = unpair_in_time(&hosts, host).await;
            if options.json {
                output::json(&json!({ "forgotten": host.name, "revoked": is_revoked }));
            } else {
                output::print(format_args!("Forgot {}.", host.name));
            }
            if !is_revoked {
                output::remark(format_args!(
                    "note: it may still list this device; there, run `regy-pc-agent configure clients revoke {}`",
                    output::inert(&host.device_id)
                ));
            }
        }
    }
    Ok(())
}

pub fn json(host: &PairedHost) -> Value {
    let PairedHost { name, hostname, username, server_id, relays, device_id, paired_at, .. } = host;
    json!({
        "name": name,
        "hostname": hostname,
        "username": username,
        "server_id": server_id,
        "relays": relays,
        "client_id": device_id,
        "paired_at": paired_at,
    })
}

pub fn account(host: &PairedHost) -> String {
    output::inert(&format!("{}@{}", host.username, host.hostname))
}

fn list(options: &Options, hosts: &Hosts) {
    if options.json {
        return hosts.hosts.iter().for_each(|host| output::json(&json(host)));
    }
    if hosts.hosts.is_empty() {
        return output::remark("No computer is paired. `regy-pc-agent connect LINK` pairs one.");
    }
    let row = |host: &PairedHost| [host.name.clone(), account(host), host.paired_at.to_string()];
    output::print(output::table(["NAME", "COMPUTER", "PAIRED"], hosts.hosts.iter().map(row)));
}

async fn check(options: &Options, hosts: &Hosts, host: &PairedHost) -> Result<()> {
    let link = Link::open(host.clone(), hosts.device_key()).await?;
    let remote = link.remote().await?;
    let goes_direct = remote
        .connection
        .paths_stream()
        .any(async |paths| paths.iter().any(|it| it.is_selected() && it.is_ip()));
    let is_direct = timeout(PATH_SEARCH, goes_direct).await.unwrap_or(false);
    let start = Instant::now();
    Client::Remote(remote).call(HostRequest::Ping).await?;
    let round_trip = start.elapsed().as_millis();
    link.close().await;
    if options.json {
        let (path, version) = (if is_direct { "direct" } else { "relay" }, &link.info.agent_version);
        output::json(
            &json!({ "name": host.name, "path": path, "round_trip_ms": round_trip, "version": version, "role": link.access.role, "expires_at": link.access.expires_at }),
        );
    } else {
        let path = if is_direct { "over a direct path" } else { "through its relay" };
        output::print(format_args!(
            "{} answers in {round_trip} ms, {path}, and gives {}.",
            host.name, link.access
        ));
    }
    Ok(())
}

/// Whether the computer no longer admits this device.
pub async fn unpair_in_time(hosts: &Hosts, host: &PairedHost) -> bool {
    timeout(UNPAIR_DEADLINE, unpair(hosts, host)).await.unwrap_or(false)
}

async fn unpair(hosts: &Hosts, host: &PairedHost) -> bool {
    let reached = async { Link::open(host.clone(), hosts.device_key()).await?.remote().await };
    let remote = match reached.await {
        Ok(remote) => remote,
        Err(error) => return matches!(error, ClientError::Refused(it) if is_unpaired(&it)),
    };
    // A device that revokes itself gets no reply but the closing of its connection.
    let request = HostRequest::RevokeDevice { device_id: host.device_id.clone() };
    Client::Remote(remote.clone()).call(request).await.ok();
    matches!(remote.connection.close_reason(), Some(ConnectionError::ApplicationClosed(close)) if close.error_code == VarInt::from_u32(REVOKED))
}
