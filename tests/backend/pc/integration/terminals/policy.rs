use serde_json::{Value, json};

use super::{Viewer, start, start_in};
use crate::support::Home;

fn create(mut fields: Value) -> Value {
    fields["type"] = json!("terminal.create");
    fields
}

#[tokio::test]
async fn commands_and_folders_are_held_against_the_allowlists() {
    let home = Home::without_model();
    let (workspace, outside) = (home.workspace.clone(), home.path.clone());
    std::os::unix::fs::symlink(&outside, workspace.join("out")).unwrap();
    let home = home.env("PC_AGENT_ALLOWED_COMMANDS", "pwd").env("PC_AGENT_ALLOWED_WORKDIRS", &workspace);
    let (daemon, client) = start_in(home).await;

    for command in [json!(null), json!(["sh"]), json!(["/bin/pwd"])] {
        let refusal = client.refused(create(json!({"command": command})), "COMMAND_DENIED").await;
        assert!(refusal["hint"].as_str().unwrap().contains("`pwd`"));
    }
    for cwd in [outside, workspace.join("out"), workspace.join("..")] {
        client.refused(create(json!({"command": ["pwd"], "cwd": cwd})), "CWD_DENIED").await;
    }
    let missing = create(json!({"command": ["pwd"], "cwd": workspace.join("gone")}));
    client.refused(missing, "DIRECTORY_NOT_FOUND").await;
    Viewer::run(&client, "t", &["pwd"]).await.sees(daemon.workspace()).await;
}

#[tokio::test]
async fn bad_requests_are_refused_and_start_nothing() {
    let (_daemon, client) = start().await;
    let _running = Viewer::script(&client, "taken", "sleep 300").await;
    for (fields, code) in [
        (json!({"command": []}), "INVALID_MESSAGE"),
        (json!({"command": ["no-such-program"]}), "PTY_START_FAILED"),
        (json!({"command": ["echo", "a\0b"]}), "PTY_START_FAILED"),
        (json!({"command": ["echo", "x".repeat(70_000)]}), "LIMIT_EXCEEDED"),
        (json!({"terminalId": " "}), "INVALID_MESSAGE"),
        (json!({"terminalId": "taken"}), "SESSION_ALREADY_EXISTS"),
        (json!({"name": "two\nlines"}), "INVALID_MESSAGE"),
        (json!({"size": {"cols": 1001, "rows": 24}}), "RESIZE_FAILED"),
        (json!({"size": {"cols": 80, "rows": 0}}), "RESIZE_FAILED"),
    ] {
        client.refused(create(fields), code).await;
    }
    let listed = client.ask(json!({"type": "terminal.watch"})).await;
    assert_eq!(listed["terminals"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn one_terminal_past_the_limit_is_refused() {
    let (daemon, _) = start().await;
    let (client, request) = (daemon.local(), create(json!({"command": ["sleep", "300"]})));
    for _ in 0..regy::operational::terminal::RUNNING_LIMIT {
        client.ask(request.clone()).await;
    }
    client.refused(request, "LIMIT_EXCEEDED").await;
}

#[tokio::test]
async fn the_environment_has_the_users_variables_and_none_of_our_secrets() {
    let home = Home::without_model().env("PC_AGENT_SKILLS_API_TOKEN", "dummy-secret").env("MINE", "kept");
    let (_daemon, client) = start_in(home.env("TMUX", "outer")).await;
    let mut viewer = Viewer::script(&client, "t", "env; echo END").await;
    let printed = viewer.sees("END").await;
    assert!(printed.contains("MINE=kept") && printed.contains("TERM=xterm-256color"), "{printed}");
    assert!(!printed.contains("dummy-secret") && !printed.contains("TMUX"), "{printed}");
}
