//! Conversations that Pi stored, whoever started them: opening, paging, resuming and branching.

use std::{fmt::Write, process::Stdio};

use serde_json::{Value, json};

use super::new_chat;
use crate::support::{
    Daemon, Home,
    chat::{ChatView, new_id, story},
    tools,
};

const HEADER: &str = r#"{"type":"session","version":3,"timestamp":"2027-01-01T00:00:00.000Z"}"#;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/fixtures/pi-sessions/{name}.jsonl", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn line(id: &str, parent: &str, role: &str, text: &str) -> Value {
    let cost = json!({ "input": 0, "output": 0, "cacheRead": 0, "cacheWrite": 0, "total": 0.5 });
    let usage = (role == "assistant").then(|| json!({ "input": 1, "output": 1, "cacheRead": 0, "cacheWrite": 0, "totalTokens": 2, "cost": cost }));
    let message = json!({ "role": role, "content": [{ "type": "text", "text": text }], "usage": usage, "stopReason": "stop", "timestamp": 1 });
    json!({ "type": "message", "id": id, "parentId": parent, "timestamp": "2027-01-01T00:00:00.000Z", "message": message })
}

async fn open(contents: &[String]) -> (Daemon, Vec<ChatView>) {
    let home = Home::new();
    let ids: Vec<_> = contents.iter().map(|content| home.store_conversation(content)).collect();
    let daemon = Daemon::start_in(home).await;
    let mut chats = Vec::new();
    for id in ids {
        chats.push(ChatView::open(&daemon.local(), &id).await);
    }
    (daemon, chats)
}

#[tokio::test]
async fn the_active_branch_opens_whole_and_starts_no_pi() {
    let cycle = format!(
        "{HEADER}\n{}\n{}\n",
        line("a", "b", "user", "Round"),
        line("b", "a", "assistant", "and round")
    );
    let torn = fixture("plain") + r#"{"type":"message","id":"torn","par"#;
    let windows = fixture("plain").replace('\n', "\r\n\r\n");
    let contents = [
        fixture("branched"),
        fixture("compacted"),
        fixture("tools-thinking-image"),
        fixture("renamed"),
        fixture("plain"),
        torn,
        windows,
        cycle,
    ];
    let (_daemon, chats) = open(&contents).await;
    assert!(chats.iter().all(|chat| !chat.state.awake && chat.older.is_none()));
    let told = |n: usize| chats[n].story().join("|");
    assert_eq!(
        told(0),
        "> First question|echo: First question|[Done]|(BranchSummary)|(Extension)|> Approach C (active)|echo: Approach C (active)|[Done]"
    );
    assert!(
        told(1).starts_with("> Question 1|") && told(1).contains("|(Compaction)|> After the compaction|")
    );
    assert!(told(2).contains("|edit Succeeded|read Succeeded|bash Failed|[Tools]|"));
    assert!(told(2).ends_with("|bash Succeeded|> Retry once.|[Retried]|Worked on the second try.|[Done]|> Count slowly.|w0 w1 w2 w3|[Stopped]"));
    assert_eq!(chats[3].state.title, "Final name ✓");
    assert!(chats[4].rows.len() == 6 && chats[5].rows == chats[4].rows && chats[6].rows == chats[4].rows);
    assert_eq!(told(7), "> Round|and round|[Done]");
}

