//! Stated limits that cut or drop in place of refusing, and those of files: each at its value and one past it.

use std::{fs, sync::Arc, time::Duration};

use regy::{
    domain::{
        chat::{
            call::ToolCall,
            entry::Entry,
            journal::{Journal, PromptKey},
            transcript::Transcript,
        },
        evidence::tools::Task,
        merge::{Blob, Merge, Tree},
        protocol::{
            audit::AuditKind, chat::ChatState, history::HistoryReply, inbox::InboxReply, transcript::RowKind,
            workspace::WorkspaceReply,
        },
        review::{Content, diff},
    },
    infrastructure::folders::Folders,
    operational::{audit::Audit, caller::Caller, workspaces::Workspaces},
};
use serde_json::json;

use crate::{clock::Clock, config::Scratch, history::scene::*, support::fill_with_entries};

#[test]
fn a_chat_keeps_32_of_each_surface_and_the_ids_of_1000_prompts() {
    let mut state = ChatState::default();
    for n in 0..=32 {
        for method in ["notify", "setStatus", "setWidget"] {
            let request = json!({ "id": "r", "method": method, "key": n.to_string(), "message": n.to_string(), "options": ["line"] });
            state.apply_ui(serde_json::from_str(&request.to_string()).unwrap(), 0).unwrap();
        }
    }
    assert_eq!([state.notifications.len(), state.statuses.len(), state.widgets.len()], [32; 3]);
    assert_eq!([&state.notifications[0].message, &state.statuses[0].key, &state.widgets[0].key], ["1"; 3]);

    let (mut journal, key) = (Journal::default(), |n: usize| PromptKey("phone".into(), n.to_string()));
    (0..=1000).for_each(|n| journal.remember(key(n)));
    assert!(journal.accepted.contains(&key(1)) && !journal.accepted.contains(&key(0)));
}

#[test]
fn a_row_is_sent_with_1_mib_of_prose_2_kib_of_output_and_8_kib_of_a_diff() {
    let are_cut = |excess: usize| {
        let text = |bytes: usize| "x".repeat(bytes + excess);
        let call = json!({ "type": "toolCall", "id": "c", "name": "edit", "arguments": { "path": "a" } });
        let messages = [
            json!({ "role": "assistant", "content": [{ "type": "text", "text": text(1 << 20) }, call], "stopReason": "toolUse" }),
            json!({ "role": "toolResult", "toolCallId": "c", "content": text(2 << 10), "details": { "patch": text(8 << 10) } }),
        ];
        let entry = |(message, n): (_, u64)| {
            let line = json!({ "type": "message", "id": n.to_string(), "message": message }).to_string();
            Entry::parse(line.as_bytes(), n).unwrap()
        };
        let rows = Transcript::rows_of(&messages.into_iter().zip(0..).map(entry).collect::<Vec<_>>());
        let RowKind::Tool(tool) = &rows[1].kind else { panic!() };
        [&rows[0].more, &rows[1].more, &tool.diff.as_ref().unwrap().more].map(Option::is_some)
    };
    assert_eq!([0, 1].map(are_cut), [[false; 3], [true; 3]]);
}

#[test]
fn a_capture_gets_120_or_60_seconds_and_may_ask_for_an_hour() {
    let seconds = |input| match Task::of(&ToolCall {
        id: "c".into(),
        parent_id: None,
        tool: "capture".into(),
        input,
    }) {
        Some(Ok(Task::Capture { timeout, .. })) => Some(timeout.as_secs()),
        _ => None,
    };
    let inputs = [
        json!({ "target": "true" }),
        json!({ "target": "file:///a" }),
        json!({ "target": "true", "timeout": 3600 }),
        json!({ "target": "true", "timeout": 3601 }),
    ];
    assert_eq!(inputs.map(seconds), [Some(120), Some(60), Some(3600), None]);
}

#[tokio::test]
async fn an_audit_entry_keeps_1000_bytes() {
    let scene = Scene::new();
    let (audit, kept) = (Audit::new(&scene.settings.data_dir), "x".repeat(1000));
    for text in [&kept, &format!("{kept}y")] {
        audit.record(&Caller::local(), AuditKind::Undo, text, None);
    }
    let (entries, _) = audit.list(None).await.unwrap();
    assert_eq!([&entries[0].text, &entries[1].text], [&format!("{kept}…"), &kept]);
}

#[tokio::test]
async fn a_visit_to_a_terminal_is_recorded_once_an_hour() {
    let (scene, clock) = (Scene::new(), Clock::stop());
    let audit = Audit::new(&scene.settings.data_dir);
    for (text, milliseconds) in [("first", 3_599_999), ("too soon", 1), ("again", 0)] {
        audit.record_visit(&Caller::local(), 1, text);
        clock.pass(Duration::from_millis(milliseconds)).await;
    }
    let (entries, _) = audit.list(None).await.unwrap();
    assert_eq!(entries.iter().map(|it| &it.text).collect::<Vec<_>>(), ["again", "first"]);
}

