//! Stated deadlines, against real programs and sockets that stay silent. Only the test moves the clock.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use regy::{
    domain::protocol::host::RelayState,
    infrastructure::{
        network::endpoint::{self, Paths},
        skills::catalog::{self, Catalog},
        tools::{
            Choice, Needs, Search,
            install::{Installer, NodeSource},
        },
    },
};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    task::spawn_blocking,
};

use crate::{
    clock::{Clock, TICK, at_deadline},
    config::Scratch,
};

async fn server() -> (TcpListener, String) {
    iroh_relay::tls::default_provider().as_ref().clone().install_default().ok();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, url)
}

async fn request_to(listener: &TcpListener) -> TcpStream {
    let (mut socket, mut request) = (listener.accept().await.unwrap().0, Vec::new());
    while !request.ends_with(b"\r\n\r\n") {
        request.push(socket.read_u8().await.unwrap());
    }
    socket
}

/// Written by another process: a file that a thread of this one holds open could not be run.
fn program(folder: &Path, name: &str, script: &str) -> String {
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0"; chmod +x "$0""#;
    let path = folder.join(name).display().to_string();
    assert!(Command::new("sh").args(["-c", write, &path, script]).status().unwrap().success());
    path
}

/// A Node that answers, beside a `silent` program that does not. Also gives a file that the latter makes.
fn tools(home: &Path, silent: &str) -> (Search, PathBuf) {
    program(home, silent, r#"touch "$0.asked"; exec sleep 600"#);
    let search = Search {
        node: Choice::Variable(vec![program(home, "node", "echo v99.0.0")]),
        pi: Choice::Variable(vec![home.join("pi").display().to_string()]),
        path: "/usr/bin:/bin".into(),
        managed_dir: home.join("managed"),
        memo_file: home.join("memo"),
    };
    (search, home.join(format!("{silent}.asked")))
}

async fn appears(file: PathBuf) {
    while !file.exists() {
        spawn_blocking(|| std::thread::sleep(Duration::from_millis(10))).await.unwrap();
    }
}

async fn failure_to_install(home: &Path, search: &Search, mirror: Option<&str>) -> String {
    let source = NodeSource { mirror: mirror.map(|url| url.parse().unwrap()), sha256: None };
    let installer = Installer { search, source: &source, cache_dir: &home.join("cache"), report: &|_| {} };
    let needs = Needs { node: mirror.is_some(), pi: mirror.is_none() };
    installer.install(needs).await.unwrap_err().to_string()
}

#[tokio::test]
async fn a_wrapper_has_20_seconds_to_tell_its_version() {
    let scratch = Scratch::new();
    let (search, asked) = tools(&scratch.home(), "pi");
    let missing = at_deadline(20, search.run(), appears(asked)).await.unwrap_err();
    assert!(missing.cause.contains("`--version` in 20 seconds"), "{missing}");
}

#[tokio::test]
async fn npm_has_5_minutes() {
    let scratch = Scratch::new();
    let (search, asked) = tools(&scratch.home(), "npm");
    let failure =
        at_deadline(5 * 60, failure_to_install(&scratch.home(), &search, None), appears(asked)).await;
    assert!(failure.contains("over 5 minutes"), "{failure}");
}

#[tokio::test]
async fn the_download_of_node_may_announce_512_mib_and_be_silent_for_30_seconds() {
    let (scratch, (listener, url)) = (Scratch::new(), server().await);
    let (home, (search, _)) = (scratch.home(), tools(&scratch.home(), "npm"));
    let download = || failure_to_install(&home, &search, Some(&url));
    for (bytes, is_refused) in [(512 << 20, false), ((512 << 20) + 1, true)] {
        let head = format!("HTTP/1.1 200 OK\r\ncontent-length: {bytes}\r\n\r\n");
        let announce = async { request_to(&listener).await.write_all(head.as_bytes()).await.unwrap() };
        let (failure, ()) = tokio::join!(download(), announce);
        assert_eq!(failure.contains("over 512 MiB"), is_refused, "{failure}");
    }
    let failure = at_deadline(30, download(), request_to(&listener)).await;
    assert!(failure.contains("timed out"), "{failure}");
}

#[tokio::test]
async fn a_skill_provider_has_15_seconds() {
    let (listener, url) = server().await;
    let config = Scratch::new().load(&[("PC_AGENT_SKILLS_API_BASE_URL", &url)]).unwrap();
    let catalog = Catalog::new(&config.settings.skills);
    let search =
        catalog.search(catalog.default_provider(), catalog::Search { query: "", limit: 1, offset: 0 });
    let error = at_deadline(15, search, request_to(&listener)).await.err().unwrap();
    assert!(error.message.contains("cannot be reached"), "{error}");
}

#[tokio::test]
async fn an_archive_that_keeps_coming_has_10_minutes() {
    let (listener, url) = server().await;
    let variables = [("PC_AGENT_SKILLS_API_BASE_URL", &*url), ("PC_AGENT_SKILLS_GITHUB_API_URL", &url)];
    let catalog = Catalog::new(&Scratch::new().load(&variables).unwrap().settings.skills);
    let clock = Clock::stop();
    let download =
        tokio::spawn(async move { catalog.download("skillspool", "pdf", None).await.err().unwrap() });
    let skill = json!({ "data": { "codeRepository": "https://github.com/ann/skills/tree/main/pdf" } });
    for answer in [skill, json!({ "sha": "a".repeat(40) })] {
        let answer = format!("HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{answer}");
        request_to(&listener).await.write_all(answer.as_bytes()).await.unwrap();
    }
    let mut archive = request_to(&listener).await;
    archive.set_nodelay(true).unwrap();
    archive.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await.unwrap();
    for _ in 1..10 * 60 {
        archive.write_all(b"x").await.unwrap();
        clock.pass(Duration::from_secs(1)).await;
    }
    clock.pass(Duration::from_secs(1) - TICK).await;
    assert!(!download.is_finished());
    clock.pass(2 * TICK).await;
    assert!(download.is_finished());
    assert_eq!(download.await.unwrap().message, "The archive from GitHub took over 10 minutes.");
}

#[tokio::test]
async fn a_relay_has_10_seconds_to_answer_after_the_start() {
    let (_listener, url) = server().await;
    let relays = [url.parse().unwrap()];
    let endpoint = endpoint::builder(&relays, Paths::RelayOnly).bind().await.unwrap();
    let (sender, mut states) = tokio::sync::mpsc::unbounded_channel();
    let first_report = async {
        tokio::select! {
            () = endpoint::keep_online(&endpoint, &relays, Paths::RelayOnly, |it| sender.send(it).unwrap()) => None,
            state = states.recv() => state,
        }
    };
    let state = at_deadline(10, first_report, async {}).await;
    assert_eq!(state, Some(RelayState::Unreachable { reason: format!("no answer from {url}/") }));
}
