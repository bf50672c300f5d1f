//! What the layers' JSON files come to. `integration/profiles` holds the same against Pi itself.

use std::path::Path;

use regy::{
    domain::profile::{json, masking},
    infrastructure::profiles::PiPlan,
};
use serde_json::{Value, json};

use super::{Scene, write};

/// The user's file, an outer profile's and an inner one's.
fn merged(name: &str, layers: [&str; 3]) -> Result<String, String> {
    let scene = Scene::new();
    scene.profile("outer", "~/a", "");
    scene.profile("inner", "~/a/b", "");
    write(&scene.settings.pi.agent_dir.join(name), layers[0]);
    scene.write(&format!("outer/{name}"), layers[1]);
    scene.write(&format!("inner/{name}"), layers[2]);
    let short = |text: String| text.replace(&format!("{}/", scene.settings.profiles_dir.display()), "");
    let plan =
        PiPlan::of(&scene.settings, &scene.applied("a/b").unwrap()).map_err(|it| short(it.to_string()))?;
    Ok(short(String::from_utf8(plan.files[name].clone()).unwrap()))
}

fn value(name: &str, layers: [&str; 3]) -> Value {
    serde_json::from_str(&merged(name, layers).unwrap()).unwrap()
}

#[test]
fn a_server_is_replaced_whole_or_only_switched() {
    let servers = [
        r#"{"mcpServers": {"db": {"command": "db", "env": {"KEY": "mine"}}, "docs": {"url": "https://a.example"}}}"#,
        r#"{"autoEnableCodemode": false, "mcpServers": {"db": {"command": "work-db"}}}"#,
        "\u{feff}{\"mcpServers\": {\r\n\"docs\": {\"toolExposure\": {\"z*\": \"hidden\", \"*\": \"direct\"}}}}",
    ];
    let docs = json!({ "url": "https://a.example", "toolExposure": { "z*": "hidden", "*": "direct" } });
    let expected = json!({ "autoEnableCodemode": false, "mcpServers": { "db": { "command": "work-db" }, "docs": docs } });
    assert_eq!(value("mcp.json", servers), expected);
    let text = merged("mcp.json", servers).unwrap();
    assert!(text.find("\"z*\"") < text.find("\"*\""), "the first pattern wins in Pi: {text}");
}

#[test]
fn a_provider_never_inherits_the_key_of_another() {
    let layers = [
        r#"{"providers": {"gateway": {"baseUrl": "https://mine.example", "apiKey": "mine"}, "local": {}}}"#,
        "// Ours\n{\"providers\": {\"gateway\": {\"baseUrl\": \"https://work.example\",},}}",
        "",
    ];
    let expected = json!({ "providers": { "gateway": { "baseUrl": "https://work.example" }, "local": {} } });
    assert_eq!(value("models.json", layers), expected);
}

#[test]
fn packages_add_up_with_the_nearest_first() {
    let layers = [
        r#"{"packages": ["npm:@a/b@1.0.0"]}"#,
        r#"{"packages": [{"source": "../shared/kit", "skills": []}]}"#,
        r#"{"packages": ["git:example.com/c/d"]}"#,
    ];
    let expected = json!(["git:example.com/c/d", { "source": "shared/kit", "skills": [] }, "npm:@a/b@1.0.0"]);
    assert_eq!(value("settings.json", layers)["packages"], expected);
}

