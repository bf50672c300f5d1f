//! Terminals over `regy/ui/2` and the embedded relay, beside a PTY that is read directly.

use std::{
    io::{Read, Write},
    path::Path,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};
use serde_json::json;
use tokio::task::block_in_place;

use crate::{
    report::{Samples, compare},
    support::{Call, Client, Daemon, Home, Reply},
};

const KEYS: usize = 300;
/// A fast typist; with no pause, every thread would still be awake for the next key.
const KEY_PAUSE: Duration = Duration::from_millis(10);
const ROUNDS: usize = 5;
const OUTPUT_BYTES: usize = 30_000_000;
/// The program echoes, not the kernel, as under a shell or an editor.
const ECHO: [&str; 3] = ["sh", "-c", "stty raw -echo; printf .; exec cat"];

pub async fn run() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let client = daemon.pair().await.client;
    echo(&client, "Keystroke echo", "").await;

    let mut flood = start(&client, "flood", &["yes"]).await;
    let reading = tokio::spawn(async move { while flood.next().await.is_some() {} });
    echo(&client, "Keystroke echo beside `yes`", "under 20 ms").await;
    client.ask(json!({ "type": "terminal.close", "terminalId": "flood" })).await;
    reading.await.unwrap();

    for (work, verb) in
        [("Terminal output, plain", "Compiling"), ("Terminal output, coloured", "\x1b[32mCompiling\x1b[0m")]
    {
        let file = daemon.home.write(daemon.home.workspace.join("output"), log(verb));
        throughput(&client, work, &file).await;
    }
}

/// As the app attaches: with the screen kept, and past the first redraw.
async fn start(client: &Client, id: &str, command: &[&str]) -> Call {
    let request =
        json!({ "type": "terminal.create", "terminalId": id, "command": command, "attach": "screen" });
    let mut call = client.open(request).await;
    call.until(|message| message["type"] == "terminal.redraw").await;
    call
}

async fn wait_for(call: &mut Call, byte: u8) {
    while !matches!(call.next().await.unwrap(), Reply::Raw(output) if output.contains(&byte)) {}
}

async fn echo(client: &Client, work: &str, goal: &str) {
    let (mut ours, mut bare) = (start(client, work, &ECHO).await, BarePty::start(&ECHO));
    wait_for(&mut ours, b'.').await;
    bare.output.read_exact(&mut [0]).unwrap();
    let [mut through_regy, mut directly, mut pings] = [(); 3].map(|()| Samples::default());
    for _ in 0..KEYS {
        tokio::time::sleep(KEY_PAUSE).await;
        let pressed = Instant::now();
        ours.send("k").await;
        wait_for(&mut ours, b'k').await;
        through_regy.add(pressed.elapsed());

        tokio::time::sleep(KEY_PAUSE).await;
        let pressed = Instant::now();
        bare.input.write_all(b"k").unwrap();
        bare.output.read_exact(&mut [0]).unwrap();
        directly.add(pressed.elapsed());

        tokio::time::sleep(KEY_PAUSE).await;
        let sent = Instant::now();
        client.ask(json!({ "type": "host.ping" })).await;
        pings.add(sent.elapsed());
    }
    let median = through_regy.median();
    compare(&format!("{work}, median"), "ms", median, ("a bare PTY", directly.median()), "");
    compare(&format!("{work}, median"), "ms", median, ("a ping on the same link", pings.median()), "");
    let (slow, slow_bare) = (through_regy.quantile(0.99), directly.quantile(0.99));
    compare(&format!("{work}, p99"), "ms", slow, ("a bare PTY", slow_bare), goal);
}

/// Lines of 30 to 110 characters, like a build's.
fn log(verb: &str) -> String {
    let mut text = String::new();
    for line in 0_usize.. {
        text += &format!("{verb} unit {line} {}\n", "of the project ".repeat(1 + line % 6));
        if text.len() >= OUTPUT_BYTES {
            break;
        }
    }
    text
}

async fn throughput(client: &Client, work: &str, file: &Path) {
    let command = ["sh", "-c", "stty -echo; printf .; read go; exec cat \"$0\"", file.to_str().unwrap()];
    let [mut through_regy, mut directly] = [(); 2].map(|()| Samples::default());
    let mut printed = 0;
    for _ in 0..ROUNDS {
        let mut bare = BarePty::start(&command);
        bare.output.read_exact(&mut [0]).unwrap();
        let started = Instant::now();
        bare.input.write_all(b"\r").unwrap();
        printed = block_in_place(|| std::io::copy(&mut bare.output, &mut std::io::sink()).unwrap());
        directly.add(started.elapsed());

        let mut ours = start(client, work, &command).await;
        wait_for(&mut ours, b'.').await;
        let (started, mut received) = (Instant::now(), 0);
        ours.send("\r").await;
        while let Some(Reply::Raw(output)) = ours.next().await {
            received += output.len() as u64;
        }
        through_regy.add(started.elapsed());
        assert_eq!(received, printed, "output was lost");
    }
    let rate = |times: &Samples| printed as f64 / 1000.0 / times.median();
    compare(work, "MB/s", rate(&through_regy), ("a bare PTY", rate(&directly)), "nothing lost");
}

struct BarePty {
    input: Box<dyn Write + Send>,
    output: Box<dyn Read + Send>,
    program: Box<dyn Child + Send + Sync>,
}

impl BarePty {
    fn start(command: &[&str]) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let command = CommandBuilder::from_argv(command.iter().map(Into::into).collect());
        Self {
            program: pair.slave.spawn_command(command).unwrap(),
            input: pair.master.take_writer().unwrap(),
            output: pair.master.try_clone_reader().unwrap(),
        }
    }
}

impl Drop for BarePty {
    fn drop(&mut self) {
        self.program.kill().ok();
        self.program.wait().ok();
    }
}
