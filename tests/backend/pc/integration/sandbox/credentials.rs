//! One provider's credential goes in, and nothing comes back.

use serde_json::{Value, json};

use super::*;

/// All that could hold a key: Pi's folder, and the environment of every process inside.
const DUMP: &str = "(cat $PI_CODING_AGENT_DIR/*.json /proc/[0-9]*/environ /proc/[0-9]*/cmdline) | grep -ao 'key-[a-z][a-z0-9$]*' | sort -u | xargs";

fn scripted_provider(home: &Home) -> Value {
    serde_json::from_str::<Value>(&read(home, ".pi/agent/models.json")).unwrap()["providers"]["scripted"]
        .take()
}

fn with_providers(home: &Home, keys: &[(&str, &str)]) {
    let base = scripted_provider(home);
    let provider = |key: &str| {
        let mut provider = base.clone();
        provider["apiKey"] = key.into();
        provider
    };
    let providers: serde_json::Map<_, _> =
        keys.iter().map(|(id, key)| ((*id).into(), provider(key))).collect();
    home.write(".pi/agent/models.json", json!({ "providers": providers }).to_string());
}

async fn use_provider(chat: &mut ChatView, provider: &str) {
    chat.ask("model.set", json!({ "model": { "provider": provider, "id": "thinker" } })).await;
    chat.until(|chat| {
        chat.state.model.as_ref().is_some_and(|it| it.provider == provider && it.id == "thinker")
    })
    .await;
}

#[tokio::test]
async fn only_the_chosen_providers_key_is_inside_whatever_its_source() {
    let home =
        home().env("OPENAI_API_KEY", "key-openai").env("SECOND_KEY", "key-second").env("GH_TOKEN", "key-gh");
    home.write("notes/key", "key-com$mand");
    let keys = [
        ("scripted", "key-first"),
        ("second", "$SECOND_KEY"),
        ("third", "!cat ~/notes/key"),
        ("fourth", "x"),
    ];
    with_providers(&home, &keys);
    let stored = |key: &str| json!({ "fourth": { "type": "api_key", "key": key } }).to_string();
    home.write(".pi/agent/auth.json", stored("key-stored"));
    let (daemon, device, mut chat) = new_chat_in(home).await;

    assert_eq!(chat.runs(DUMP).await, "key-first");
    for (provider, key) in [("second", "key-second"), ("third", "key-com$$mand"), ("fourth", "key-stored")] {
        use_provider(&mut chat, provider).await;
        assert_eq!(chat.runs(DUMP).await, key);
    }
    daemon.home.write(".pi/agent/auth.json", stored("key-replaced"));
    assert_eq!(chat.runs(DUMP).await, "key-replaced");
    let unknown = chat.request("model.set", json!({ "model": { "provider": "second", "id": "none" } }));
    device.client.refused(unknown, "INVALID_MESSAGE").await;

    chat.runs(
        "echo '{\"fourth\":{\"type\":\"api_key\",\"key\":\"inside\"}}' > $PI_CODING_AGENT_DIR/auth.json",
    )
    .await;
    chat.ask("close", json!({})).await;
    assert_eq!(read(&daemon.home, ".pi/agent/auth.json"), stored("key-replaced"));

    // What the file says was written inside, and chooses no credential.
    let file = daemon.home.session_file(&chat.id);
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("\"fourth\"", "\"second\"")).unwrap();
    assert_eq!(chat.runs(DUMP).await, "key-replaced");

    let mut fresh = sandboxed(&device.client, daemon.workspace()).await;
    let create = json!({ "workspace": daemon.workspace(), "model": { "provider": "second", "id": "plain" } });
    fresh.ask("prompt", json!({ "requestId": "1", "text": "hello", "create": create })).await;
    fresh.until(|chat| chat.has_text("echo: hello") && chat.is_idle()).await;
    assert_eq!(fresh.runs(DUMP).await, "key-second");
}

