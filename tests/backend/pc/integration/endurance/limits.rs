//! The limits of chats, terminals and the link, each at its value and one past it.
//! The others are tested with their subjects, or in the unit tests' `limits.rs`.

use std::{fs, pin::pin, time::Duration};

use futures_util::{FutureExt, future::join_all};
use regy::{domain::protocol::chat::QueueStatus, infrastructure::private_files};
use serde_json::{Value, json};
use tokio::{task::unconstrained, time::timeout};

use crate::support::{
    Client, Daemon, Device, Home,
    chat::{ChatView, bash, new_id, scripted},
    eventually,
    in_process::InProcess,
};

/// `limit + 1` is refused by a message that names the limit, and then `limit` is taken.
async fn assert_limit(client: &Client, limit: usize, request: impl Fn(usize) -> Value) {
    let refusal = client.call(request(limit + 1)).await;
    let said = format!("{} {}", refusal["message"], refusal["hint"]).replace(',', "");
    let forms = [limit.to_string(), format!("{} KiB", limit >> 10), format!("{} MiB", limit >> 20)];
    assert!(forms.iter().any(|form| said.contains(form)), "one past {limit} got {refusal}");
    client.ask(request(limit)).await;
}

#[tokio::test]
async fn a_chat_takes_each_limit_and_refuses_one_more() {
    let daemon = Daemon::start().await;
    let client = daemon.local();
    let mut chat = ChatView::create(&client, daemon.workspace()).await;
    chat.turn("first").await;
    assert_limit(&client, 1024, |n| chat.request("rename", json!({ "name": "n".repeat(n) }))).await;

    chat.send(&scripted("Go", json!([bash("touch ../outside"), { "wait": 600_000 }])), "queue").await;
    chat.until(|chat| !chat.state.questions.is_empty()).await;
    let prompt = |text: String, images: usize| {
        let images = vec![json!({ "mimeType": "image/png", "data": "AA==" }); images];
        chat.request("prompt", json!({ "requestId": new_id(), "text": text, "images": images }))
    };
    assert_limit(&client, 1 << 20, |n| prompt("x".repeat(n), 0)).await;
    assert_limit(&client, 10, |n| prompt("x".into(), n)).await;
    assert_limit(&client, 8 << 10, |n| {
        let answer = json!({ "approval": { "choice": "deny", "reason": "r".repeat(n) } });
        chat.request("answer", json!({ "questionId": chat.state.questions[0].id, "answer": answer }))
    })
    .await;
    assert_limit(&client, 1000, |n| json!({ "type": "history.search", "query": "q".repeat(n) })).await;
}

#[tokio::test]
async fn a_terminal_takes_each_limit_and_refuses_one_more() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let client = daemon.local();
    client.ask(json!({ "type": "terminal.create", "terminalId": "t", "command": ["cat"] })).await;
    let resize = |cols, rows| json!({ "type": "terminal.resize", "terminalId": "t", "size": { "cols": cols, "rows": rows } });
    assert_limit(&client, 1000, |n| resize(n, 24)).await;
    assert_limit(&client, 500, |n| resize(80, n)).await;
    assert_limit(
        &client,
        80,
        |n| json!({ "type": "terminal.rename", "terminalId": "t", "name": "語".repeat(n) }),
    )
    .await;
    assert_limit(
        &client,
        64 << 10,
        |n| json!({ "type": "terminal.create", "command": ["true", "x".repeat(n - "true\0\0".len())] }),
    )
    .await;
    assert_limit(
        &client,
        128,
        |n| json!({ "type": "terminal.create", "terminalId": "i".repeat(n), "command": ["true"] }),
    )
    .await;

    let follow = |n: usize| json!({ "type": "terminal.follow", "terminalId": "t", "followerId": n.to_string(), "received": 0 });
    for n in (0..1000).chain([0]) {
        client.open(follow(n)).await.until(|it| it["type"] == "terminal.following").await;
    }
    client.refused(follow(1000), "LIMIT_EXCEEDED").await;

    let recordings = daemon.home.data_dir().join("recordings");
    private_files::create_dir(&recordings).unwrap();
    (1..1000).for_each(|n| fs::write(recordings.join(format!("{n}.cast")), "").unwrap());
    let about = |request: &str| json!({ "type": request, "terminalId": "t" });
    client.ask(about("recording.start")).await;
    client.ask(about("recording.stop")).await;
    client.refused(about("recording.start"), "LIMIT_EXCEEDED").await;
}

