//! Signing in on real Pi, with stand-ins for the providers' services.

use std::fs;

use regy::domain::protocol::chat::QueueStatus;
use serde_json::{Value, json};

use crate::support::{
    Client, Daemon, Home,
    chat::ChatView,
    eventually,
    providers::{ProviderServices, SignIn},
};

async fn signed_out() -> (Daemon, ProviderServices) {
    let mut home = Home::new().env("RUST_LOG", "regy=trace");
    let services = ProviderServices::serve(&mut home);
    (Daemon::start_in(home).await, services)
}

fn read(daemon: &Daemon, name: &str) -> String {
    fs::read_to_string(daemon.home.agent_dir().join(name)).unwrap_or_default()
}

fn stored(daemon: &Daemon) -> Value {
    serde_json::from_str(&read(daemon, "auth.json")).unwrap()
}

fn last_authorization(daemon: &Daemon) -> Value {
    let request: Value =
        serde_json::from_str(read(daemon, "requests.jsonl").lines().last().unwrap()).unwrap();
    request["authorization"].clone()
}

fn find(listed: &Value, id: &str) -> Value {
    listed["providers"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap().clone()
}

async fn list(client: &Client) -> Value {
    client.ask(json!({ "type": "provider.list" })).await
}

#[tokio::test]
async fn a_key_reaches_the_provider_as_typed_and_nothing_else() {
    let (daemon, _services) = signed_out().await;
    let client = daemon.pair().await.client;
    let mut chat = ChatView::create(&client, daemon.workspace()).await;
    chat.send("too early", "queue").await;
    chat.until(|chat| chat.queue() == [("too early", QueueStatus::Unsent)]).await;
    assert!(chat.state.awake && chat.state.model.is_none());

    let key = "!touch${IFS}ran;$HOME$$-$!hush";
    SignIn::with_key(&client, "groq", &format!("\u{feff} {key}\r\n")).await;
    chat.turn("hello").await;
    assert!(chat.has_text("echo: hello"), "{:?}", chat.story());
    assert_eq!(last_authorization(&daemon), format!("Bearer {key}"));

    let listed = list(&client).await;
    assert_eq!(
        (&find(&listed, "groq")["stored"], &find(&listed, "groq")["usable"]),
        (&json!("key"), &json!(true))
    );
    let files =
        walkdir::WalkDir::new(&daemon.home.path).into_iter().flatten().filter(|it| it.file_type().is_file());
    let has_key = |text: &str| text.contains("!hush");
    let mut holders: Vec<_> = files
        .filter(|file| has_key(&String::from_utf8_lossy(&fs::read(file.path()).unwrap_or_default())))
        .map(|file| file.file_name().to_owned())
        .collect();
    holders.sort();
    assert_eq!(holders, ["auth.json", "requests.jsonl"]);
    assert!(
        ![listed.to_string(), daemon.log(), format!("{:?}", daemon.home.processes())]
            .iter()
            .any(|it| has_key(it))
    );

    SignIn::with_key(&client, "groq", "second").await;
    chat.turn("again").await;
    assert_eq!(last_authorization(&daemon), "Bearer second");

    let listed = client.ask(json!({ "type": "provider.forget", "provider": "groq" })).await;
    assert_eq!((&find(&listed, "groq")["usable"], stored(&daemon)), (&json!(false), json!({})));
    assert_eq!(client.ask(json!({ "type": "models.list" })).await["models"], json!([]));
    chat.send("too late", "queue").await;
    chat.until(|chat| chat.queue().contains(&("too late", QueueStatus::Unsent))).await;
}

#[tokio::test]
async fn a_pasted_code_is_exchanged_and_a_wrong_one_is_not_repeated() {
    let (daemon, _services) = signed_out().await;
    let paste = async |code: &str| {
        let mut sign_in = SignIn::start(&daemon.local(), "anthropic", "account").await;
        sign_in.answer("select", "copy_code").await;
        sign_in.answer("manual_code", code).await;
        let url = sign_in.state["notices"][0]["url"].as_str().unwrap();
        assert!(url.starts_with("https://claude.ai/oauth/authorize?"));
        sign_in.end().await
    };
    let refusal = paste("wrong-code").await;
    let message = refusal["message"].as_str().unwrap();
    assert!(
        message.contains("invalid_grant") && !message.contains("wrong-code") && !message.contains("stack=")
    );
    assert_eq!(stored(&daemon), json!({}));

    let done = paste(" right-code\n").await;
    assert!(done["done"] == true && !done.to_string().contains("-secret"), "{done}");
    assert_eq!(stored(&daemon)["anthropic"]["access"], "access-secret");
    assert_eq!(find(&list(&daemon.local()).await, "anthropic")["stored"], "account");
}

#[tokio::test]
async fn a_device_code_outlasts_the_connection_and_is_that_devices_alone() {
    let (daemon, _services) = signed_out().await;
    let device = daemon.pair().await;
    let mut sign_in = SignIn::start(&device.connect().await, "xai", "account").await;
    let state = sign_in.until(|state| state["notices"][0]["userCode"] == "WXYZ-1234").await;
    let follow = json!({ "type": "provider.follow", "signInId": state["signInId"] });
    drop(sign_in);

    daemon.local().refused(follow.clone(), "SIGN_IN_ENDED").await;
    daemon.home.write(".pi/agent/approved", "");
    let (states, _) = device.client.open(follow).await.rest().await;
    assert_eq!(states.last().unwrap()["done"], true);
    assert_eq!(stored(&daemon)["xai"]["refresh"], "refresh-secret");
}

#[tokio::test]
async fn a_sign_in_that_is_cancelled_or_revoked_ends_and_keeps_the_old_key() {
    let (daemon, _services) = signed_out().await;
    daemon.home.write(".pi/agent/auth.json", r#"{"xai":{"type":"api_key","key":"old"}}"#);
    let device = daemon.pair().await;
    let mut sign_in = SignIn::start(&device.client, "xai", "key").await;
    device.client.refused(sign_in.answering("secret", "two words").await, "INVALID_MESSAGE").await;
    device.client.ask(json!({ "type": "provider.cancel", "signInId": sign_in.state["signInId"] })).await;
    assert_eq!(sign_in.end().await["code"], "SIGN_IN_ENDED");

    let mut sign_in = SignIn::start(&device.client, "xai", "account").await;
    sign_in.until(|state| state["notices"][0]["type"] == "device_code").await;
    daemon.local().ask(json!({ "type": "device.revoke", "deviceId": device.id })).await;
    let launchers =
        || daemon.home.processes().iter().filter(|(_, argv)| argv.contains("regy-launcher")).count();
    eventually("only the parked launcher to be left", async || launchers() == 1).await;
    assert_eq!(stored(&daemon)["xai"]["key"], "old");
}

#[tokio::test]
async fn a_login_made_elsewhere_reaches_watchers_and_a_running_pi() {
    let daemon = Daemon::start_in(Home::new().env("MISTRAL_API_KEY", "from-a-variable")).await;
    let client = daemon.local();
    let mut chat = ChatView::create(&client, daemon.workspace()).await;
    chat.turn("hello").await;
    let mut changes = client.open(json!({ "type": "models.watch" })).await;
    changes.json().await;
    let listed = list(&client).await;
    assert_eq!(find(&listed, "mistral")["suppliedBy"], "MISTRAL_API_KEY");
    assert!(find(&listed, "groq")["usable"] == false && !listed.to_string().contains("from-a-variable"));

    daemon.home.write(".pi/agent/auth.json", r#"{"groq":{"type":"api_key","key":"typed"}}"#);
    assert_eq!(changes.json().await["type"], "models.changed");
    assert_eq!(find(&list(&client).await, "groq")["usable"], true);
    let listed = client.ask(json!({ "type": "models.list" })).await;
    let model = listed["models"].as_array().unwrap().iter().find(|it| it["provider"] == "groq").unwrap();
    chat.ask("model.set", json!({ "model": { "provider": "groq", "id": model["id"] } })).await;
}

#[tokio::test]
async fn a_provider_from_an_extension_can_be_signed_in_to_through_a_wrapper() {
    let home = Home::without_model();
    let wrapper = home.script("wrapper", "exec pi \"$@\"");
    let home = home.env("PC_AGENT_PI_COMMAND", wrapper);
    let provider = json!({ "baseUrl": "http://127.0.0.1:1", "api": "openai-completions", "apiKey": "$UNSET", "models": [] });
    let source = format!(
        "export default (pi) => {{ process.stdout.write('noise'); pi.registerProvider('own', {provider}); }};"
    );
    home.write(".pi/agent/extensions/own.js", source);
    let daemon = Daemon::start_in(home).await;
    SignIn::with_key(&daemon.local(), "own", "mine").await;
    assert_eq!(stored(&daemon)["own"]["key"], "mine");
    let refusal = SignIn::start(&daemon.local(), "nobody", "key").await.end().await;
    assert!(refusal["message"].as_str().unwrap().contains("Unknown provider"), "{refusal}");
}

#[tokio::test]
async fn a_broken_credentials_file_is_named_kept_and_not_quoted() {
    let daemon = Daemon::start_in(Home::without_model()).await;
    let broken = r#"{"groq":{"type":"api_key","key":hush}}"#;
    daemon.home.write(".pi/agent/auth.json", broken);
    let refusal = SignIn::start(&daemon.local(), "xai", "key").await.end().await.to_string();
    assert!(refusal.contains("auth.json") && !refusal.contains("hush"), "{refusal}");
    let models = daemon.local().call(json!({ "type": "models.list" })).await.to_string();
    assert!(!models.contains("hush"), "{models}");
    assert_eq!(read(&daemon, "auth.json"), broken);
}

#[tokio::test]
async fn defaults_go_to_pis_settings_and_leave_the_rest() {
    let daemon = Daemon::start().await;
    daemon.home.write(".pi/agent/settings.json", r#"{"theme":"light"}"#);
    let set = |id| json!({ "type": "models.defaults.set", "model": { "provider": "scripted", "id": id }, "thinkingLevel": "high" });
    daemon.local().refused(set("gone"), "INVALID_MESSAGE").await;
    daemon.local().ask(set("thinker")).await;
    let listed = daemon.local().ask(json!({ "type": "models.list" })).await;
    assert_eq!(
        (&listed["defaultModel"]["id"], &listed["defaultThinkingLevel"]),
        (&json!("thinker"), &json!("high"))
    );
    assert!(read(&daemon, "settings.json").contains("light"));
}
