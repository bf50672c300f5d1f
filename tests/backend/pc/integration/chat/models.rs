//! Listing and choosing models.

use regy::domain::protocol::{chat::QueueStatus, model::Level, transcript::RowKind};
use serde_json::json;

use super::{new_chat, new_chat_in};
use crate::support::{Daemon, Home, chat::ChatView};

fn last_model(chat: &ChatView) -> &str {
    let RowKind::Step { model, .. } = &chat.rows.last().unwrap().kind else { panic!("{:?}", chat.story()) };
    model
}

#[tokio::test]
async fn the_list_has_sizes_and_prices_and_follows_pis_files() {
    let daemon = Daemon::start().await;
    let listed = daemon.local().ask(json!({ "type": "models.list" })).await;
    assert_eq!(listed["defaultModel"], json!({ "provider": "scripted", "id": "plain" }));
    let model = |id: &str| listed["models"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
    assert_eq!(model("thinker")["thinkingLevels"], json!(["off", "minimal", "low", "medium", "high"]));
    assert_eq!(
        (&model("tiny")["contextWindow"], &model("tiny")["outputPrice"]),
        (&json!(32_000), &json!(15.0))
    );

    std::fs::remove_file(daemon.home.agent_dir().join("models.json")).unwrap();
    let listed = daemon.local().ask(json!({ "type": "models.list" })).await;
    assert_eq!((&listed["models"], &listed["defaultModel"]), (&json!([]), &json!(null)));
}

#[tokio::test]
async fn a_choice_holds_across_sleep_and_leaves_pis_settings_alone() {
    let (daemon, mut chat) = new_chat().await;
    let settings = || std::fs::read(daemon.home.agent_dir().join("settings.json")).unwrap();
    let before = settings();
    let create = json!({ "workspace": daemon.workspace(), "model": { "provider": "scripted", "id": "thinker" }, "thinkingLevel": "high" });
    chat.ask("prompt", json!({ "requestId": "r", "text": "hi", "create": create })).await;
    chat.until(|chat| chat.has_prompt("r") && chat.is_idle()).await;
    assert_eq!((last_model(&chat), chat.state.thinking_level), ("thinker", Level::High));

    chat.ask("thinking.set", json!({ "level": "low" })).await;
    chat.ask("close", json!({})).await;
    chat.turn("again").await;
    assert_eq!((last_model(&chat), chat.state.thinking_level), ("thinker", Level::Low));
    chat.ask("model.set", json!({ "model": { "provider": "scripted", "id": "plain" } })).await;
    chat.turn("once more").await;
    assert_eq!((last_model(&chat), settings()), ("plain", before));
}

#[tokio::test]
async fn a_prompt_for_an_unknown_model_goes_to_no_other() {
    let (daemon, mut chat) = new_chat().await;
    let unknown = json!({ "provider": "scripted", "id": "gone" });
    chat.client.refused(chat.request("model.set", json!({ "model": unknown })), "INVALID_MESSAGE").await;
    let create = json!({ "workspace": daemon.workspace(), "model": unknown });
    chat.ask("prompt", json!({ "requestId": "r", "text": "hi", "create": create })).await;
    chat.until(|chat| chat.queue() == [("hi", QueueStatus::Unsent)]).await;
    assert!(chat.rows.is_empty() && chat.state.queue[0].reason.as_ref().unwrap().contains("gone"));
}

#[tokio::test]
async fn with_no_model_the_prompt_comes_back_with_the_reason() {
    let (_daemon, mut chat) = new_chat_in(Home::without_model()).await;
    chat.send("hi", "queue").await;
    chat.until(|chat| chat.queue() == [("hi", QueueStatus::Unsent)]).await;
    assert!(chat.state.model.is_none() && chat.state.queue[0].reason.as_ref().unwrap().contains("API key"));
}
