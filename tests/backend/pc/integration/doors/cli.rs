//! The command line: its words, its JSON and its exit codes.

use std::{
    fs,
    io::{Read, Write},
    os::unix::fs::PermissionsExt,
    sync::{Arc, Mutex},
};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use regex::Regex;
use rustix::process::Signal;
use serde_json::json;

use crate::support::{Daemon, Device, Home, eventually};

/// Runs each command, and shows it with its exit code and both streams; what varies is masked.
async fn transcript(home: &Home, commands: &[&str]) -> String {
    let mut text = String::new();
    for command in commands {
        let output = home.run(&command.split(' ').collect::<Vec<_>>()).await;
        text += &format!("$ {command}  [exit {}]\n", output.status.code().unwrap());
        text += &String::from_utf8_lossy(&output.stdout);
        text.extend(String::from_utf8_lossy(&output.stderr).lines().map(|line| format!("! {line}\n")));
        text += "\n";
    }
    let masks = [
        (regex::escape(home.path.to_str().unwrap()), "~"),
        (r"(! [ ▀▄█]{20,}\n)+".into(), "! [QR code]\n"),
        (r"[0-9a-f]{64}".into(), "[endpoint]"),
        (r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}".into(), "[id]"),
        (r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ".into(), "[time]"),
        (r"ticket=endpoint[a-z2-7]+".into(), "ticket=[ticket]"),
        (r#"(server=|"server_id":")[\w-]{22}"#.into(), "$1[server]"),
        (r#"(pair=|"pairing_code":")[0-9A-Z]{12}"#.into(), "$1[code]"),
        (r"127\.0\.0\.1:\d{5}".into(), "127.0.0.1:[port]"),
        (r#"(pid |"pid":)\d+"#.into(), "$1[pid]"),
        (r"(Pi|Node|regy-pc-agent) \d+\.\d+\.\d+".into(), "$1 [version]"),
    ];
    masks
        .iter()
        .fold(text, |text, (pattern, mask)| Regex::new(pattern).unwrap().replace_all(&text, *mask).into())
}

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

/// A shell script in a real terminal; `$0` is the binary.
struct Terminal {
    screen: Arc<Mutex<String>>,
    keyboard: Box<dyn Write + Send>,
    _master: Box<dyn portable_pty::MasterPty + Send>,
}

impl Terminal {
    fn run(home: &Home, script: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_regy-pc-agent")]);
        command.env_clear();
        home.variables().iter().for_each(|(name, value)| command.env(name, value));
        let mut shell = pty.slave.spawn_command(command).unwrap();
        let (screen, mut output) =
            (Arc::new(Mutex::new(String::new())), pty.master.try_clone_reader().unwrap());
        let shown = screen.clone();
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut chunk) {
                shown.lock().unwrap().push_str(&String::from_utf8_lossy(&chunk[..length]));
            }
            shell.wait()
        });
        Self { screen, keyboard: pty.master.take_writer().unwrap(), _master: pty.master }
    }

    async fn shows(&self, text: &str) {
        eventually(text, async || self.screen.lock().unwrap().contains(text)).await;
    }
}

#[tokio::test]
async fn in_a_terminal_start_shows_a_qr_code_and_q_stops_it_with_the_modes_restored() {
    let home = Home::without_model();
    let script = r#"before=$(stty -g); "$0" start --self-host --listen 127.0.0.1:0 && [ "$before" = "$(stty -g)" ] && echo restored"#;
    let mut terminal = Terminal::run(&home, script);
    for text in ["█", "/#transport=iroh&endpoint=", "Press q to stop"] {
        terminal.shows(text).await;
    }
    terminal.keyboard.write_all(b"q").unwrap();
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
        terminal.keyboard.write_all(format!("{key}\n").as_bytes()).unwrap();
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
