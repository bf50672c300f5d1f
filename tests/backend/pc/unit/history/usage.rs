//! Tokens and cost.

use std::fs;

use regy::domain::{
    error::Code,
    protocol::{history::UsageShare, inbox::ChatSummary},
};
use serde_json::json;

use super::scene::*;

const HOUR: u64 = 3_600_000;

fn costs(shares: &[UsageShare]) -> Vec<(&str, f64)> {
    shares.iter().map(|share| (share.name.rsplit('/').next().unwrap(), share.usage.cost)).collect()
}

#[tokio::test]
async fn a_call_falls_on_the_day_that_the_viewer_had() {
    let scene = Scene::new();
    let midnight = NOON as u64 + 12 * HOUR;
    let session = scene.session("a").at(midnight as i64 - 1).answer_by("m", "Late", 1.0);
    scene.save(&session.at(midnight as i64).answer_by("m", "Early", 2.0));
    let history = scene.start();
    chats(&history).await;
    for (ahead, expected) in [(0, [1.0, 2.0]), (11 * HOUR / 2, [0.0, 3.0])] {
        let local = midnight - ahead;
        let report = history.usage(vec![local - 24 * HOUR, local, local + 24 * HOUR]).await.unwrap();
        let days = report.periods.iter().map(|day| day.iter().map(|share| share.usage.cost).sum::<f64>());
        assert_eq!(days.collect::<Vec<_>>(), expected);
    }
}

#[tokio::test]
async fn every_kind_of_cost_goes_to_its_model() {
    let scene = Scene::new();
    let session = scene.session("a").prompt("One").answer_by("big", "Two", 4.0);
    let session =
        session.entry(json!({"type": "usage", "provider": "p", "model": "aside", "usage": usage(0.5)}));
    let session = session.entry(json!({"type": "compaction", "summary": "", "usage": usage(2.0)}));
    let session = session.entry(json!({"type": "model_change", "provider": "p", "modelId": "small"}));
    scene.save(&session.entry(json!({"type": "branch_summary", "summary": "", "usage": usage(1.0)})));
    let history = scene.start();
    assert_eq!(chats(&history).await[0].cost, Some(7.5));
    let report = history.usage(vec![0, u64::MAX]).await.unwrap();
    assert_eq!(costs(&report.models), [("big", 6.0), ("small", 1.0), ("aside", 0.5)]);
    let total = report.total;
    assert_eq!((total.input, total.output, total.cache_read, total.cache_write), (400, 40, 4000, 4));
}

#[tokio::test]
async fn forks_and_copies_are_not_counted_twice() {
    let scene = Scene::new();
    let session = scene.session("a").prompt("One").answer_by("m", "Two", 2.0);
    let original = scene.save(&session);
    set_age(&original, 100);
    let copy = write(&scene.sessions.join("copy.jsonl"), session.clone().version_1().text());
    scene.save(&session.fork("b", &scene.home.join("other")).prompt("Three").answer_by("m", "Four", 1.0));
    let history = scene.start();
    assert_eq!(chats(&history).await.len(), 3);
    let report = async || history.usage(vec![0, u64::MAX]).await.unwrap();
    assert_eq!(costs(&report().await.projects), [("project", 2.0), ("other", 1.0)]);

    [original, copy].iter().for_each(|file| fs::remove_file(file).unwrap());
    becomes(async || chats(&history).await.len(), 1).await;
    assert_eq!(costs(&report().await.projects), [("other", 3.0)]);
}

#[tokio::test]
async fn bad_periods_are_refused() {
    let scene = Scene::new();
    let history = scene.start();
    assert_eq!(history.usage(vec![2, 1]).await.unwrap_err().code, Code::InvalidMessage);
    assert_eq!(history.usage(vec![1]).await.unwrap_err().code, Code::InvalidMessage);
    assert_eq!(history.usage((0..=1000).collect()).await.unwrap().periods.len(), 1000);
    assert_eq!(history.usage((0..=1001).collect()).await.unwrap_err().code, Code::LimitExceeded);
}

#[tokio::test]
async fn a_chat_in_its_own_worktree_is_listed_and_counted_under_the_folder_that_it_was_made_from() {
    let scene = Scene::new();
    let worktree = scene.project.join(".regy-worktrees/project-0123abcd");
    let folders =
        [("a", scene.project.clone(), 1.0), ("b", worktree.clone(), 2.0), ("c", worktree.join("web"), 0.5)];
    for (n, (id, folder, cost)) in (0..).zip(&folders) {
        scene.save(&Session::new(id, folder).at(NOON + n).prompt("One").answer_by("m", "Two", *cost));
    }
    let history = scene.start();
    let mut listed = chats(&history).await;
    listed.sort_by_key(|chat| chat.chat_id.clone());
    let projects: Vec<_> =
        listed.into_iter().map(|chat| ChatSummary::from(chat).project.map(Into::into)).collect();
    assert_eq!(projects, [None, Some(scene.project.clone()), Some(scene.project.join("web"))]);
    let report = history.usage(vec![0, u64::MAX]).await.unwrap();
    assert_eq!(costs(&report.projects), [("project", 3.0), ("web", 0.5)]);
}
