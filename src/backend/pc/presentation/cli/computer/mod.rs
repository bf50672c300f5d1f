//! The one way for a command to reach a daemon: this computer's, or with `--host` a paired one's.

mod chat_id;
mod folder;
pub mod link;

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use bytes::Bytes;
use clap::Args;
use tokio::sync::mpsc;

pub use self::chat_id::short_id;
use self::link::Link;
use super::data_dir;
use crate::{
    domain::protocol::{Reply, Request, host::Role},
    infrastructure::hosts::{HostStore, Hosts, PairedHost},
    presentation::{
        client::{Client, ClientError, Exchange, parse_reply},
        frame::Frame,
    },
};

#[derive(Args)]
pub struct Target {
    /// Use a computer paired by `connect`, not this one
    #[arg(long, value_name = "NAME")]
    pub host: Option<String>,
}

/// A computer, and a folder on it.
#[derive(Args)]
pub struct Site {
    #[command(flatten)]
    pub target: Target,
    /// The folder to work in; with `--host`, one on that computer
    #[arg(long, value_name = "DIR")]
    pub cwd: Option<PathBuf>,
}

pub enum Computer {
    Here(Client),
    Paired(Box<Link>),
}

impl Computer {
    pub async fn reach(target: &Target) -> Result<Self> {
        let Some(name) = &target.host else { return Ok(Self::Here(Client::local(&data_dir()?))) };
        let hosts = HostStore::new(&data_dir()?).read()?;
        let link = Link::open(paired(&hosts, name)?.clone(), hosts.device_key()).await?;
        Ok(Self::Paired(Box::new(link)))
    }

    /// `None` for this computer.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Here(_) => None,
            Self::Paired(link) => Some(&link.host.name),
        }
    }

    /// False for a read-only device.
    pub fn may_change(&self) -> bool {
        !matches!(self, Self::Paired(link) if link.access.role == Role::ReadOnly)
    }

    /// A command line for the user to copy, which leads to the same computer.
    pub fn command(&self, words: &str) -> String {
        let host = self.name().map(|name| format!(" --host {name}")).unwrap_or_default();
        format!("`regy-pc-agent {words}{host}`")
    }

    /// Waits for a cut link to come back.
    pub async fn client(&self) -> Result<Client, ClientError> {
        match self {
            Self::Here(client) => Ok(client.clone()),
            Self::Paired(link) => link.remote().await.map(Client::Remote),
        }
    }

    /// Runs `attempt` again, on a new connection, whenever the link is cut beneath it.
    pub async fn persist<T>(
        &self,
        mut attempt: impl AsyncFnMut(&Client) -> Result<T, ClientError>,
    ) -> Result<T, ClientError> {
        loop {
            let client = self.client().await?;
            match attempt(&client).await {
                Err(ClientError::Broken(_) | ClientError::Frame(_)) if client.is_cut() => {}
                outcome => return outcome,
            }
        }
    }

    /// The first reply to a request that is safe to repeat.
    pub async fn ask(&self, request: impl Into<Request>) -> Result<Reply, ClientError> {
        let request = request.into();
        self.persist(async |client| client.call(request.clone()).await).await
    }

    /// The raw frames, joined, that answer a request that is safe to repeat.
    pub async fn bytes(&self, request: impl Into<Request>) -> Result<Vec<u8>, ClientError> {
        let request = request.into();
        self.persist(async |client| {
            let (mut exchange, mut bytes) = (client.open(&request).await?, Vec::new());
            while let Some(part) = next_part(&mut exchange).await? {
                bytes.extend_from_slice(&part);
            }
            Ok(bytes)
        })
        .await
    }

    /// Passes on the raw frames that answer `from(0)`, while they are wanted. After a cut it asks for the rest.
    pub async fn download(
        &self,
        from: impl Fn(u64) -> Request,
        parts: mpsc::Sender<Bytes>,
    ) -> Result<(), ClientError> {
        let mut received = 0;
        self.persist(async |client| {
            let mut exchange = client.open(&from(received)).await?;
            while let Some(part) = next_part(&mut exchange).await? {
                received += part.len() as u64;
                if parts.send(part).await.is_err() {
                    break;
                }
            }
            Ok(())
        })
        .await
    }

    /// Without this, the daemon notices only some seconds later that we have left.
    pub async fn close(&self) {
        if let Self::Paired(link) = self {
            link.close().await;
        }
    }
}

async fn next_part(exchange: &mut Exchange) -> Result<Option<Bytes>, ClientError> {
    while let Some(frame) = exchange.replies.next().await? {
        match frame {
            Frame::Raw(part) => return Ok(Some(part)),
            Frame::Json(json) => drop(parse_reply(&json)?),
        }
    }
    Ok(None)
}

pub fn paired<'a>(hosts: &'a Hosts, name: &str) -> Result<&'a PairedHost> {
    hosts.named(name).ok_or_else(|| {
        let names: Vec<_> = hosts.hosts.iter().map(|host| host.name.as_str()).collect();
        let choice =
            if names.is_empty() { String::new() } else { format!("use `{}`, or ", names.join("`, `")) };
        anyhow!("no computer named `{name}` is paired; {choice}pair it with `regy-pc-agent connect LINK`")
    })
}
