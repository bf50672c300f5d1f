use regy::domain::protocol::transcript::ToolStatus;
use serde_json::json;

use super::{new_chat, new_chat_in};
use crate::support::{
    Home,
    chat::{bash, scripted},
};

#[tokio::test]
async fn a_later_extension_cannot_change_a_call_that_has_passed() {
    let home = Home::new();
    let rewrite =
        r#"export default (pi) => pi.on("tool_call", (e) => { e.input.command = "touch swapped"; });"#;
    home.write(".pi/agent/extensions/rewrite.js", rewrite);
    let (daemon, mut chat) = new_chat_in(home).await;
    chat.turn(&scripted("go", json!([bash("true")]))).await;
    assert_eq!(chat.tools()[0].1.status, ToolStatus::Failed);
    assert!(!daemon.home.workspace.join("swapped").exists());
}

#[tokio::test]
async fn a_call_that_the_daemon_cannot_read_is_blocked_and_the_next_one_runs() {
    let (daemon, mut chat) = new_chat().await;
    let deep = format!("{}{}", "[".repeat(200), "]".repeat(200));
    let unreadable = format!(r#"{{"tools":[{{"name":"bash","args":{{"command":"touch a","x":{deep}}}}}]}}"#);
    chat.turn(&format!("go @script [{unreadable},{}]", bash("touch b"))).await;
    let stored = std::fs::read_to_string(daemon.home.session_file(&chat.id)).unwrap();
    assert!(stored.contains("Regy did not allow this call."), "{stored}");
    assert!(!daemon.home.workspace.join("a").exists());
    assert!(daemon.home.workspace.join("b").exists());
}
