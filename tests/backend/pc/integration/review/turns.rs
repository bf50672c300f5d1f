use serde_json::{Value, json};

use super::sh;
use crate::support::{
    Daemon, Home,
    chat::{ChatView, bash, scripted},
    eventually,
};

fn edit(path: &str, old: &str, new: &str) -> Value {
    json!({ "tools": [{ "name": "edit", "args": { "path": path, "edits": [{ "oldText": old, "newText": new }] } }] })
}

async fn new_chat(daemon: &Daemon) -> ChatView {
    ChatView::create(&daemon.local(), daemon.workspace()).await
}

async fn printed(home: &Home, arguments: &[&str]) -> String {
    let output = home.run(arguments).await;
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
async fn undoing_the_first_turn_keeps_the_other_chats_and_the_users_work() {
    let mut daemon = Daemon::start().await;
    sh(&daemon.home, "printf 'one\\ntwo\\nthree\\n' > a; echo old > b");
    let (mut first, mut second) = tokio::join!(new_chat(&daemon), new_chat(&daemon));
    first.turn(&scripted("Shout", json!([edit("a", "one", "ONE")]))).await;
    second.turn(&scripted("Renew", json!([bash("echo new > b")]))).await;
    sh(&daemon.home, "echo mine > c; printf 'ONE\\ntwo\\nmine\\n' > a");

    let blamed = daemon.home.run_json(&["blame", "a:1"]).await;
    assert_eq!((&blamed["step"]["step"], &blamed["step"]["chat_id"]), (&json!(1), &json!(first.id)));
    assert!(printed(&daemon.home, &["blame", "a:3"]).await.contains("Outside Pi"));
    assert!(printed(&daemon.home, &["show", "1"]).await.contains("-one\n+ONE\n two"));
    let unasked = daemon.home.run(&["undo", "1"]).await;
    assert!(String::from_utf8_lossy(&unasked.stderr).contains("add `--yes`") && !unasked.status.success());

    daemon.home.run_json(&["undo", "1", "--yes", "--rewind"]).await;
    assert_eq!(sh(&daemon.home, "cat a b c"), "one\ntwo\nmine\nnew\nmine\n");
    first.until(|chat| chat.rows.is_empty()).await;

    daemon.stop().await;
    assert_eq!(daemon.home.run_json(&["undo", "--yes"]).await["files"], json!(["b"]));
    assert_eq!(sh(&daemon.home, "cat b"), "old\n");
    assert!(printed(&daemon.home, &["log"]).await.lines().last().unwrap().ends_with("(undone by 4)"));
}

#[tokio::test]
async fn a_stopped_command_keeps_its_changes_in_its_turn() {
    let daemon = Daemon::start().await;
    let mut chat = new_chat(&daemon).await;
    let watch = json!({ "type": "review.watch", "workspace": daemon.workspace(), "chatId": chat.id });
    let mut progress = daemon.local().open(watch).await;
    chat.send(&scripted("Go", json!([bash("echo 1 > a; echo begun; sleep 300")])), "queue").await;
    chat.until(|chat| chat.has_text("begun")).await;
    chat.ask("abort", json!({})).await;
    let step = progress.until(|it| it["steps"][0].is_object()).await["steps"][0].take();
    assert_eq!(
        (&step["rowId"], &step["summary"]["files"][0]["path"]),
        (&json!(chat.rows[0].id), &json!("a"))
    );
}

#[tokio::test]
async fn a_crash_halfway_through_an_undo_loses_nothing() {
    const FILES: usize = 600;
    let mut daemon = Daemon::start().await;
    let fill = |word: &str| format!("for n in $(seq 1000 {}); do echo {word} > f$n; done", 999 + FILES);
    sh(&daemon.home, &fill("old"));
    new_chat(&daemon).await.turn(&scripted("Go", json!([bash(&fill("new"))]))).await;
    let mut undo =
        daemon.home.command(&["undo", "--yes"]).stderr(std::process::Stdio::null()).spawn().unwrap();
    let (first, started) = (daemon.home.workspace.join("f1000"), std::time::Instant::now());
    while std::fs::read(&first).unwrap() != b"old\n" {
        assert!(started.elapsed() < crate::support::DEADLINE);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    daemon.kill().await;
    undo.wait().unwrap();
    let count = |word: &str| sh(&daemon.home, "cat f*").matches(word).count();
    assert_eq!(count("old\n") + count("new\n"), FILES);

    let cut = daemon.home.run_json(&["log", "-n", "1"]).await;
    assert_eq!((&cut["cut"], &cut["file_count"]), (&json!(count("new") > 0), &json!(count("old"))));
    daemon.home.run_json(&["undo", "2", "--yes"]).await;
    assert_eq!(count("new"), FILES);
    daemon.home.run_json(&["undo", "--yes"]).await;
    assert_eq!((count("old"), sh(&daemon.home, "ls -A").lines().count()), (FILES, FILES));
}

#[tokio::test]
async fn re_gent_gets_its_four_events_and_its_failure_disturbs_no_turn() {
    let home = Home::new();
    home.script("../bin/rgt", "test $1 = pi-hook && { cat; echo; } >> $HOME/events; exit 1");
    sh(&home, "mkdir .regent; echo hello > a; : > $HOME/events");
    let daemon = Daemon::start_in(home).await;
    let mut chat = new_chat(&daemon).await;
    let read = json!({ "tools": [{ "name": "read", "args": { "path": "a" } }] });
    chat.turn(&scripted("Look", json!([read, { "text": "Seen." }]))).await;
    let events = || sh(&daemon.home, "cat $HOME/events");
    eventually("the last event", async || events().matches('\n').count() == 4).await;
    let events: Vec<Value> = events().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let names: Vec<_> = events.iter().map(|it| it["hook_event_name"].as_str().unwrap()).collect();
    assert_eq!(names, ["SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"]);
    assert!(events.iter().all(|it| it["session_id"] == chat.id && it["cwd"] == daemon.workspace()));
    assert!(events[1..].iter().all(|it| it["turn_id"] == chat.rows[0].id));
    assert_eq!(events[2]["tool_input"], json!({ "path": "a" }));
    assert_eq!(events[2]["tool_response"]["content"][0]["text"], "hello\n");
    assert_eq!(events[3]["last_assistant_message"], "Seen.");
    assert!(chat.state.notifications.is_empty());

    daemon.home.write(".pi/agent/extensions/regent-pi-extension/index.js", "export default () => {};");
    new_chat(&daemon).await.turn("again").await;
    assert_eq!(sh(&daemon.home, "wc -l < $HOME/events").trim(), "4");
}
