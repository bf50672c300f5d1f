//! Without `--self-host`: a stock relay on loopback, behind a wire that can stall.

use std::net::{Ipv4Addr, SocketAddr};

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use serde_json::json;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    sync::watch,
};

use crate::support::{Daemon, Device, Home};

struct StallingRelay {
    url: String,
    stalled: watch::Sender<bool>,
    _server: Server,
}

impl StallingRelay {
    async fn start(stalled: bool) -> Self {
        let mut config = ServerConfig::default();
        config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
        let server = Server::spawn(config).await.unwrap();
        let (target, stalled) = (server.http_addr().unwrap(), watch::Sender::new(stalled));
        let wire = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/", wire.local_addr().unwrap());
        let watcher = stalled.subscribe();
        tokio::spawn(async move {
            while let Ok((socket, _)) = wire.accept().await {
                tokio::spawn(forward(socket, target, watcher.clone()));
            }
        });
        Self { url, stalled, _server: server }
    }

    fn home(&self) -> Home {
        Home::without_model().env("PC_AGENT_IROH_RELAY_URLS", &self.url)
    }
}

/// A connection that meets a stall stays open and silent for good, as behind a router that forgot it.
async fn forward(mut client: TcpStream, target: SocketAddr, mut stalled: watch::Receiver<bool>) {
    let mut relay = TcpStream::connect(target).await.unwrap();
    tokio::select! {
        biased;
        _ = stalled.wait_for(|stalled| *stalled) => {}
        _ = copy_bidirectional(&mut client, &mut relay) => return,
    }
    std::future::pending().await
}

#[tokio::test]
async fn a_stalled_relay_shows_in_the_status_and_both_ends_recover() {
    let relay = StallingRelay::start(false).await;
    let mut daemon = Daemon::start_with(relay.home(), &[]).await;
    assert_eq!(daemon.link.origin, "https://regy.one");
    let device = Device::pair(&daemon.link, "Phone").await;

    relay.stalled.send_replace(true);
    assert!(daemon.phase("degraded").await["frontend_deep_link"].is_null());
    assert_eq!(daemon.home.run_json(&["status"]).await["daemon"]["relay"]["state"], "unreachable");
    daemon.local().refused(json!({ "type": "pairing.create" }), "RELAY_UNREACHABLE").await;

    relay.stalled.send_replace(false);
    assert!(daemon.phase("ready").await["pairing_code"].is_null(), "nobody asked for a new code");
    let status = device.connect().await.ask(json!({ "type": "host.status" })).await;
    assert_eq!(status["status"]["relay"], json!({ "state": "connected", "url": relay.url }));
}

#[tokio::test]
async fn a_relay_that_is_down_at_the_start_is_joined_when_it_comes_up() {
    let relay = StallingRelay::start(true).await;
    let home = relay.home();
    let local = crate::support::Client(regy::presentation::client::Client::local(&home.data_dir()));
    let recover = async {
        crate::support::eventually("the relay to count as unreachable", async || {
            let Ok(mut call) = local.0.open(&json!({ "type": "host.status" })).await else { return false };
            call.message::<serde_json::Value>().await.unwrap()["status"]["relay"]["state"] == "unreachable"
        })
        .await;
        relay.stalled.send_replace(false);
    };
    let (daemon, ()) = tokio::join!(Daemon::start_with(home, &[]), recover);
    Device::pair(&daemon.link, "Phone").await.client.ask(json!({ "type": "host.ping" })).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_daemon_listens_on_a_port_only_when_it_hosts_itself() {
    let relay = StallingRelay::start(false).await;
    assert_eq!(listening_ports(&Daemon::start_with(relay.home(), &[]).await), 0);
    assert_eq!(listening_ports(&Daemon::start_in(Home::without_model()).await), 1);
}

/// The daemon's listening TCP sockets, and its UDP sockets.
#[cfg(target_os = "linux")]
fn listening_ports(daemon: &Daemon) -> usize {
    let descriptors = std::fs::read_dir(format!("/proc/{}/fd", daemon.pid())).unwrap();
    let owned: Vec<_> = descriptors.filter_map(|entry| entry.ok()?.path().read_link().ok()).collect();
    let tables =
        ["tcp", "tcp6", "udp", "udp6"].map(|name| std::fs::read_to_string(format!("/proc/net/{name}")));
    let rows = tables.iter().flatten().flat_map(|table| table.lines().skip(1));
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>())
        .filter(|row| matches!(row[3], "0A" | "07") && owned.contains(&format!("socket:[{}]", row[9]).into()))
        .count()
}
