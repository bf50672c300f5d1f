//! A running daemon. It is killed when dropped, and its log is shown if the test failed.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, ExitStatus, Stdio},
};

use regy::{domain::address::PairingLink, presentation::client};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader, Lines},
    process::ChildStdout,
};

use super::{Client, Device, Home, eventually, within};

pub struct Daemon {
    /// From the latest start. Its code works once; `new_link` makes another.
    pub link: PairingLink,
    process: Process,
    arguments: Vec<String>,
    pub home: Home,
}

struct Process {
    child: Child,
    phases: Lines<BufReader<ChildStdout>>,
    log: PathBuf,
}

impl Daemon {
    /// Self-hosted on a free port, with the scripted model.
    pub async fn start() -> Self {
        Self::start_in(Home::new()).await
    }

    pub async fn start_in(home: Home) -> Self {
        let mut daemon = Self::start_with(home, &["--self-host", "--listen", "127.0.0.1:0"]).await;
        // Paired devices know the port, so a restart keeps it.
        daemon.arguments[2] = format!("127.0.0.1:{}", daemon.link.relay.port().unwrap_or_default());
        daemon
    }

    /// `start` with exactly these arguments.
    pub async fn start_with(home: Home, arguments: &[&str]) -> Self {
        let arguments: Vec<_> = arguments.iter().map(ToString::to_string).collect();
        let (process, link) = Process::ready(&home, &arguments).await;
        Self { link, process, arguments, home }
    }

    pub fn pid(&self) -> u32 {
        self.process.child.id()
    }

    pub fn workspace(&self) -> &str {
        self.home.workspace.to_str().unwrap()
    }

    /// What the daemon wrote to stderr.
    pub fn log(&self) -> String {
        fs::read_to_string(&self.process.log).unwrap()
    }

    /// A client of the control socket. It outlasts restarts.
    pub fn local(&self) -> Client {
        Client(client::Client::local(&self.home.data_dir()))
    }

    pub async fn new_link(&self) -> PairingLink {
        let reply = self.local().ask(json!({ "type": "pairing.create" })).await;
        reply["pairing"]["link"].as_str().unwrap().parse().unwrap()
    }

    /// A newly paired device, connected over `regy/ui/2`.
    pub async fn pair(&self) -> Device {
        Device::pair(&self.new_link().await, "Test device").await
    }

    /// The next line of `start --json` that has this phase.
    pub async fn phase(&mut self, phase: &str) -> Value {
        self.process.phase(phase).await
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process.child), signal).unwrap();
    }

    pub async fn exited(&mut self) -> ExitStatus {
        eventually("the daemon to exit", async || self.process.child.try_wait().unwrap().is_some()).await;
        self.process.child.wait().unwrap()
    }

    /// SIGTERM; the daemon must exit with 0.
    pub async fn stop(&mut self) {
        self.signal(Signal::TERM);
        assert!(self.exited().await.success());
    }

    /// SIGKILL.
    pub async fn kill(&mut self) {
        self.signal(Signal::KILL);
        self.exited().await;
    }

    /// Starts again in the same home and on the same port, stopping first if need be.
    pub async fn restart(&mut self) {
        if self.process.child.try_wait().unwrap().is_none() {
            self.stop().await;
        }
        (self.process, self.link) = Process::ready(&self.home, &self.arguments).await;
    }
}

impl Process {
    async fn ready(home: &Home, arguments: &[String]) -> (Self, PairingLink) {
        let log = home.scratch().join("daemon.log");
        let stderr = File::options().create(true).append(true).open(&log).unwrap();
        let mut command = home.command(&["start", "--json"]);
        let mut child = command.args(arguments).stdout(Stdio::piped()).stderr(stderr).spawn().unwrap();
        let phases = BufReader::new(ChildStdout::from_std(child.stdout.take().unwrap()).unwrap()).lines();
        let mut process = Self { child, phases, log };
        let link = process.phase("ready").await["frontend_deep_link"].as_str().unwrap().parse().unwrap();
        (process, link)
    }

    async fn phase(&mut self, phase: &str) -> Value {
        loop {
            let line = within(&format!("phase {phase}"), self.phases.next_line()).await.unwrap();
            let line: Value = serde_json::from_str(&line.expect("the daemon exited")).unwrap();
            assert!(line["phase"].is_string(), "the daemon is not ready: {line}");
            if line["phase"] == phase {
                return line;
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
        if std::thread::panicking() {
            eprintln!("--- the daemon's log ---\n{}", fs::read_to_string(&self.log).unwrap_or_default());
        }
    }
}
