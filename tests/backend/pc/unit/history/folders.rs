//! Where conversations are looked for, and which of them the policy hides.

use std::{fs, path::Path};

use super::scene::*;

#[tokio::test]
async fn every_folder_that_a_setting_names_is_read() {
    let mut scene = Scene::new();
    let home = scene.home.clone();
    scene.settings.pi.session_dir = Some(home.join("ours"));
    scene.settings.pi.own_session_dir = Some(home.join("variable"));
    scene.settings.pi.command.extend(["--session-dir".into(), "~/argument".into()]);
    write(&home.join(".pi/agent/settings.json"), "\u{feff}{\"sessionDir\": \"relative\"}\r\n");
    write(&scene.project.join(".pi/settings.json"), r#"{"sessionDir": ".pi/own"}"#);
    let folders = [
        ".pi/agent/sessions/--a--",
        "argument",
        "ours/deep/er",
        "project/.pi/own",
        "project/relative",
        "variable",
    ];
    for (index, folder) in folders.iter().enumerate() {
        scene.session(&format!("c{index}")).prompt(folder).save_in(&home.join(folder));
    }
    let history = scene.start();
    assert_eq!(titles(&history).await, folders);
    let all = history.all().await.unwrap();
    let relative = |id| &all.iter().find(|(chat, _)| chat.chat_id == id).unwrap().1;
    assert_eq!(relative("c0"), Path::new("--a--/2026-03-01T12-00-00-000Z_c0.jsonl"));
    assert_eq!(relative("c5"), Path::new("2026-03-01T12-00-00-000Z_c5.jsonl"));
}

#[tokio::test]
async fn a_session_folder_may_come_go_and_come_again() {
    let scene = Scene::new();
    fs::remove_dir_all(scene.home.join(".pi")).unwrap();
    let history = scene.start();
    for round in ["First", "Second"] {
        becomes(async || titles(&history).await, [""; 0]).await;
        scene.save(&scene.session("a").prompt(round));
        becomes(async || titles(&history).await, [round]).await;
        fs::remove_dir_all(&scene.sessions).unwrap();
    }
}

#[tokio::test]
async fn a_folder_that_pi_named_is_watched_and_outlasts_the_index() {
    let scene = Scene::new();
    let elsewhere = scene.home.join("elsewhere");
    let history = scene.start();
    let file = scene.session("a").prompt("One").save_in(&elsewhere);
    history.notice(&file);
    assert_eq!(history.locate("a").await, Some(file));
    scene.session("b").prompt("Two").save_in(&elsewhere);
    becomes(async || titles(&history).await, ["One", "Two"]).await;

    history.stop().await;
    fs::remove_dir_all(&scene.settings.cache_dir).unwrap();
    assert_eq!(titles(&scene.start()).await, ["One", "Two"]);
}

#[tokio::test]
async fn an_append_by_another_program_is_announced() {
    let scene = Scene::new();
    let session = scene.session("a").prompt("One");
    let file = scene.save(&session);
    let history = scene.start();
    chats(&history).await;
    let mut changes = history.changes();
    append(&file, &session.answer("Two").last_line());
    assert_eq!(tokio::time::timeout(DEADLINE, changes.recv()).await.unwrap().unwrap(), file);
}

#[tokio::test]
async fn a_denied_workspace_is_not_listed_searched_counted_or_restored() {
    let mut scene = Scene::new();
    let private = scene.home.join("private");
    fs::create_dir(&private).unwrap();
    std::os::unix::fs::symlink(&private, scene.project.join("link")).unwrap();
    let workspaces = [
        ("open", scene.project.clone()),
        ("vanished", scene.project.join("gone")),
        ("private", private.clone()),
        ("deleted", private.clone()),
        ("linked", scene.project.join("link")),
        ("linked-and-gone", scene.project.join("link/gone")),
        ("dotted", scene.project.join("gone/../../private")),
    ];
    for (minute, (id, workspace)) in (0..).zip(&workspaces) {
        scene.save(&Session::new(id, workspace).at(NOON + minute * 60_000).prompt(id).answer("needle"));
    }
    // The index is first filled under a wider policy.
    let history = scene.start();
    assert_eq!(results(&history, "needle").await.len(), 6);
    let deleted = history.delete("deleted").await.unwrap().unwrap();
    history.stop().await;

    scene.settings.allowed_workdirs = vec![scene.project.clone()];
    let history = scene.start();
    for id in ["private", "linked", "linked-and-gone", "dotted"] {
        assert_eq!(history.locate(id).await, None);
        assert_eq!(history.delete(id).await, Ok(None));
    }
    assert_eq!(titles(&history).await, ["open", "vanished"]);
    assert_eq!(results(&history, "needle").await.len(), 2);
    assert_eq!(history.usage(vec![0, u64::MAX]).await.unwrap().total.cost, 0.5);
    assert_eq!(history.recent_workspaces().await, std::slice::from_ref(&scene.project));
    assert_eq!(history.deleted().await.unwrap(), []);
    assert!(history.restore(deleted.deletion_id).await.is_err());
}
