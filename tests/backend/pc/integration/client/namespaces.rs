//! Two computers: a network namespace each, joined by one veth pair and by nothing else.
//!
//! Each test runs itself again in a new namespace, `desk`, with the daemon and a stock relay. A child holds the
//! other, `laptop`. Neither has a name or a route out, so both vanish with their processes.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::Ipv4Addr,
    process::{Child, Command, Stdio},
};

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use super::{Running, until_file};
use crate::support::{
    Daemon, Home,
    chat::{ChatView, bash, scripted},
    eventually, namespace, numbered_words,
};

const RELAY_PORT: u16 = 3340;
const DESK_ADDRESS: &str = "10.0.0.1";
const LAPTOP_ADDRESS: &str = "10.0.0.2";
/// Plain HTTP is for loopback only, so the laptop reaches the relay as through `ssh -L`.
/// Given a number on stdin, it suspends itself once that many more bytes have come from the desk.
const FORWARDER: &str = r#"
    const net = require("node:net"), [host, port] = process.argv.slice(1);
    let left = Infinity;
    process.stdin.on("data", (number) => (left = Number(number))).on("end", process.exit);
    net.createServer({ noDelay: true }, (near) => {
      const far = net.connect({ host, port, noDelay: true });
      far.on("data", ({ length }) => (left -= length) < 0 && (left = Infinity) && process.kill(process.pid, "SIGSTOP"));
      for (const [from, to] of [[near, far], [far, near]]) from.on("error", () => to.destroy()).pipe(to);
    }).listen(port, "127.0.0.1", () => console.log("ready"));"#;

/// `ip` is often outside a plain user's `PATH`.
fn shell(mut command: Command, script: &str) {
    let status = command.args(["-ec", &format!("PATH=$PATH:/usr/sbin:/sbin; {script}")]).status().unwrap();
    assert!(status.success(), "{script}");
}

fn on_desk(script: &str) {
    shell(Command::new("sh"), script);
}

struct Network {
    daemon: Daemon,
    laptop: Home,
    forwarder: Child,
    relay: Option<Server>,
}

