//! Prompts arrive once: steered, queued, repeated, taken back or stopped.

use regy::domain::protocol::{
    chat::{Attention, QueueStatus::*},
    transcript::ToolStatus,
};
use serde_json::json;

use super::{new_chat, new_chat_in};
use crate::support::{
    Daemon, Home,
    chat::{ChatView, bash, new_id, scripted},
};

/// A chat whose tool runs until `release` is called.
async fn busy_chat() -> (Daemon, ChatView) {
    busy_chat_in(Home::new()).await
}

async fn busy_chat_in(home: Home) -> (Daemon, ChatView) {
    let (daemon, mut chat) = new_chat_in(home).await;
    chat.send(
        &scripted("Wait", json!([bash("until [ -e go ]; do sleep 0.05; done; echo finished")])),
        "queue",
    )
    .await;
    chat.until(|chat| chat.tools().iter().any(|(_, tool)| tool.status == ToolStatus::Running)).await;
    (daemon, chat)
}

/// Each request waits for a round trip to Pi, as each step of the handover does.
async fn until_pi_has_the_steer(chat: &ChatView) {
    for _ in 0..3 {
        chat.ask("commands.list", json!({})).await;
    }
}

fn release(daemon: &Daemon) {
    daemon.home.write("project/go", "");
}

#[tokio::test]
async fn a_repeated_request_is_one_prompt_and_repeated_words_are_two() {
    let mut daemon = Daemon::start().await;
    let (client, id) = (daemon.local(), new_id());
    let create = json!({ "workspace": daemon.workspace() });
    let prompt =
        json!({ "type": "chat.prompt", "chatId": id, "requestId": "r1", "text": "same", "create": create });
    tokio::join!(client.ask(prompt.clone()), client.ask(prompt.clone()));
    let mut chat = ChatView::open(&client, &id).await;
    chat.until(|chat| chat.has_prompt("r1") && chat.is_idle()).await;

    daemon.restart().await;
    client.ask(prompt).await;
    chat.resume(&client).await;
    chat.turn("same").await;
    assert_eq!(chat.story(), ["> same", "echo: same", "[Done]", "> same", "echo: same", "[Done]"]);
}

#[tokio::test]
async fn steering_joins_the_turn_and_the_queue_follows_it() {
    let (daemon, mut chat) = busy_chat().await;
    chat.send("later", "queue").await;
    let now = scripted("now", json!([{ "wait": 1000, "text": "echo: now" }]));
    chat.send(&now, "steer").await;
    chat.send("and this", "steer").await;
    chat.until(|chat| chat.queue() == [("later", Queued), (now.as_str(), Steering), ("and this", Steering)])
        .await;
    until_pi_has_the_steer(&chat).await;
    release(&daemon);
    chat.until(|chat| chat.has_text("echo: later") && chat.is_idle()).await;
    let expected = "> Wait|bash Succeeded|[Tools]|steer now|echo: now|[Done]|steer and this|echo: and this|[Done]|> later|echo: later|[Done]";
    assert_eq!(chat.story().join("|"), expected);
    assert_eq!(chat.queue(), []);

    chat.send("while idle", "steer").await;
    chat.until(|chat| chat.has_text("echo: while idle")).await;
}

#[tokio::test]
async fn waiting_prompts_can_be_taken_back() {
    let (daemon, mut chat) = busy_chat().await;
    let steer = chat.send("no", "steer").await;
    let queued = chat.send(&"long ".repeat(1000), "queue").await;
    let kept = chat.send("yes", "queue").await;
    assert_eq!(chat.ask("queue.get", json!({ "requestId": queued })).await["text"], "long ".repeat(1000));
    for id in [&steer, &queued, &queued] {
        chat.ask("queue.remove", json!({ "requestId": id })).await;
    }
    release(&daemon);
    chat.until(|chat| chat.has_prompt(&kept) && chat.is_idle()).await;
    assert_eq!(chat.story()[3..], ["done", "[Done]", "> yes", "echo: yes", "[Done]"]);
    chat.client.refused(chat.request("queue.remove", json!({ "requestId": kept })), "PROMPT_DELIVERED").await;
}