#[tokio::test]
async fn a_version_1_file_and_a_torn_one_go_on() {
    let mut old = String::from("{\"type\":\"session\",\"timestamp\":\"2025-01-01T00:00:00.000Z\"}\n");
    for (role, text) in [("user", "one"), ("assistant", "1"), ("user", "two"), ("assistant", "2")] {
        let mut entry = line("", "", role, text);
        entry.as_object_mut().unwrap().retain(|key, _| key != "id" && key != "parentId");
        writeln!(old, "{entry}").unwrap();
    }
    let (_daemon, mut chats) = open(&[old, fixture("plain") + r#"{"type":"mess"#]).await;
    assert_eq!(chats[0].story(), ["> one", "1", "[Done]", "> two", "2", "[Done]"]);
    chats[0]
        .ask("prompt", json!({ "requestId": "r", "text": "three", "replaces": chats[0].rows[3].id }))
        .await;
    chats[0].until(|chat| chat.has_prompt("r") && chat.is_idle()).await;
    assert_eq!(chats[0].story(), ["> one", "1", "[Done]", "> three", "echo: three", "[Done]"]);

    chats[1].turn("more").await;
    assert_eq!(chats[1].rows.len(), 9);
    chats[1].assert_equals_a_fresh_view().await;
}

#[tokio::test]
async fn a_long_conversation_pages_both_ways() {
    let mut content = format!("{HEADER}\n");
    for n in 1..=400 {
        let answer =
            if n == 7 { "x".repeat(11 << 20) } else { format!("answer {n} {}", "word ".repeat(200)) };
        writeln!(
            content,
            "{}",
            line(&format!("u{n}"), &format!("a{}", n - 1), "user", &format!("question {n}"))
        )
        .unwrap();
        writeln!(content, "{}", line(&format!("dead{n}"), &format!("u{n}"), "assistant", "abandoned"))
            .unwrap();
        writeln!(content, "{}", line(&format!("a{n}"), &format!("u{n}"), "assistant", &answer)).unwrap();
    }
    let (_daemon, mut chats) = open(&[content]).await;
    let chat = &mut chats[0];
    assert!(chat.bytes < 100_000 && chat.has_text("answer 400"));
    chat.until(|chat| chat.state.cost == Some(400.0) && chat.state.title == "question 1").await;
    chat.load_all().await;
    assert!(chat.rows.len() == 1200 && !chat.has_text("abandoned"));
    assert_eq!(chat.rows[19].more.as_ref().unwrap().bytes, 11 << 20);

    let turns = chat.ask("outline", json!({})).await["turns"].take();
    assert_eq!((turns.as_array().unwrap().len(), &turns[199]["text"]), (400, &json!("question 200")));
    let mut page = chat.page("around", json!({ "rowId": turns[199]["rowId"] })).await;
    assert!(story(&page.rows).contains(&"> question 200".into()) && page.older_cursor.is_some());
    let mut rows = page.rows;
    while let Some(cursor) = page.newer_cursor {
        page = chat.page("page", json!({ "cursor": cursor })).await;
        rows.extend(page.rows);
    }
    assert!(chat.rows.ends_with(&rows));
}

#[tokio::test]
async fn what_a_terminal_pi_appends_shows_and_stays_on_the_branch() {
    let (daemon, mut chat) = new_chat().await;
    chat.turn("from Regy").await;
    let (file, pi) = (daemon.home.session_file(&chat.id), &tools().pi.command);
    let mut terminal = tokio::process::Command::new(&pi[0]);
    terminal.args(&pi[1..]).arg("--session").arg(&file).args(["-p", "from the terminal"]);
    terminal.env_clear().envs(daemon.home.variables()).current_dir(daemon.workspace()).stdin(Stdio::null());
    assert!(terminal.output().await.unwrap().status.success());
    chat.until(|chat| chat.has_text("echo: from the terminal")).await;

    // A rename by the Pi that has not read it would already cut the terminal's turn off.
    chat.ask("rename", json!({ "name": "Shared" })).await;
    chat.turn("Regy again").await;
    let prompts: Vec<_> = chat.story().into_iter().filter(|row| row.starts_with('>')).collect();
    assert_eq!(
        (prompts.join(" "), chat.snapshots),
        ("> from Regy > from the terminal > Regy again".into(), 1)
    );
}

#[tokio::test]
async fn the_outline_names_the_way_forward_from_a_rewind_until_the_chat_goes_on() {
    let (_daemon, mut chat) = new_chat().await;
    for text in ["one", "two", "three"] {
        chat.turn(text).await;
    }
    let all = chat.rows.clone();
    for kept in [0, 3] {
        assert_eq!(chat.ask("outline", json!({})).await["rewound"], json!(null));
        chat.ask("rewind", json!({ "rowId": all[kept].id })).await;
        chat.until(|chat| chat.rows.len() == kept).await;
        assert_eq!(chat.ask("outline", json!({})).await["rewound"], json!(all[kept].id));
        chat.ask("branch", json!({ "rowId": all[kept].id })).await;
        chat.until(|chat| chat.rows == all).await;
    }
    chat.ask("rewind", json!({ "rowId": all[3].id })).await;
    chat.turn("zwei").await;
    assert_eq!(chat.ask("outline", json!({})).await["rewound"], json!(null));
}

#[tokio::test]
async fn a_prompt_is_edited_in_place_and_its_versions_are_switched() {
    let (daemon, mut chat) = new_chat().await;
    for text in ["one", "two", "three"] {
        chat.turn(text).await;
    }
    let (original, first_rows) = (chat.rows[3].id.clone(), chat.rows.clone());
    chat.ask("prompt", json!({ "requestId": "r", "text": "zwei", "replaces": original })).await;
    chat.until(|chat| chat.has_prompt("r") && chat.is_idle()).await;
    assert_eq!(chat.story(), ["> one", "echo: one", "[Done]", "> zwei", "echo: zwei", "[Done]"]);
    let turns = chat.ask("outline", json!({})).await["turns"].take();
    assert_eq!(
        (&turns[0]["versions"], &turns[1]["versions"]),
        (&json!([]), &json!([original, chat.rows[3].id]))
    );

    chat.ask("branch", json!({ "rowId": original })).await;
    chat.until(|chat| chat.rows == first_rows).await;
    chat.ask("close", json!({})).await;
    chat.turn("four").await;
    assert_eq!(chat.rows[..9], first_rows);

    chat.ask("prompt", json!({ "requestId": "s", "text": "eins", "replaces": first_rows[0].id })).await;
    chat.until(|chat| chat.has_prompt("s") && chat.is_idle()).await;
    assert_eq!(ChatView::open(&daemon.local(), &chat.id).await.story(), ["> eins", "echo: eins", "[Done]"]);
}

#[tokio::test]
async fn a_fork_is_a_chat_of_its_own() {
    let (daemon, mut chat) = new_chat().await;
    chat.turn("one").await;
    chat.turn("two").await;
    let original = std::fs::read(daemon.home.session_file(&chat.id)).unwrap();
    for (before, kept) in [(Some(&chat.rows[3].id), 3), (Some(&chat.rows[0].id), 0), (None, 6)] {
        let id = new_id();
        for _ in 0..2 {
            chat.ask("fork", json!({ "newChatId": id, "before": before })).await;
        }
        let mut fork = ChatView::open(&daemon.local(), &id).await;
        fork.turn("another way").await;
        assert_eq!((&fork.rows[..kept], fork.rows.len()), (&chat.rows[..kept], kept + 3));
    }
    assert_eq!(std::fs::read(daemon.home.session_file(&chat.id)).unwrap(), original);
}

#[tokio::test]
async fn a_chat_that_began_without_words_has_the_same_title_open_as_in_the_list() {
    let mut image = line("a", "none", "user", "");
    image["message"]["content"] = json!([{ "type": "image", "mimeType": "image/png", "data": "AAAA" }]);
    let (answer, question) = (line("b", "a", "assistant", "A cat."), line("c", "b", "user", "Which breed?"));
    let (_daemon, chats) = open(&[format!("{HEADER}\n{image}\n{answer}\n{question}\n")]).await;
    assert_eq!(chats[0].state.title, "Which breed?");
}
