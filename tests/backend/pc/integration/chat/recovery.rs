//! After a restart, chats are where they were.

use regy::domain::protocol::chat::{Attention, QueueStatus};
use serde_json::json;

use super::new_chat;
use crate::support::chat::{ChatView, scripted};

async fn a_cut_turn_keeps_its_words(kill: bool) {
    let (mut daemon, mut chat) = new_chat().await;
    chat.send(&scripted("Count", json!([{ "words": 900_000, "rate": 3000 }])), "queue").await;
    chat.send("afterwards", "queue").await;
    chat.until(|chat| chat.has_text("w20 ")).await;
    if kill {
        daemon.kill().await;
    }
    daemon.restart().await;

    let mut inbox = daemon.local().open(json!({ "type": "inbox.watch" })).await;
    inbox.until(|message| message.to_string().contains(r#""attention":"failed""#)).await;
    chat.resume(&daemon.local()).await;
    assert!(chat.has_text("w20 ") && !chat.state.awake, "{:?}", chat.story());
    assert_eq!(chat.story()[2..], ["[Stopped]", "(Cut)"]);
    assert_eq!(chat.queue(), [("afterwards", QueueStatus::Unsent)]);
    chat.turn("go on").await;
    assert_eq!(chat.story()[3..], ["(Cut)", "> go on", "echo: go on", "[Done]"]);
}

#[tokio::test]
async fn a_stopped_daemon_keeps_every_word() {
    a_cut_turn_keeps_its_words(false).await;
}

#[tokio::test]
async fn a_killed_daemon_keeps_every_word() {
    a_cut_turn_keeps_its_words(true).await;
}

#[tokio::test]
async fn an_acknowledged_prompt_is_stored_once_or_handed_back() {
    let (mut daemon, mut chat) = new_chat().await;
    chat.turn("first").await;
    for (round, pause) in [0, 1, 3, 8, 20, 60].into_iter().enumerate() {
        chat.ask("commands.list", json!({})).await;
        let text = format!("prompt number {round}");
        let id = chat.send(&text, "queue").await;
        tokio::time::sleep(std::time::Duration::from_millis(pause)).await;
        daemon.kill().await;
        daemon.restart().await;
        chat.resume(&daemon.local()).await;
        let stored = chat.story().iter().filter(|row| **row == format!("> {text}")).count();
        let unsent =
            chat.state.queue.iter().filter(|it| it.request_id == id && it.status == QueueStatus::Unsent);
        assert_eq!(stored + unsent.count(), 1, "{:?} {:?}", chat.story(), chat.queue());
    }
}

#[tokio::test]
async fn a_finished_turn_stays_unread_and_named() {
    let (mut daemon, mut chat) = new_chat().await;
    chat.turn("hi").await;
    chat.ask("rename", json!({ "name": " Greetings " })).await;
    chat.until(|chat| chat.state.title == "Greetings").await;
    daemon.restart().await;
    let after = ChatView::open(&daemon.local(), &chat.id).await;
    assert_eq!((after.state.attention, after.state.title.as_str()), (Attention::Done, "Greetings"));
    assert_eq!((after.rows, after.state.cost), (chat.rows, chat.state.cost));
}

#[tokio::test]
async fn a_prompt_that_cannot_be_stored_is_refused_and_not_run() {
    let (daemon, mut chat) = new_chat().await;
    let folder = daemon.home.data_dir().join("chats");
    std::fs::remove_dir(&folder).unwrap();
    std::fs::write(&folder, "in the way").unwrap();
    let prompt = chat.request("prompt", json!({ "requestId": "r", "text": "hi" }));
    chat.client.refused(prompt.clone(), "STORAGE_FAILED").await;
    std::fs::remove_file(&folder).unwrap();
    chat.client.ask(prompt).await;
    chat.until(|chat| chat.has_prompt("r") && chat.is_idle()).await;
    assert_eq!(chat.story(), ["> hi", "echo: hi", "[Done]"]);
}
