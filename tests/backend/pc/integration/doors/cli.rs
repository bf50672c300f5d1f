//! The command line: its words, its JSON and its exit codes.

use std::{fs, os::unix::fs::PermissionsExt};

use rustix::process::Signal;
use serde_json::json;

use crate::support::{
    Daemon, Device, Home,
    cli::{Terminal, transcript},
    eventually,
};

#[tokio::test]
async fn help_and_usage_errors() {
    let commands = [
        "--help",
        "--version",
        "start --help",
        "configure clients --help",
        "start --local",
        "start --listen 127.0.0.1:80",
        "start --self-host --listen 7349",
    ];
    insta::assert_snapshot!(transcript(&Home::without_model(), &commands).await);
}

#[tokio::test]
async fn before_the_first_start_nothing_is_written() {
    let home = Home::without_model();
    let commands = [
        "status",
        "--json status",
        "stop",
        "stop --json",
        "pair --json",
        "configure clients list",
        "configure clients list --json",
        "configure clients revoke 1234 --yes",
    ];
    insta::assert_snapshot!(transcript(&home, &commands).await);
    assert_eq!(fs::read_dir(&home.path).unwrap().count(), 1, "only the project folder");
}

#[tokio::test]
async fn beside_a_running_daemon() {
    let mut daemon = Daemon::start_in(Home::without_model()).await;
    let device = Device::pair(&daemon.link, "Firefox on laptop").await;
    let revoke = format!("configure clients revoke {}", device.id);
    let commands = [
        "start --self-host",
        "status",
        "status --json",
        "pair",
        "pair --json",
        "configure clients list",
        "configure clients list --json",
        &revoke,
        &format!("{revoke} --yes"),
        "stop --json",
        "stop",
    ];
    insta::assert_snapshot!(transcript(&daemon.home, &commands).await);
    assert!(daemon.exited().await.success());
    assert_eq!(daemon.phase("stopped").await["server_id"], daemon.link.server_id);
}

#[tokio::test]
async fn a_start_that_cannot_work_says_why() {
    let home = Home::without_model();
    let busy = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let on_busy_port = format!("start --self-host --listen {}", busy.local_addr().unwrap());
    home.write("other.toml", "schema_version = 3\n[server]\nallowed_workdir = []\n");
    let commands =
        [&on_busy_port, "start --self-host --listen 0.0.0.0:0", "start --json --config ../other.toml"];
    let mut text = transcript(&home, &commands).await;
    fs::set_permissions(home.data_dir(), fs::Permissions::from_mode(0o755)).unwrap();
    fs::write(home.data_dir().join("iroh-endpoint.key"), "short").unwrap();
    text += &transcript(&home, &["start"]).await;
    insta::assert_snapshot!(text);
}

#[tokio::test]
async fn files_are_private_and_a_crash_leaves_nothing_in_the_way() {
    let home = Home::without_model();
    // Deeper than the path of a socket may be.
    let data = home.path.join(if cfg!(target_os = "linux") { "deep/".repeat(30) } else { "data".into() });
    let mut daemon = Daemon::start_in(home.env("XDG_DATA_HOME", data)).await;
    daemon.pair().await;
    let mode = |path: std::path::PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    for name in [
        "server-key",
        "iroh-endpoint.key",
        "clients.json",
        "clients.json.lock",
        "server.lock",
        "control.sock",
    ] {
        assert_eq!(mode(daemon.home.data_dir().join(name)), 0o600, "{name}");
    }
    assert_eq!(
        [daemon.home.data_dir(), daemon.home.cache_dir(), daemon.home.config_file()].map(mode),
        [0o700, 0o700, 0o600]
    );

    daemon.kill().await;
    assert_eq!(daemon.home.run_json(&["status"]).await["running"], false);
    assert_eq!(daemon.home.run_json(&["stop"]).await, json!({ "state": "not_running" }));
    daemon.restart().await;
    assert_eq!(daemon.home.run_json(&["status"]).await["daemon"]["pid"], daemon.pid());
    daemon.signal(Signal::INT);
    assert!(daemon.exited().await.success());
}

#[tokio::test]
async fn in_a_terminal_start_shows_a_qr_code_and_q_stops_it_with_the_modes_restored() {
    let home = Home::without_model();
    let script = r#"before=$(stty -g); "$0" start --self-host --listen 127.0.0.1:0 && [ "$before" = "$(stty -g)" ] && echo restored"#;
    let mut terminal = Terminal::run(&home, script);
    for text in ["█", "/#transport=iroh&endpoint=", "Press q to stop"] {
        terminal.shows(text).await;
    }
    terminal.press("q");
    terminal.shows("restored").await;
}

#[tokio::test]
async fn in_a_terminal_revoking_asks_first() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let device = daemon.pair().await;
    for (key, outcome, devices_left) in [("n", "Nothing was revoked", 1), ("y", "Revoked \"Test device\"", 0)]
    {
        let mut terminal = Terminal::run(
            &daemon.home,
            &format!(r#""$0" configure clients revoke {}; echo exit $?"#, device.id),
        );
        terminal.shows("[y/N]").await;
        terminal.press(&format!("{key}\n"));
        terminal.shows(outcome).await;
        terminal.shows("exit 0").await;
        let listed = daemon.local().ask(json!({ "type": "device.list" })).await;
        assert_eq!(listed["devices"].as_array().unwrap().len(), devices_left);
    }
}

#[tokio::test]
async fn status_counts_a_working_chat() {
    let daemon = Daemon::start().await;
    let prompt = json!({
        "type": "chat.prompt",
        "chatId": uuid::Uuid::new_v4(),
        "requestId": "first",
        "text": r#"@script [{"wait":600000}]"#,
        "create": { "workspace": daemon.workspace() },
    });
    daemon.local().ask(prompt).await;
    let working = json!({ "active": 1, "working": 1, "waiting": 0 });
    eventually("the chat to count", async || {
        daemon.home.run_json(&["status"]).await["daemon"]["chats"] == working
    })
    .await;
}
