//! `start -d`, `stop` and `logs`.

use std::{fs, os::unix::fs::PermissionsExt, process::Stdio};

use regy::domain::address::PairingLink;
use rustix::process::{Pid, getsid};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader};

use super::{Stopper, text};
use crate::support::{Daemon, Device, Home, cli::transcript, within};

const START: [&str; 5] = ["start", "-d", "--self-host", "--listen", "127.0.0.1:0"];

#[tokio::test]
async fn a_detached_daemon_gives_fresh_links_and_logs_none_of_them() {
    let home = Home::without_model().env("RUST_LOG", "debug");
    let _stopper = Stopper::of(&home);
    let first = text(&home.run(&START).await.stdout);
    assert_eq!(first.lines().count(), 1, "{first}");
    let again = home.run_json(&["start", "--detach"]).await;
    let links: [PairingLink; 2] =
        [&first, again["frontend_deep_link"].as_str().unwrap()].map(|it| it.parse().unwrap());
    assert_ne!(links[0].code, links[1].code);
    Device::pair(&links[1], "Phone").await.client.ask(json!({ "type": "host.ping" })).await;

    let pid = home.run_json(&["status"]).await["daemon"]["pid"].as_i64().unwrap();
    let pid = Pid::from_raw(pid as i32);
    assert_eq!(getsid(pid).ok(), pid, "it leads a session of its own");

    let mut follower = tokio::process::Command::from(home.command(&["logs", "-f"]));
    let mut follower = follower.stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    let mut lines = BufReader::new(follower.stdout.take().unwrap()).lines();
    let mut follow_to = async |end: &str| {
        while !within(end, lines.next_line()).await.unwrap().unwrap().ends_with(end) {}
    };
    follow_to("Phase: ready").await;
    assert_eq!(home.run_json(&["stop"]).await, json!({ "state": "stopped" }));
    follow_to("Phase: stopped").await;

    let log = text(&home.run(&["logs"]).await.stdout);
    assert!(log.contains(r#""level":"DEBUG""#));
    assert!(!log.contains("pair=") && links.iter().all(|link| !log.contains(&link.code)));
    assert_eq!(
        fs::metadata(home.cache_dir().join("pc-agent.log")).unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[tokio::test]
async fn a_normal_stop_logs_no_error() {
    let mut daemon = Daemon::start_in(Home::without_model()).await;
    let _connected = daemon.pair().await;
    daemon.stop().await;
    assert_eq!(daemon.log(), "");
}

#[tokio::test]
async fn two_starts_at_once_share_one_daemon() {
    let home = Home::without_model();
    let _stopper = Stopper::of(&home);
    let (one, other) = tokio::join!(home.run_json(&START), home.run_json(&START));
    let relays = [one, other]
        .map(|it| it["frontend_deep_link"].as_str().unwrap().parse::<PairingLink>().unwrap().relay);
    assert_eq!(relays[0], relays[1]);
}

#[tokio::test]
async fn a_start_that_gets_no_link_says_why_and_leaves_nothing_running() {
    let home = Home::without_model();
    let _stopper = Stopper::of(&home);
    let busy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let on_busy_port = format!("start -d --self-host --listen {}", busy.local_addr().unwrap());
    let mut said = transcript(&home, &["logs", &on_busy_port]).await;
    let without_relay = home.run(&["start", "-d"]).await;
    assert_eq!((without_relay.status.code(), without_relay.stdout.len()), (Some(1), 0));
    assert!(text(&without_relay.stderr).contains("Regy was stopped again"));
    said += &transcript(&home, &["stop"]).await;
    insta::assert_snapshot!(said);
}
