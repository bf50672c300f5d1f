//! The command line as a client: of the local daemon, and of a paired one.

mod deadlines;
mod hosts;
#[cfg(target_os = "linux")]
mod namespaces;
mod questions;
mod run;
mod shell;

use std::{
    io::{Read, Write},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread::JoinHandle,
};

use regy::domain::address::PairingLink;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Daemon, Home, eventually};

/// A command whose output can be looked at while it runs.
struct Running {
    child: Child,
    stdout: Collected,
    stderr: Collected,
}

#[derive(Debug)]
struct Ended {
    code: i32,
    stdout: String,
    stderr: String,
}

struct Collected(Arc<Mutex<Vec<u8>>>, JoinHandle<()>);

impl Collected {
    fn from(mut source: impl Read + Send + 'static) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = bytes.clone();
        let reader = std::thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = source.read(&mut chunk) {
                shared.lock().unwrap().extend(&chunk[..length]);
            }
        });
        Self(bytes, reader)
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.0.lock().unwrap()).into_owned()
    }

    async fn has(&self, text: &str) {
        eventually(&format!("{text:?}"), async || self.1.is_finished() || self.text().contains(text)).await;
        assert!(self.text().contains(text), "it ended without {text:?}");
    }
}

impl Running {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let stdout = Collected::from(child.stdout.take().unwrap());
        Self { stderr: Collected::from(child.stderr.take().unwrap()), stdout, child }
    }

    fn write(&mut self, input: impl AsRef<[u8]>) {
        // A command that refuses its input stops reading it.
        self.child.stdin.as_mut().unwrap().write_all(input.as_ref()).ok();
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    async fn end(mut self) -> Ended {
        self.child.stdin.take();
        eventually("the command to end", async || self.stdout.1.is_finished() && self.stderr.1.is_finished())
            .await;
        let code = self.child.wait().unwrap().code().expect("a signal ended it");
        Ended { code, stdout: self.stdout.text(), stderr: self.stderr.text() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
        if std::thread::panicking() {
            eprintln!("--- stdout ---\n{:.2000}\n--- stderr ---\n{}", self.stdout.text(), self.stderr.text());
        }
    }
}

impl Ended {
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.stdout
    }

    #[track_caller]
    fn failure(self, words: &str) {
        assert!(self.code == 1 && self.stderr.contains(words), "expected {words:?} of {self:?}");
    }

    fn events(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Home {
    fn begin(&self, arguments: &[&str]) -> Running {
        Running::start(&mut self.command(arguments))
    }

    async fn cli(&self, arguments: &[&str]) -> Ended {
        self.begin(arguments).end().await
    }

    async fn cli_fed(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ended {
        let mut running = Running::start(self.command(arguments).stdin(Stdio::piped()));
        running.write(input);
        running.end().await
    }

    /// Starts a chat, and returns its id.
    async fn detach(&self, prompt: &str) -> String {
        self.cli(&["run", "--detach", prompt]).await.success().trim().to_owned()
    }

    /// Another computer, which knows the link's as `desk`.
    async fn paired_by(link: &PairingLink) -> Self {
        let laptop = Self::without_model();
        laptop.cli_fed(&["connect", "--name", "desk"], link.to_url()).await.success();
        laptop
    }

    /// Lets a prompt be typed in a terminal without its script.
    fn script_for(&self, prompt: &str, turns: Value) {
        self.write(".pi/agent/scripts.json", serde_json::json!({ prompt: turns }).to_string());
    }
}

async fn with_probe() -> Daemon {
    let home = Home::new();
    home.write(".pi/agent/extensions/probe.js", include_str!("../../../../fixtures/extensions/probe.js"));
    Daemon::start_in(home).await
}

/// A command that runs until the workspace has a file of this name.
fn until_file(name: &str) -> String {
    format!("until [ -e {name} ]; do sleep 0.1; done")
}