#[tokio::test]
async fn a_follower_may_miss_4_mib_and_is_drawn_anew_after_one_byte_more() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let client = daemon.local();
    let follow = |received: u64| json!({ "type": "terminal.follow", "terminalId": "t", "followerId": "f", "received": received });
    let (mut start, printed) = (follow(0), (4 << 20) + 1);
    start["create"] = json!({ "command": ["head", "-c", printed.to_string(), "/dev/zero"] });
    client.open(start).await.rest().await;

    let (messages, missed) = client.open(follow(1)).await.rest().await;
    assert!(messages[0]["offset"] == 1 && missed == vec![0; 4 << 20], "{messages:?}");
    let (messages, drawing) = client.open(follow(0)).await.rest().await;
    assert!(messages[0]["offset"] == printed && drawing.starts_with(b"\x1bc"), "{messages:?}");
}

#[tokio::test]
async fn a_terminal_queues_4_mib_of_input_and_one_byte_more_waits() {
    let inner = InProcess::start(Home::without_model());
    let script = format!("stty raw -echo; touch ready; head -c {} | wc -c > count", (4 << 20) + 1);
    let new = json!({ "terminalId": "t", "command": ["sh", "-c", script], "cwd": inner.home.workspace });
    inner.services.terminals.create(serde_json::from_value(new).unwrap()).await.unwrap();
    let file = |name| std::fs::read_to_string(inner.home.workspace.join(name));
    eventually("raw mode", async || file("ready").is_ok()).await;

    // No other task runs until this one waits, so the kernel's own buffer takes none of it.
    let terminal = inner.services.terminals.get("t").unwrap();
    let at_once = |bytes| unconstrained(terminal.type_keys(vec![b'x'; bytes].into())).now_or_never();
    // A shorter write counts as 64 bytes.
    assert_eq!([(4 << 20) - 64, 65, 64, 1].map(at_once), [Some(Ok(())), None, Some(Ok(())), None]);
    terminal.type_keys("x".into()).await.unwrap();
    eventually("all of it", async || file("count").is_ok_and(|it| it.trim() == "4194305")).await;
    inner.services.shut_down().await;
}

#[tokio::test]
async fn a_new_terminal_forgets_all_but_eight_that_have_exited() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let client = daemon.local();
    for n in 0..10 {
        let create = json!({ "type": "terminal.create", "terminalId": n.to_string(), "command": ["true"], "attach": "plain" });
        client.open(create).await.rest().await;
    }
    let listed = client.ask(json!({ "type": "terminal.watch" })).await["terminals"].take();
    assert_eq!((listed.as_array().unwrap().len(), &listed[0]["terminalId"]), (9, &json!("1")));
}

#[tokio::test]
async fn a_device_takes_each_limit_and_refuses_or_holds_one_more() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let client = Device::pair(&daemon.link, &"語".repeat(80)).await.client;
    let ping = |pad: usize| json!({ "type": "host.ping", "pad": "x".repeat(pad) });
    assert_limit(&daemon.local(), 16 << 20, |n| ping(n - ping(0).to_string().len())).await;

    (0..51).for_each(|n| drop(daemon.home.write(format!("project/file-{n}"), "")));
    let find = json!({ "type": "workspace.find", "workspace": daemon.workspace(), "query": "file" });
    assert_eq!(client.ask(find).await["matches"].as_array().unwrap().len(), 50);

    let watch = async || {
        let mut call = client.open(json!({ "type": "terminal.watch" })).await;
        call.json().await;
        call
    };
    let open = join_all((0..224).map(|_| watch())).await;
    let mut up_to_257 = pin!(join_all((224..257).map(|_| watch())));
    assert!(timeout(Duration::from_secs(1), &mut up_to_257).await.is_err());
    drop(open);
    up_to_257.await;
}

#[tokio::test]
async fn the_sixty_fifth_chat_gets_its_prompt_back_and_goes_on_once_there_is_room() {
    // Sixty-four of Pi would take 8 GB, so those in the workspace `busy` never finish starting.
    let home = Home::new();
    let wrapper = home.script("pi-wrapper", r#"case $PWD in */busy) exec sleep 600;; esac; exec pi "$@""#);
    let busy = home.write("busy/file", "").with_file_name("");
    let home = home.env("PC_AGENT_PI_COMMAND", wrapper);
    let daemon = Daemon::start_in(home).await;
    let (client, ids) = (daemon.local(), std::array::from_fn::<_, 64, _>(|_| new_id()));
    for id in &ids {
        client.ask(json!({ "type": "chat.create", "chatId": id, "workspace": busy })).await;
    }
    let mut chat = ChatView::create(&client, daemon.workspace()).await;
    chat.send("one too many", "queue").await;
    chat.until(|chat| chat.queue() == [("one too many", QueueStatus::Unsent)]).await;
    assert!(chat.state.failure.as_ref().unwrap().contains("64 chats"));

    client.ask(json!({ "type": "chat.close", "chatId": ids[0] })).await;
    chat.send("room", "queue").await;
    chat.until(|chat| chat.has_text("echo: room")).await;
}