#[test]
fn a_fault_names_its_file_and_line_and_no_value() {
    let users = r#"{"packages": ["npm:@a/b@1.0.0"], "mcpServers": {"my-db": {"command": "db"}}}"#;
    for (name, text, told) in [
        ("settings.json", "{\r\n\"a\": \"hunter2\"\r\n\"b\": 1}", "line 2: this is not valid JSON"),
        ("settings.json", "{\n\"a\": 1,\n}", "line 2: this is not valid JSON"),
        ("settings.json", "{\n\"a\": hunter2}", "line 2: this is not valid JSON"),
        ("settings.json", "\n[]", "line 2: the file must be an object"),
        ("settings.json", "{\n\n\"skills\": \"hunter2\"}", "line 3: `skills` must be a list"),
        ("settings.json", "{\n\"sessionDir\": \"x\"}", "line 2: a profile cannot set `sessionDir`"),
        (
            "settings.json",
            "{\"packages\": [{\"source\": \"npm:@a/b\",\n\"autoload\": false}]}",
            "line 2: `autoload`",
        ),
        (
            "mcp.json",
            "{\"mcpServers\": {\n\"new\": {\"enabled\": false}}}",
            "line 2: the server `new` needs a `command`",
        ),
        (
            "mcp.json",
            "{\"mcpServers\": {\n\"my-db\": {\"env\": {}}}}",
            "line 2: the server `my-db` needs a `command`",
        ),
        (
            "mcp.json",
            "{\"mcpServers\": {\n\"my_db\": {\"command\": \"x\"}}}",
            "line 2: the server `my_db` clashes",
        ),
        (
            "mcp.json",
            "{\"mcpServers\": {\"my-db\": {\n\"enabled\": \"no\"}}}",
            "line 2: `enabled` must be `true`",
        ),
        (
            "mcp.json",
            "{\"mcpServers\": {\"a\": {\"command\": \"a\",\n\"args\": \"hunter2\"}}}",
            "line 2: `args` must be a list",
        ),
    ] {
        let error = merged(name, [users, text, "{}"]).unwrap_err();
        assert!(
            error.starts_with(&format!("`outer/{name}`, {told}")) && !error.contains("hunter2"),
            "{error}"
        );
    }
}

#[test]
fn secrets_are_masked_wherever_people_put_them() {
    let file = json!({
        "defaultModel": "claude-sonnet-4-5-20250929",
        "compaction": { "reserveTokens": 16384 },
        "httpProxy": "me:hunter2@proxy.example:3128",
        "shellCommandPrefix": "export API=hunter2",
        "packages": ["npm:@a/b@1.0.0", "https://me:hunter2@example.com/kit.git", "git:git@example.com:a/b"],
        "anExtension": { "password": 424242, "webhook": "https://hooks.example/T01/hunter2hunter2hunter2" },
        "mcpServers": {
            "keycloak": { "command": "npx", "args": ["-y", "--token", "hunter2", "--key=hunter2", "-phunter2"] },
            "b": { "url": "https://b.example/mcp?k=hunter2", "headers": { "X-Any": "hunter2" }, "env": { "A": "hunter2" } },
            "c": { "url": "https://c.example/42424242-4242-4242-4242-424242424242/sse", "oauth": { "clientSecret": "hunter2" } },
        },
        "providers": { "d": { "apiKey": "hunter2" } },
    });
    let leaves = masking::leaves(&json::parse(Path::new("mcp.json"), &file.to_string()).unwrap());
    let shown: Vec<_> = leaves.iter().map(|leaf| format!("{} = {}", leaf.key, leaf.value)).collect();
    assert!(shown.iter().all(|line| !line.contains("hunter2") && !line.contains("4242")), "{shown:#?}");
    for line in [
        r#"defaultModel = "claude-sonnet-4-5-20250929""#,
        "compaction.reserveTokens = 16384",
        r#"packages[0] = "npm:@a/b@1.0.0""#,
        r#"packages[1] = "https://****@example.com/kit.git""#,
        r#"packages[2] = "git:git@example.com:a/b""#,
        r#"mcpServers.keycloak.command = "npx""#,
        r#"mcpServers.keycloak.args[1] = "--token""#,
        r#"mcpServers.b.url = "https://b.example/mcp?****""#,
    ] {
        assert!(shown.iter().any(|it| it == line), "{line} in {shown:#?}");
    }
}

#[test]
fn a_built_in_extension_is_switched_by_the_nearest_layer_that_names_it() {
    let switches = |layers: [&[&str]; 3]| {
        let layers = layers.map(|it| json!({ "extensions": it }).to_string());
        value("settings.json", layers.each_ref().map(String::as_str))["extensions"].take()
    };
    let both = ["+builtin:mcp", "-builtin:mcp"];
    assert_eq!(switches([&both, &[], &[]]), json!(both));
    assert_eq!(switches([&["-builtin:mcp"], &[], &["+builtin:mcp"]]), json!(["+builtin:mcp"]));
    assert_eq!(switches([&["+builtin:mcp"], &["!builtin:*"], &[]]), json!(["!builtin:*"]));
    assert_eq!(switches([&["!builtin:*"], &["+builtin:mcp"], &[]]), json!(["+builtin:mcp", "!builtin:*"]));
}
