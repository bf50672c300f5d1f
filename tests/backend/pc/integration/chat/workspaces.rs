//! Choosing a folder and finding files, within the policy.

use serde_json::{Value, json};

use crate::support::{Daemon, Home, chat::ChatView};

fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[field].as_str().unwrap()).collect()
}

#[tokio::test]
async fn browsing_starts_at_home_and_hides_what_is_denied() {
    let home = Home::without_model();
    for file in [".ssh/id", ".hidden/x", "b/.git/HEAD", "a/inner/x", "../outside/x"] {
        home.write(file, "");
    }
    std::os::unix::fs::symlink(home.scratch().join("outside"), home.path.join("link")).unwrap();
    let daemon = Daemon::start_in(home).await;
    let (client, list) = (daemon.local(), |path: &str| json!({ "type": "directory.list", "path": path }));
    assert_eq!(client.ask(json!({ "type": "workspace.list" })).await["suggested"], daemon.workspace());
    let listed = client.ask(list("~")).await;
    assert_eq!(
        (each(&listed["entries"], "name"), &listed["parent"]),
        (vec!["a", "b", "project"], &Value::Null)
    );
    assert!(listed["entries"][0]["hasChildren"] == true && listed["entries"][1]["isRepository"] == true);
    for denied in ["~/.ssh", "~/link", "~/a/..", "/etc", "~/.local/share/regy/pc-agent"] {
        client.refused(list(denied), "PATH_DENIED").await;
    }
}

#[tokio::test]
async fn files_are_found_loosely_by_name() {
    let home = Home::without_model();
    for file in
        ["src/parse_header.rs", "docs/parsing/head-er-notes.md", "target/parse_header.o", ".git/parse_header"]
    {
        home.write(format!("project/{file}"), "");
    }
    home.write("project/.gitignore", "target\n");
    std::os::unix::fs::symlink(
        home.write("parse_header.secret", ""),
        home.workspace.join("parse_header.link"),
    )
    .unwrap();
    let daemon = Daemon::start_in(home).await;
    let found = daemon
        .local()
        .ask(json!({ "type": "workspace.find", "workspace": daemon.workspace(), "query": "ParsHead" }))
        .await;
    assert_eq!(each(&found["matches"], "path"), ["src/parse_header.rs", "docs/parsing/head-er-notes.md"]);
}

#[tokio::test]
async fn a_new_allowlist_closes_a_chat_outside_it() {
    let mut daemon = Daemon::start().await;
    let client = daemon.local();
    let other = daemon
        .home
        .write("other/.git/HEAD", "ref: refs/heads/topic\n")
        .ancestors()
        .nth(2)
        .unwrap()
        .to_owned();
    let mut chat = ChatView::create(&client, daemon.workspace()).await;
    // Until its first prompt, a chat can still change its folder.
    chat.ask("create", json!({ "workspace": other })).await;
    chat.turn("hi").await;
    assert_eq!(
        (chat.state.workspace.as_str(), chat.state.branch.as_deref()),
        (other.to_str().unwrap(), Some("topic"))
    );

    daemon.home.set_env("PC_AGENT_ALLOWED_WORKDIRS", daemon.home.workspace.clone());
    daemon.restart().await;
    client.refused(chat.request("watch", json!({})), "CWD_DENIED").await;
    client.refused(json!({ "type": "workspace.find", "workspace": other, "query": "" }), "CWD_DENIED").await;
    let listed = client.ask(json!({ "type": "workspace.list" })).await;
    assert_eq!((&listed["recent"], &listed["roots"]), (&json!([]), &json!([daemon.workspace()])));
}
