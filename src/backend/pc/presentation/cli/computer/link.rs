//! The connection to a paired computer, dialled again whenever it is cut.

use std::{
    io::{IsTerminal, stderr},
    time::Duration,
};

use iroh::{
    EndpointAddr, SecretKey,
    endpoint::{QuicTransportConfig, VarInt},
};
use tokio::{
    sync::Mutex,
    time::{sleep, timeout},
};

use crate::{
    domain::{
        error::{Code, Error},
        protocol::{
            hello::{Auth, HelloReply},
            host::{Access, HostInfo},
        },
    },
    infrastructure::{
        hosts::PairedHost,
        network::endpoint::{self, Paths},
    },
    presentation::{
        cli::output,
        client::{ClientError, Remote},
    },
};

/// For reaching the relay, the handshake and the hello together.
const DIAL_DEADLINE: Duration = Duration::from_secs(15);
const HEARTBEAT: Duration = Duration::from_secs(2);
/// After this much silence the link counts as cut. QUIC itself bridges a shorter gap.
const SILENCE_MS: u32 = 10_000;
/// How long a cut link is dialled, so that no script waits for ever.
const PATIENCE: Duration = Duration::from_secs(15 * 60);
const REDIAL_PAUSE: Duration = Duration::from_secs(1);
/// Enough for our goodbye to leave. Its echo is not worth the user's time.
const FAREWELL: Duration = Duration::from_millis(20);

pub struct Link {
    pub host: PairedHost,
    pub info: HostInfo,
    pub access: Access,
    key: SecretKey,
    remote: Mutex<Remote>,
}

pub struct Welcome {
    pub remote: Remote,
    pub info: HostInfo,
    pub access: Access,
    pub device_id: String,
    /// Set after pairing.
    pub credential: Option<String>,
}

impl Link {
    pub async fn open(host: PairedHost, key: SecretKey) -> Result<Self, ClientError> {
        let Welcome { remote, info, access, .. } = enter(&host, &key).await?;
        Ok(Self { host, info, access, key, remote: remote.into() })
    }

    pub async fn remote(&self) -> Result<Remote, ClientError> {
        let mut remote = self.remote.lock().await;
        if remote.connection.close_reason().is_some() {
            let late =
                |_| ClientError::Unreachable(format!("no answer in {} minutes", PATIENCE.as_secs() / 60));
            *remote = timeout(PATIENCE, self.redial()).await.map_err(late)??;
        }
        Ok(remote.clone())
    }

    async fn redial(&self) -> Result<Remote, ClientError> {
        let name = &self.host.name;
        tell(&format!("The link to {name} is cut. Trying again…"));
        loop {
            match enter(&self.host, &self.key).await {
                Ok(welcome) => {
                    tell(&format!("The link to {name} is back."));
                    return Ok(welcome.remote);
                }
                Err(error @ (ClientError::Refused(_) | ClientError::Unexpected(_))) => return Err(error),
                Err(_) => sleep(REDIAL_PAUSE).await,
            }
        }
    }

    pub async fn close(&self) {
        if let Ok(remote) = self.remote.try_lock() {
            hang_up(&remote).await;
        }
    }
}

pub fn is_unpaired(refusal: &Error) -> bool {
    matches!(refusal.code, Code::InvalidCredentials | Code::GrantExpired)
}

pub async fn hang_up(remote: &Remote) {
    timeout(FAREWELL, remote.close()).await.ok();
}

/// On a line of its own, also in the middle of an answer or in a terminal's raw mode.
fn tell(news: &str) {
    if stderr().is_terminal() { output::remark(format_args!("\r\n{news}\r")) } else { output::remark(news) }
}

async fn enter(host: &PairedHost, key: &SecretKey) -> Result<Welcome, ClientError> {
    let auth = Auth::Credential { credential: host.credential.clone() };
    greet(host.address(), key, auth).await.map_err(|error| match error {
        ClientError::Refused(refusal) if is_unpaired(&refusal) => {
            ClientError::Refused(refusal.hint(format!(
                "Run `regy-pc-agent pair` on {}, and `connect` here with its link.",
                host.name
            )))
        }
        other => other,
    })
}

/// Dials and says hello. The daemon's setting alone decides whether the path may become direct.
pub async fn greet(address: EndpointAddr, key: &SecretKey, auth: Auth) -> Result<Welcome, ClientError> {
    // Iroh logs a lost network and an abandoned dial as errors, which we put in our own words.
    if std::env::var_os("RUST_LOG").is_none() {
        endpoint::hush();
    }
    let relays: Vec<_> = address.relay_urls().map(ToString::to_string).collect();
    let transport = QuicTransportConfig::builder()
        .keep_alive_interval(HEARTBEAT)
        .max_idle_timeout(Some(VarInt::from_u32(SILENCE_MS).into()));
    let greeting = async {
        let remote = Remote::dial_with(address, Paths::AlsoDirect, transport).await?;
        match remote.hello(key, auth).await? {
            HelloReply::Welcome { device_id, credential, host: info, access, .. } => {
                Ok(Welcome { remote, info, access, device_id, credential })
            }
            HelloReply::Rejected { error, .. } => {
                hang_up(&remote).await;
                Err(ClientError::Refused(error))
            }
            HelloReply::Preview { .. } => Err(ClientError::Unexpected("a preview".into())),
        }
    };
    let silent = |_| Err(ClientError::Unreachable(format!("no answer through {}", relays.join(" or "))));
    timeout(DIAL_DEADLINE, greeting).await.unwrap_or_else(silent)
}
