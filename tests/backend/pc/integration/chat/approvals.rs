use std::fs;

use regy::domain::protocol::{
    approval::{Action, Approval, ApprovalMode},
    chat::{Attention, QuestionForm},
    transcript::ToolStatus,
};
use serde_json::{Value, json};

use super::{new_chat, new_chat_in};
use crate::support::{
    Daemon, Home,
    chat::{ChatView, bash, new_id, scripted},
};

fn tool(name: &str, args: Value) -> Value {
    json!({ "name": name, "args": args })
}

impl ChatView {
    async fn asked(&mut self) -> (String, Approval) {
        self.until(|chat| !chat.state.questions.is_empty()).await;
        let question = self.state.questions[0].clone();
        let QuestionForm::Approval(approval) = question.form else { panic!("{question:?}") };
        (question.id, *approval)
    }

    async fn decide(&mut self, id: &str, decision: Value) {
        self.ask("answer", json!({ "questionId": id, "answer": { "approval": decision } })).await;
        self.until(|chat| chat.state.questions.iter().all(|question| question.id != id)).await;
    }

    fn statuses(&self) -> Vec<ToolStatus> {
        self.tools().iter().map(|(_, tool)| tool.status).collect()
    }
}

#[tokio::test]
async fn a_question_waits_with_nobody_connected_and_takes_the_first_answer() {
    let daemon = Daemon::start().await;
    let (phone, laptop, id) = (daemon.pair().await, daemon.pair().await, new_id());
    let calls = [
        tool("bash", json!({ "command": "touch inside" })),
        tool("bash", json!({ "command": "touch ../outside" })),
    ];
    let text = scripted("go", json!([{ "tools": calls }, { "text": "done" }]));
    let create = json!({ "workspace": daemon.workspace() });
    let prompt =
        json!({ "type": "chat.prompt", "chatId": id, "requestId": "r", "text": text, "create": create });
    daemon.local().ask(prompt).await;
    let mut inbox = phone.client.open(json!({ "type": "inbox.watch" })).await;
    inbox.until(|message| message.to_string().contains("outside-write")).await;

    let (mut first, mut second) =
        (ChatView::open(&phone.client, &id).await, ChatView::open(&laptop.client, &id).await);
    let (question, approval) = first.asked().await;
    assert_eq!(second.asked().await.0, question);
    assert_eq!(approval.action, Action::Command { command: "touch ../outside".into() });
    assert_eq!(approval.concerns[0].explanation, "Writes to `~/outside`, outside the workspace.");
    assert_eq!(first.state.attention, Attention::NeedsYou);
    assert_eq!(first.statuses(), [ToolStatus::Pending, ToolStatus::Waiting]);

    first.decide(&question, json!({ "choice": "deny", "reason": "Keep it in the project." })).await;
    let late = json!({ "questionId": question, "answer": { "approval": { "choice": "once" } } });
    laptop.client.refused(second.request("answer", late), "QUESTION_CLOSED").await;
    second.until(|chat| chat.is_idle()).await;
    assert_eq!(second.statuses(), [ToolStatus::Succeeded, ToolStatus::Denied]);
    assert!(daemon.home.workspace.join("inside").exists() && !daemon.home.path.join("outside").exists());
    let stored = fs::read_to_string(daemon.home.session_file(&id)).unwrap();
    let result = stored.lines().find(|line| line.contains("Keep it in the project.")).unwrap();
    assert!(result.contains(r#""role":"toolResult""#), "{result}");
    second.assert_equals_a_fresh_view().await;
}

#[tokio::test]
async fn once_asks_again_and_a_grant_outlasts_pi_and_the_daemon_until_it_is_revoked() {
    let (mut daemon, mut chat) = new_chat().await;
    daemon.home.write("project/.env", "KEY=dummy");
    let read =
        scripted("go", json!([{ "tools": [tool("read", json!({ "path": ".env" }))] }, { "text": "done" }]));
    for choice in ["once", "chat"] {
        chat.send(&read, "queue").await;
        let (question, _) = chat.asked().await;
        chat.decide(&question, json!({ "choice": choice })).await;
        chat.until(|chat| chat.is_idle()).await;
    }
    chat.ask("close", json!({})).await;
    chat.turn(&read).await;
    daemon.kill().await;
    daemon.restart().await;
    let mut chat = ChatView::open(&daemon.local(), &chat.id).await;
    chat.turn(&read).await;
    assert_eq!(chat.statuses(), [ToolStatus::Succeeded; 4]);
    assert_eq!(chat.state.grants[0].label, "reading `.env`");

    let mut other = ChatView::create(&daemon.local(), daemon.workspace()).await;
    other.send(&read, "queue").await;
    other.asked().await;
    chat.ask("grant.revoke", json!({ "grant": chat.state.grants[0] })).await;
    chat.send(&read, "queue").await;
    assert_eq!(chat.asked().await.1.concerns[0].rule, "secrets");
}

#[tokio::test]
async fn a_chat_keeps_its_mode_and_a_looser_one_lets_the_waiting_call_run() {
    let mut daemon = Daemon::start().await;
    let file = daemon.home.write("project/a.txt", "one\ntwo\n");
    let edit = tool("edit", json!({ "path": "a.txt", "edits": [{ "oldText": "two", "newText": "2" }] }));
    let (id, text) = (new_id(), scripted("go", json!([{ "tools": [edit] }, { "text": "done" }])));
    let create = json!({ "workspace": daemon.workspace(), "approvalMode": "ask" });
    let prompt =
        json!({ "type": "chat.prompt", "chatId": id, "requestId": "r", "text": text, "create": create });
    daemon.local().ask(prompt.clone()).await;
    let mut chat = ChatView::open(&daemon.local(), &id).await;
    let diff = "@@ -1,2 +1,2 @@\n one\n-two\n+2\n".into();
    assert_eq!(chat.asked().await.1.action, Action::Change { path: "a.txt".into(), diff });

    chat.ask("approvals.set", json!({ "mode": "auto" })).await;
    chat.until(|chat| chat.is_idle()).await;
    assert_eq!(fs::read_to_string(file).unwrap(), "one\n2\n");
    daemon.local().ask(prompt).await;
    let fork = new_id();
    chat.ask("fork", json!({ "newChatId": fork })).await;
    daemon.stop().await;
    daemon.restart().await;
    for id in [id, fork] {
        assert_eq!(ChatView::open(&daemon.local(), &id).await.state.approval_mode, ApprovalMode::Auto);
    }
}

#[tokio::test]
async fn calls_within_a_script_wait_together_and_one_grant_frees_those_that_it_covers() {
    let home = Home::new();
    let path = home.agent_dir().join("settings.json");
    let mut settings: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    settings["defaultTools"] = json!(["+codemode"]);
    home.write(path, settings.to_string());
    home.write("notes/old", "");
    let (daemon, mut chat) = new_chat_in(home).await;
    let code =
        "await Promise.all(['a', 'b'].map((name) => tools.bash({ command: `touch ../notes/${name}` })));";
    let script = json!([{ "tools": [tool("codemode", json!({ "code": code }))] }, { "text": "done" }]);
    chat.send(&scripted("go", script), "queue").await;
    chat.until(|chat| chat.state.questions.len() == 2 || chat.has_text("done")).await;
    assert_eq!(chat.statuses(), [ToolStatus::Waiting]);
    let (question, _) = chat.asked().await;
    chat.decide(&question, json!({ "choice": "chat" })).await;
    chat.until(|chat| chat.is_idle()).await;
    assert_eq!(fs::read_dir(daemon.home.path.join("notes")).unwrap().count(), 3);
}

#[tokio::test]
async fn neither_stop_nor_a_dying_daemon_lets_a_waiting_call_run() {
    let (mut daemon, mut chat) = new_chat().await;
    let prompt = scripted("go", json!([bash("touch ../outside")]));
    chat.send(&prompt, "queue").await;
    let (question, _) = chat.asked().await;
    chat.ask("abort", json!({})).await;
    chat.until(|chat| chat.is_idle() && chat.state.questions.is_empty()).await;
    let late = json!({ "questionId": question, "answer": { "confirmed": true } });
    chat.client.refused(chat.request("answer", late), "QUESTION_CLOSED").await;

    chat.send(&prompt, "queue").await;
    chat.asked().await;
    daemon.kill().await;
    daemon.restart().await;
    let mut chat = ChatView::open(&daemon.local(), &chat.id).await;
    assert_eq!(chat.state.questions, []);
    chat.turn("again").await;
    assert!(!daemon.home.path.join("outside").exists());
}

#[tokio::test]
async fn the_configuration_sets_the_default_and_a_deny_rule_holds_in_auto() {
    let home = Home::new();
    home.write(
        home.config_file(),
        "schema_version = 3\n[approvals]\nmode = \"auto\"\ndeny = [\"run mkdir\"]\n",
    );
    let (daemon, mut chat) = new_chat_in(home).await;
    chat.turn(&scripted("go", json!([bash("touch ../outside"), bash("mkdir made"), { "text": "done" }])))
        .await;
    assert_eq!(chat.statuses(), [ToolStatus::Succeeded, ToolStatus::Denied]);
    assert!(chat.has_text("rule `run mkdir`") && !daemon.home.workspace.join("made").exists());
}

#[tokio::test]
async fn a_change_to_a_secret_file_shows_none_of_its_other_lines() {
    let (daemon, mut chat) = new_chat().await;
    let secret = daemon.home.write("project/.env", "KEY=dummy\nPORT=1\n");
    std::os::unix::fs::symlink(secret, daemon.home.workspace.join("link")).unwrap();
    let edit =
        tool("edit", json!({ "path": "link", "edits": [{ "oldText": "PORT=1", "newText": "PORT=2" }] }));
    chat.send(&scripted("go", json!([{ "tools": [edit] }])), "queue").await;
    let (_, approval) = chat.asked().await;
    assert_eq!(approval.concerns[0].rule, "secrets");
    assert_eq!(
        approval.action,
        Action::Change { path: "link".into(), diff: "@@ -1 +1 @@\n-PORT=1\n+PORT=2\n".into() }
    );
}

#[tokio::test]
async fn a_pi_without_our_extension_gets_no_prompt() {
    let home = Home::new();
    let drop_extension = r#"[ "$3" = -e ] && shift 4 && set -- --mode rpc "$@"; exec pi "$@""#;
    let wrapper = home.script("wrapper", drop_extension);
    let (daemon, mut chat) = new_chat_in(home.env("PC_AGENT_PI_COMMAND", wrapper)).await;
    chat.send(&scripted("go", json!([bash("touch ran")])), "queue").await;
    chat.until(|chat| chat.state.attention == Attention::Failed).await;
    assert!(chat.state.failure.unwrap().contains("did not load Regy's extension"));
    assert!(!daemon.home.workspace.join("ran").exists());
}

#[tokio::test]
async fn a_reload_that_loses_our_extension_lets_no_call_pass_unasked() {
    let home = Home::new();
    let reload = r#"export default (pi) => pi.registerCommand("again", { handler: (_, c) => c.reload() });"#;
    home.write(".pi/agent/extensions/again.js", reload);
    let (daemon, mut chat) = new_chat_in(home).await;
    chat.turn("hello").await;
    let mut scripts = fs::read_dir(daemon.home.cache_dir().join("pi")).unwrap().map(|it| it.unwrap().path());
    fs::remove_file(scripts.find(|path| path.to_string_lossy().contains("regy-extension-")).unwrap())
        .unwrap();
    chat.send("/again", "queue").await;
    chat.until(|chat| !chat.state.awake).await;
    chat.send(&scripted("go", json!([bash("touch ../outside")])), "queue").await;
    chat.asked().await;
    assert!(!daemon.home.path.join("outside").exists());
}