impl Network {
    async fn start(configuration: &str) -> Self {
        on_desk("ip link set lo up");
        let mut config = ServerConfig::default();
        config.relay = Some(RelayConfig::new((Ipv4Addr::UNSPECIFIED, RELAY_PORT)));
        let relay = Some(Server::spawn(config).await.unwrap());

        let mut forwarder = Command::new("unshare");
        forwarder.args(["--net", Home::node(), "-e", FORWARDER, DESK_ADDRESS, &RELAY_PORT.to_string()]);
        let mut forwarder = forwarder.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert_eq!(
            BufReader::new(forwarder.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
            "ready"
        );
        on_desk(&format!(
            "ip link add name wire type veth peer name wire netns {}; ip address add {DESK_ADDRESS}/24 dev wire; ip link set wire up",
            forwarder.id()
        ));
        let mut on_laptop = entering(&forwarder);
        on_laptop.arg("sh");
        shell(
            on_laptop,
            &format!("ip link set lo up; ip address add {LAPTOP_ADDRESS}/24 dev wire; ip link set wire up"),
        );

        let home = Home::new().env("PC_AGENT_IROH_RELAY_URLS", format!("http://127.0.0.1:{RELAY_PORT}"));
        home.write(home.config_file(), configuration);
        let network = Self {
            daemon: Daemon::start_with(home, &[]).await,
            laptop: Home::without_model(),
            forwarder,
            relay,
        };
        let mut connect = network.begin(&["connect", "--name", "desk"], Stdio::piped());
        connect.write(network.daemon.link.to_url());
        connect.end().await.success();
        network
    }

    /// Runs the command line on the laptop.
    fn begin(&self, arguments: &[&str], stdin: Stdio) -> Running {
        let mut command = entering(&self.forwarder);
        command.arg(env!("CARGO_BIN_EXE_regy-pc-agent")).args(arguments);
        Running::start(command.env_clear().envs(self.laptop.variables()).stdin(stdin))
    }

    async fn path(&self) -> serde_json::Value {
        self.begin(&["hosts", "check", "desk", "--json"], Stdio::null()).end().await.events().remove(0)["path"].take()
    }
}

fn entering(holder: &Child) -> Command {
    let mut command = Command::new("nsenter");
    command.arg(format!("--net=/proc/{}/ns/net", holder.id()));
    command
}

impl Drop for Network {
    fn drop(&mut self) {
        self.forwarder.kill().ok();
        self.forwarder.wait().ok();
    }
}

/// How many UDP datagrams a process's namespace has sent.
fn datagrams_sent(pid: u32) -> String {
    let counters = fs::read_to_string(format!("/proc/{pid}/net/snmp")).unwrap();
    let mut rows = counters.lines().filter(|line| line.starts_with("Udp:")).map(str::split_whitespace);
    rows.next().unwrap().zip(rows.next().unwrap()).find(|(name, _)| *name == "OutDatagrams").unwrap().1.into()
}

#[tokio::test]
async fn a_cut_wire_loses_no_word_or_key_and_repeats_none() {
    if !namespace::is_inside("--net", "") {
        return;
    }
    let network = Network::start("").await;
    let home = &network.daemon.home;
    assert_eq!(network.path().await, "relay");

    let turns =
        json!([{ "words": 150, "rate": 30, "tools": bash(&until_file("back"))["tools"] }, { "words": 50 }]);
    let run = network.begin(&["run", "--host", "desk", &scripted("Go", turns)], Stdio::null());
    let script =
        format!("stty -echo; echo up; {} && seq 50000; touch counted; cat >typed; exit 5", until_file("cut"));
    let mut shell = network.begin(&["shell", "--host", "desk", "sh", "-c", &script], Stdio::piped());
    shell.stdout.has("up").await;
    shell.write("before\n");
    run.stdout.has("w3 ").await;

    on_desk("ip link set wire down");
    home.write("project/cut", "");
    shell.write("into the void\n");
    run.stderr.has("The link to desk is cut").await;
    shell.stderr.has("The link to desk is cut").await;
    shell.write("while cut\n");
    eventually("the count", async || home.workspace.join("counted").exists()).await;
    assert_eq!(shell.stdout.text(), "up\r\n");

    on_desk("ip link set wire up");
    run.stderr.has("The link to desk is back").await;
    home.write("project/back", "");
    assert_eq!(run.end().await.success(), format!("{}\n\n{}\n", numbered_words(150), numbered_words(50)));
    shell.write("after\n");
    let shell = shell.end().await;
    assert_eq!(shell.code, 5, "{}", shell.stderr);
    assert!(
        shell.stdout == format!("up\r\n{}", (1..=50_000).map(|it| format!("{it}\r\n")).collect::<String>())
    );
    let typed = fs::read_to_string(home.workspace.join("typed")).unwrap();
    assert_eq!(typed, "before\ninto the void\nwhile cut\nafter\n");

    let chats = network.begin(&["chats", "--host", "desk", "--json"], Stdio::null()).end().await.events();
    let chat = ChatView::open(&network.daemon.local(), chats[0]["chat_id"].as_str().unwrap()).await;
    assert_eq!((chats.len(), chat.story().iter().filter(|it| it.starts_with('>')).count()), (1, 1));
    assert_eq!([datagrams_sent(std::process::id()), datagrams_sent(network.forwarder.id())], ["0", "0"]);
}

#[tokio::test]
async fn an_export_that_is_cut_halfway_arrives_whole() {
    if !namespace::is_inside("--net", "") {
        return;
    }
    let mut network = Network::start("").await;
    let chat = network.daemon.home.generate_conversations(&[("count", 1), ("largest", 3_000_000)]).remove(0);
    eventually("its listing", async || {
        !network.daemon.home.cli(&["chats", "--json"]).await.stdout.is_empty()
    })
    .await;
    network.forwarder.stdin.as_mut().unwrap().write_all(b"500000").unwrap();
    let out = network.laptop.path.join("exports").display().to_string();
    let export = network.begin(&["export", "--host", "desk", &chat.chat_id, "--out", &out], Stdio::null());
    export.stderr.has("The link to desk is cut").await;
    kill_process(Pid::from_child(&network.forwarder), Signal::CONT).unwrap();
    export.end().await.success();
    assert!(network.laptop.cli(&["export", "--verify", &out]).await.success().contains("files match"));
    assert_eq!(fs::read_dir(out).unwrap().count(), 1);
}

#[tokio::test]
async fn with_direct_paths_allowed_a_turn_outlives_the_relay() {
    if !namespace::is_inside("--net", "") {
        return;
    }
    let mut network = Network::start("schema_version = 3\n[server]\ndirect_paths = true\n").await;
    eventually("a direct path", async || network.path().await == "direct").await;

    let turns =
        json!([{ "words": 100, "rate": 25, "tools": bash(&until_file("gone"))["tools"] }, { "words": 50 }]);
    let run = network.begin(&["run", "--host", "desk", &scripted("Go", turns)], Stdio::null());
    run.stderr.has("• bash").await;
    network.relay.take().unwrap().shutdown().await.unwrap();
    network.daemon.phase("degraded").await;
    network.daemon.home.write("project/gone", "");
    let ended = run.end().await;
    assert!(!ended.stderr.contains("is cut"), "{ended:?}");
    assert_eq!(ended.success(), format!("{}\n\n{}\n", numbered_words(100), numbered_words(50)));
}