#[test]
fn the_configuration_takes_1_mib() {
    let padded = |bytes: usize| {
        let head = "schema_version = 3\n#";
        Scratch::with(head.to_owned() + &"x".repeat(bytes - head.len())).load(&[]).err()
    };
    assert_eq!(padded(1 << 20), None);
    let refusal = padded((1 << 20) + 1).unwrap();
    assert!(refusal.contains("over 1 MiB"), "{refusal}");
}

#[test]
fn lines_are_merged_in_2_mib_and_compared_in_6_mib() {
    let merges = |bytes: usize| {
        let middle = "x".repeat(bytes - "a\n\nz\n".len());
        let tree =
            |first, last| Tree::from([("f".into(), Blob::plain(format!("{first}\n{middle}\n{last}\n")))]);
        Merge::new(&tree('a', 'z'), &tree('A', 'z'), &tree('a', 'Z')).settle(&[]).is_ok()
    };
    assert!(merges(2 << 20) && !merges((2 << 20) + 1));

    let is_shown =
        |bytes| diff::lines(Some(&Content { bytes: vec![b'x'; bytes].into(), mode: 0o644 })).is_some();
    assert!(is_shown(6 << 20) && !is_shown((6 << 20) + 1));
}

#[tokio::test]
async fn a_header_ends_within_32_kib_and_a_line_past_64_mib_costs_only_itself() {
    let scene = Scene::new();
    for (id, end) in [("near", 32 << 10), ("far", (32 << 10) + 1)] {
        let text = scene.session(id).prompt(id).text();
        let blank = "\n".repeat(end - text.find('\n').unwrap());
        write(&scene.sessions.join(format!("{id}.jsonl")), blank + &text);
    }
    let start = scene.session("wide").prompt("wide");
    let padded = |line: String, bytes: usize| " ".repeat(bytes - line.len()) + &line;
    let within = start.clone().answer("within");
    let beyond = within.clone().answer("beyond");
    let lines = [
        start.text(),
        padded(within.last_line(), 64 << 20),
        padded(beyond.last_line(), (64 << 20) + 1),
        beyond.answer("behind").last_line(),
    ];
    write(&scene.sessions.join("wide.jsonl"), lines.concat());

    let history = scene.start();
    assert_eq!(titles(&history).await, ["near", "wide"]);
    assert_eq!(history.whole_summary("wide").await.unwrap().cost, Some(0.5));
    for (word, hits) in [("within", 1), ("beyond", 0), ("behind", 1)] {
        assert_eq!(snippets(&history, word).await.len(), hits, "{word}");
    }
}

#[tokio::test]
async fn the_newest_50_chats_are_found_by_their_title_and_the_first_10_by_their_id() {
    let scene = Scene::new();
    for n in 0..=50 {
        set_age(&scene.save(&scene.session(&format!("c{n}")).prompt("needle")), 100 + n);
    }
    let history = scene.start();
    assert_eq!(chats(&history).await.len(), 51);
    let HistoryReply::Found { titled, .. } = history.search("needle", None, None, None).await.unwrap() else {
        panic!()
    };
    assert!(titled.len() == 50 && titled.iter().all(|chat| chat.chat_id != "c50"));

    // `c1`, and `c10` to `c19`.
    let Ok(InboxReply::Page { chats, .. }) = history.find_chats("c1".into()).await else { panic!() };
    assert!(chats.len() == 10 && chats.iter().all(|chat| chat.chat_id != "c19"));
}

#[tokio::test]
async fn a_file_is_found_among_100000_and_one_more_is_said_to_be_left_out() {
    let scene = Scene::new();
    let history = scene.start();
    fill_with_entries(&scene.project, 99_999);
    let find = async || {
        // A new one each time, since it keeps what it has walked.
        let (settings, folders) = (Arc::new(scene.settings.clone()), Arc::new(Folders::new(&scene.settings)));
        let workspaces = Workspaces::new(settings, folders, history.clone());
        let found = workspaces.find(scene.project.to_str().unwrap(), "needle".into()).await;
        let Ok(WorkspaceReply::Found { matches, truncated }) = found else { panic!() };
        (matches.len(), truncated)
    };
    fs::write(scene.project.join("needle"), "").unwrap();
    assert_eq!(find().await, (1, false));
    fs::write(scene.project.join("one-more"), "").unwrap();
    assert!(find().await.1);
}