#[tokio::test]
async fn an_mcp_server_and_its_tokens_go_in_only_when_a_profile_asks_for_it() {
    let home = home();
    let server = |name: &str| {
        let script = format!("touch started-{name}; cat >/dev/null");
        json!({ "command": "sh", "args": ["-c", script], "env": { "TOKEN": format!("key-{name}") } })
    };
    let remote = json!({ "url": "http://127.0.0.1:9/key-path", "enabled": true });
    let own = json!({ "private": server("private"), "remote": remote, "lent": server("lent"), "tuned": server("tuned") });
    let file = json!({ "mcpServers": own, "servers": { "other": server("other") } });
    home.write(".pi/agent/mcp.json", file.to_string());
    with_providers(&home, &[("scripted", "key-first")]);
    let (daemon, device, mut chat) = new_chat_in(home).await;
    assert_eq!(chat.runs(DUMP).await, "key-first");

    let mut off = server("off");
    off["enabled"] = false.into();
    let asked = json!({ "lent": { "enabled": true }, "tuned": { "exposure": "direct" }, "work": server("work"), "off": off });
    daemon.home.profile("work", "project", "");
    daemon.home.write_profile("work/mcp.json", json!({ "mcpServers": asked }).to_string());
    let mut chat = sandboxed(&device.client, daemon.workspace()).await;
    assert_eq!(chat.runs(DUMP).await, "key-first key-lent key-work");
    let started = "until [ -e started-lent -a -e started-work ]; do sleep 0.1; done; echo started-*";
    assert_eq!(chat.runs(started).await, "started-lent started-work");
}

#[tokio::test]
async fn a_token_is_refreshed_outside_and_its_refresh_token_stays_there() {
    let home = home();
    let mut provider = scripted_provider(&home);
    provider.as_object_mut().unwrap().remove("apiKey");
    for model in provider["models"].as_array_mut().unwrap() {
        model["name"] = model["id"].clone();
    }
    // A token of ten minutes is due for renewal after half a minute.
    let extension = format!(
        "export default (pi) => pi.registerProvider('account', {{ ...{provider}, oauth: {{
           name: 'Account', login() {{}}, getApiKey: (it) => it.access,
           async refreshToken(it) {{
             if (!it.refresh) throw new Error('no refresh token');
             const turn = it.turn + 1;
             return {{ turn, access: `key-access${{turn}}`, refresh: `key-refresh${{turn}}`, expires: Date.now() + 600000 }};
           }} }} }});"
    );
    home.write(".pi/agent/extensions/account.js", extension);
    home.write(".pi/agent/settings.json", r#"{"defaultProvider":"account","defaultModel":"plain"}"#);
    let expired = json!({ "type": "oauth", "turn": 0, "access": "key-access0", "refresh": "key-refresh0", "expires": 1 });
    home.write(".pi/agent/auth.json", json!({ "account": expired }).to_string());
    let (daemon, _device, mut chat) = new_chat_in(home).await;

    let outside = || {
        serde_json::from_str::<Value>(&read(&daemon.home, ".pi/agent/auth.json")).unwrap()["account"].take()
    };
    let first = chat.runs(DUMP).await;
    assert!(first != "key-access0" && outside()["access"] == first, "{first}");

    // Within one turn, so that no prompt sets the renewal off.
    let wait = format!(
        "cd $PI_CODING_AGENT_DIR; cp auth.json /tmp; while cmp -s auth.json /tmp/auth.json; do sleep 0.2; done; {DUMP}"
    );
    chat.send(&scripted("wait", json!([bash(&wait), { "text": "renewed" }])), "queue").await;
    let has_refreshed = async || !read(&daemon.home, ".pi/agent/auth.json").contains(&first);
    crate::support::eventually("the next refresh", has_refreshed).await;
    chat.until(|chat| chat.has_text("renewed") && chat.is_idle()).await;
    assert_eq!(outside()["access"], chat.tools()[1].0.text.trim());
    assert!(outside()["refresh"].as_str().unwrap().starts_with("key-refresh"));
}
