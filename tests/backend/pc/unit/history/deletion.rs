//! Deleting, and getting it back.

use std::{fs, path::PathBuf};

use regy::{domain::error::Code, infrastructure::private_files};
use serde_json::json;

use super::scene::*;

fn stored_files(scene: &Scene) -> usize {
    fs::read_dir(scene.settings.data_dir.join("deleted-chats")).unwrap().count()
}

#[tokio::test]
async fn a_deleted_chat_comes_back_as_it_was_even_after_a_restart() {
    let scene = Scene::new();
    let session = scene.session("a").prompt("Precious").name("Kept");
    let file = scene.save(&session);
    set_age(&file, 5000);
    let history = scene.start();
    let before = history.whole_summary("a").await.unwrap();

    let deleted = history.delete("a").await.unwrap().unwrap();
    assert_eq!((deleted.title.as_str(), deleted.expires_at - deleted.deleted_at), ("Kept", 30 * 86_400_000));
    assert_eq!(history.delete("a").await.unwrap().unwrap(), deleted);
    assert!(!file.exists());
    assert_eq!(history.summary("a").await, None);
    assert_eq!(results(&history, "precious").await, []);

    history.stop().await;
    fs::remove_dir_all(&scene.sessions).unwrap();
    let history = scene.start();
    assert_eq!(history.deleted().await.unwrap(), std::slice::from_ref(&deleted));
    assert_eq!(history.restore(deleted.deletion_id.clone()).await.unwrap().chat_id, "a");
    assert_eq!(history.whole_summary("a").await.unwrap(), before);
    assert_eq!(fs::read_to_string(file).unwrap(), session.text());
    assert_eq!(stored_files(&scene), 0);
    assert_eq!(history.restore(deleted.deletion_id).await.unwrap_err().code, Code::ConversationNotFound);
}

#[tokio::test]
async fn restoring_never_overwrites() {
    let scene = Scene::new();
    let file = scene.save(&scene.session("a").prompt("Precious"));
    let history = scene.start();
    let deleted = history.delete("a").await.unwrap().unwrap();
    write(&file, "what a Pi in a terminal wrote afterwards\n");
    assert_eq!(history.restore(deleted.deletion_id).await.unwrap().title, "Precious");
    assert_eq!(fs::read_to_string(&file).unwrap(), "what a Pi in a terminal wrote afterwards\n");
    assert_ne!(history.locate("a").await.unwrap(), file);
}

#[tokio::test]
async fn a_chat_that_cannot_be_kept_is_not_deleted() {
    let scene = Scene::new();
    let file = scene.save(&scene.session("a").prompt("Precious"));
    write(&scene.settings.data_dir.join("deleted-chats"), "in the way");
    assert_eq!(scene.start().delete("a").await.unwrap_err().code, Code::HistoryWriteFailed);
    assert!(file.exists());
}

#[tokio::test]
async fn erasing_leaves_nothing_and_an_id_is_never_a_path() {
    let scene = Scene::new();
    scene.save(&scene.session("a").prompt("Secret"));
    let history = scene.start();
    let deleted = history.delete("a").await.unwrap().unwrap();
    let as_path = format!("../deleted-chats/{}", deleted.deletion_id);
    assert_eq!(history.erase(as_path).await.unwrap_err().code, Code::ConversationNotFound);
    history.erase(deleted.deletion_id).await.unwrap();
    assert_eq!(stored_files(&scene), 0);
}

#[tokio::test]
async fn only_records_of_our_version_past_thirty_days_are_swept() {
    let scene = Scene::new();
    let folder = scene.settings.data_dir.join("deleted-chats");
    private_files::create_dir(&folder).unwrap();
    let store = |version: u32, days: i64| -> PathBuf {
        let deleted_at = jiff::Timestamp::now().as_millisecond() - days * 86_400_000;
        let record = json!({"version": version, "chatId": format!("{days}-days"), "workspace": scene.project,
            "title": "Old", "file": scene.sessions.join("a.jsonl"), "deletedAt": deleted_at});
        let base = folder.join(uuid::Uuid::new_v4().to_string());
        private_files::write(&base.with_extension("json"), record.to_string().as_bytes()).unwrap();
        write(&base.with_extension("jsonl"), scene.session("a").text())
    };
    let (young, old, foreign) = (store(1, 29), store(1, 31), store(2, 40));
    let history = scene.start();
    becomes(async || old.exists(), false).await;
    let listed = history.deleted().await.unwrap();
    assert_eq!(listed.iter().map(|chat| &chat.chat_id).collect::<Vec<_>>(), ["29-days"]);
    assert!(young.exists() && foreign.exists());
}

#[tokio::test]
async fn a_session_folder_that_contains_the_data_folder_lists_no_deleted_chat() {
    let mut scene = Scene::new();
    scene.settings.pi.session_dir = Some(scene.home.clone());
    scene.save(&scene.session("a").prompt("One"));
    let history = scene.start();
    history.delete("a").await.unwrap();
    history.stop().await;
    assert_eq!(chats(&scene.start()).await, []);
}