#[tokio::test]
async fn a_steer_that_pi_has_picked_up_is_not_reported_as_removed() {
    let home = Home::new();
    let pause =
        r#"export default pi => pi.on("turn_start", (e, c) => e.turnIndex == 1 && c.ui.confirm("On?", ""))"#;
    home.write(".pi/agent/extensions/pause.js", pause);
    let (daemon, mut chat) = busy_chat_in(home).await;
    let steer = chat.send("now", "steer").await;
    until_pi_has_the_steer(&chat).await;
    release(&daemon);
    chat.until(|chat| !chat.state.questions.is_empty()).await;
    chat.client
        .refused(chat.request("queue.remove", json!({ "requestId": steer })), "PROMPT_DELIVERED")
        .await;
    let taken_after = regy::infrastructure::clock::epoch_ms();
    chat.ask("answer", json!({ "questionId": chat.state.questions[0].id, "answer": { "confirmed": true } }))
        .await;
    chat.until(ChatView::is_idle).await;
    assert_eq!(chat.story()[3..], ["steer now", "echo: now", "[Done]"]);
    assert!(chat.rows.iter().find(|row| row.text == "now").unwrap().at >= taken_after);
}

#[tokio::test]
async fn stop_hands_waiting_prompts_back() {
    let (_daemon, mut chat) = busy_chat().await;
    chat.send("now", "steer").await;
    chat.send("later", "queue").await;
    chat.ask("abort", json!({})).await;
    chat.until(|chat| chat.is_idle()).await;
    assert_eq!(chat.queue(), [("now", Unsent), ("later", Unsent)]);
    assert_eq!((chat.state.attention, chat.state.awake), (Attention::Idle, true));
    chat.turn("next").await;
    let expected = ["> Wait", "bash Interrupted", "[Tools]", "[Stopped]", "> next", "echo: next", "[Done]"];
    assert_eq!(chat.story(), expected);
}

#[tokio::test]
async fn stop_reaches_a_prompt_that_is_still_in_an_input_hook() {
    let home = Home::new();
    let hook = r#"export default pi => pi.on("input", async (e, c) => void (e.text.startsWith("now") && await c.ui.confirm("On?", "")))"#;
    home.write(".pi/agent/extensions/hook.js", hook);
    let (_daemon, mut chat) = busy_chat_in(home).await;
    chat.send("now", "steer").await;
    chat.until(|chat| !chat.state.questions.is_empty()).await;
    chat.ask("abort", json!({})).await;
    chat.until(ChatView::is_idle).await;
    assert_eq!((chat.queue(), chat.state.awake), (vec![("now", Unsent)], true));
    assert_eq!(chat.story(), ["> Wait", "bash Interrupted", "[Tools]", "[Stopped]"]);

    let id = chat.send(&scripted("now", json!([{ "wait": 600_000 }])), "queue").await;
    chat.until(|chat| !chat.state.questions.is_empty()).await;
    chat.ask("abort", json!({})).await;
    chat.until(ChatView::is_idle).await;
    assert_ne!(chat.has_prompt(&id), chat.queue().len() == 2, "it must be stored or unsent");
}

#[tokio::test]
async fn stop_ends_a_silent_model_and_keeps_a_half_answer() {
    let (_daemon, mut chat) = new_chat().await;
    let id = chat.send(&scripted("Silence", json!([{ "wait": 600_000 }])), "queue").await;
    chat.until(|chat| chat.has_prompt(&id)).await;
    chat.ask("abort", json!({})).await;
    chat.until(ChatView::is_idle).await;
    assert_eq!(chat.story(), ["> Silence", "[Stopped]"]);

    chat.send(&scripted("Count", json!([{ "words": 9000, "rate": 50 }])), "queue").await;
    chat.until(|chat| chat.has_text("w3 ")).await;
    chat.ask("abort", json!({})).await;
    chat.until(ChatView::is_idle).await;
    assert!(chat.has_text("w3 ") && chat.story().last().unwrap() == "[Stopped]");
    chat.assert_equals_a_fresh_view().await;
}

#[tokio::test]
async fn stop_at_any_moment_leaves_a_prompt_stored_or_unsent() {
    let (_daemon, mut chat) = new_chat().await;
    for pause in 0..25 {
        let id = chat.send(&scripted("Go", json!([{ "wait": 600_000 }])), "queue").await;
        tokio::time::sleep(std::time::Duration::from_millis(pause * 2)).await;
        chat.ask("abort", json!({})).await;
        let is_unsent =
            |chat: &ChatView| chat.state.queue.iter().any(|it| it.request_id == id && it.status == Unsent);
        chat.until(|chat| chat.is_idle() && (chat.has_prompt(&id) || is_unsent(chat))).await;
        assert_ne!(chat.has_prompt(&id), is_unsent(&chat));
    }
    chat.assert_equals_a_fresh_view().await;
}

#[tokio::test]
async fn a_full_queue_refuses_one_more() {
    let (_daemon, chat) = busy_chat().await;
    for _ in 0..50 {
        chat.send("more", "queue").await;
    }
    chat.client
        .refused(chat.request("prompt", json!({ "requestId": "r", "text": "x" })), "LIMIT_EXCEEDED")
        .await;
}
