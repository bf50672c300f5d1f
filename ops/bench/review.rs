//! What checkpoints add to a turn, and how quickly changes are listed.

use std::{
    path::Path,
    process::Command,
    sync::Arc,
    time::{Duration, Instant},
};

use regy::{
    domain::{chat::call::ToolCall, protocol::review::ReviewScope},
    infrastructure::{
        config::{Config, Variables},
        folders::Folders,
    },
    operational::review::{Limits, Recorder, Review},
};
use serde_json::json;

use crate::{
    report::{Goal, Samples, compare},
    rig::rest,
    size,
    support::{
        Daemon, Home,
        chat::{ChatView, bash, scripted},
    },
};

const FILES_IN_A_FOLDER: usize = 20;
const REVIEWED_FILES: usize = 500;
/// Long enough for two calls not to share a checkpoint.
const PAUSE: Duration = Duration::from_millis(100);

pub async fn run() {
    for files in size(vec![1_000, 50_000], vec![500]) {
        let home = Home::without_model();
        (0..files).for_each(|number| write_source(&home, number, "first"));
        home.write("project/.gitignore", "target/\nnode_modules/\n*.log\n.env\n");
        git(&home.workspace, &["init", "--quiet"]);
        git(&home.workspace, &["add", "."]);
        git(
            &home.workspace,
            &[
                "-c",
                "user.name=B",
                "-c",
                "user.email=b@example.test",
                "-c",
                "gc.auto=0",
                "commit",
                "-qm",
                ".",
            ],
        );
        checkpoints(&home, files).await;
        turns(&home.workspace, files).await;
    }
}

fn write_source(home: &Home, number: usize, version: &str) {
    let line =
        |line| format!("export const value_{number}_{line} = compute(\"{version}\", {});\n", line * number);
    let folder = number / FILES_IN_A_FOLDER;
    home.write(
        format!("project/src/{}/{folder}/{number}.ts", folder % 50),
        (0..50).map(line).collect::<String>(),
    );
}

fn git(folder: &Path, arguments: &[&str]) -> Duration {
    let start = Instant::now();
    assert!(Command::new("git").args(arguments).current_dir(folder).output().unwrap().status.success());
    start.elapsed()
}

/// In this process, since Pi's own jitter is larger than a checkpoint of a small workspace.
async fn checkpoints(home: &Home, files: usize) {
    let variables: Variables = home.variables().clone().into_iter().collect();
    let settings = Config::load(&variables, None).unwrap().settings;
    let review = Review::new(&settings, Arc::new(Folders::new(&settings)), Limits::default());
    let recorder = Recorder::new(review.clone(), "chat", &home.workspace);
    let call = ToolCall { id: "call".into(), parent_id: None, tool: "bash".into(), input: json!({}) };
    let [mut ours, mut status] = [(); 2].map(|()| Samples::default());
    let start = Instant::now();
    recorder.before(&call, true).await;
    let first = start.elapsed().as_secs_f64() * 1000.0;
    recorder.after(&call.id).await;
    for round in 0..size(7, 1) {
        tokio::time::sleep(PAUSE).await;
        recorder.before(&call, true).await;
        write_source(home, 0, &round.to_string());
        let start = Instant::now();
        recorder.after(&call.id).await;
        ours.add(start.elapsed());
        status.add(git(&home.workspace, &["status", "--porcelain"]));
    }
    let baseline = ("`git status`", status.median());
    compare(&format!("The first checkpoint, {files} files"), "ms", first, baseline, Goal::None);
    compare(&format!("A later checkpoint, {files} files"), "ms", ours.median(), baseline, Goal::Ratio(1.5));

    recorder.before(&call, true).await;
    (0..REVIEWED_FILES).for_each(|number| write_source(home, number, "second"));
    drop(recorder);
    let [mut ours, mut numstat] = [(); 2].map(|()| Samples::default());
    for _ in 0..size(7, 1) {
        let (scope, start) = (ReviewScope::Chat { chat_id: "chat".into() }, Instant::now());
        let listed = review.changes(home.workspace.to_str().unwrap(), scope).await.unwrap();
        ours.add(start.elapsed());
        assert_eq!(listed.files.len(), REVIEWED_FILES);
        numstat.add(git(&home.workspace, &["diff", "--numstat"]));
    }
    let work = format!("List 50,000 changed lines in 500 of {files} files");
    compare(&work, "ms", ours.median(), ("`git diff --numstat`", numstat.median()), Goal::None);
}

async fn turns(workspace: &Path, files: usize) {
    let on = Daemon::start().await;
    let off = Daemon::start_in(Home::new().env("PC_AGENT_CHECKPOINTS", "off")).await;
    let workspace = workspace.to_str().unwrap();
    let mut chats =
        [ChatView::create(&on.local(), workspace).await, ChatView::create(&off.local(), workspace).await];
    let tool = |name, args| json!({ "tools": [{ "name": name, "args": args }] });
    for (work, answer, goal) in [
        ("A turn of one word", json!({ "text": "hello" }), Goal::Within(5.0)),
        ("A turn that reads", tool("read", json!({ "path": ".gitignore" })), Goal::Within(5.0)),
        ("A turn that writes a file", tool("write", json!({ "path": "note", "content": "1" })), Goal::None),
        ("A turn that runs a command", bash("date +%N > note"), Goal::None),
    ] {
        let mut samples = [(); 2].map(|()| Samples::default());
        for round in 0..=size(7, 1) {
            for (chat, samples) in chats.iter_mut().zip(&mut samples) {
                let start = Instant::now();
                chat.turn(&scripted("go", json!([answer]))).await;
                // The first round starts Pi, or takes the first checkpoint.
                if round > 0 {
                    samples.add(start.elapsed());
                }
            }
            if round == 0 {
                // Meanwhile each daemon parks its next Pi.
                rest().await;
            }
        }
        let baseline = ("checkpoints off", samples[1].median());
        compare(&format!("{work}, {files} files"), "ms", samples[0].median(), baseline, goal);
    }
}
