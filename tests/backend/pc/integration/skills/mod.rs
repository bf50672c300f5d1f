//! Skills, through `regy/ui/2`, against the stand-ins of `tests/support/skill-market.mjs`.

mod chats;
mod install;
mod listing;
mod providers;
mod update;

use std::{
    cell::RefCell,
    fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::{Client, Daemon, Home};

struct Market {
    /// The services' URLs, and the token.
    facts: Value,
    process: RefCell<(Child, BufReader<ChildStdout>)>,
}

impl Market {
    fn start() -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/skill-market.mjs");
        let mut node = Command::new(Home::node());
        let mut child = node.arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        Self { facts: read_json(&mut output), process: RefCell::new((child, output)) }
    }

    fn fact(&self, name: &str) -> &str {
        self.facts[name].as_str().unwrap()
    }

    fn call(&self, method: &str, argument: Value) -> Value {
        let (child, output) = &mut *self.process.borrow_mut();
        writeln!(child.stdin.as_mut().unwrap(), "{}", json!([method, argument])).unwrap();
        read_json(output)
    }

    /// Returns the commit.
    fn publish(&self, slug: &str, files: Value) -> Value {
        self.call("publish", json!({ "slug": slug, "files": files }))
    }

    fn take_requests(&self) -> Vec<Value> {
        serde_json::from_value(self.call("takeRequests", Value::Null)).unwrap()
    }

    fn take_urls(&self) -> Vec<String> {
        self.take_requests().iter().map(|it| text(&it["url"]).to_owned()).collect()
    }
}

impl Drop for Market {
    fn drop(&mut self) {
        // Waiting closes its stdin, at which it cleans up and leaves.
        self.process.get_mut().0.wait().ok();
    }
}

fn read_json(output: &mut impl BufRead) -> Value {
    let mut line = String::new();
    output.read_line(&mut line).unwrap();
    serde_json::from_str(&line).expect("the stand-in market has ended")
}

struct Shop {
    client: Client,
    daemon: Daemon,
    market: Market,
}

impl Shop {
    async fn open() -> Self {
        Self::open_in(Home::without_model(), "skillspool").await
    }

    /// Only the default provider has a stand-in, so a test must never ask the other.
    async fn open_in(home: Home, provider: &str) -> Self {
        let market = Market::start();
        let home = home
            .env("PC_AGENT_SKILLS_PROVIDER", provider)
            .env("PC_AGENT_SKILLS_API_BASE_URL", market.fact(provider))
            .env("PC_AGENT_SKILLS_GITHUB_API_URL", market.fact("github"));
        let home = match provider {
            "skills_sh" => home.env("PC_AGENT_SKILLS_API_TOKEN", market.fact("token")),
            _ => home,
        };
        let daemon = Daemon::start_in(home).await;
        Self { client: daemon.pair().await.client, daemon, market }
    }

    fn global(&self, path: &str) -> PathBuf {
        self.daemon.home.agent_dir().join("skills").join(path)
    }

    fn read(&self, global_path: &str) -> String {
        fs::read_to_string(self.global(global_path)).unwrap()
    }

    /// Publishes a skill and installs it globally.
    async fn installed(&self, slug: &str, files: Value) -> Value {
        self.market.publish(slug, files);
        self.client.ask(install(slug)).await["item"].take()
    }

    /// The listing that has Pi's word in it.
    async fn list(&self, workspace: Option<&str>) -> Vec<Value> {
        let mut call =
            self.client.open(json!({ "type": "skills.installed.list", "workspace": workspace })).await;
        let listing = call.until(|it| it["complete"] != false).await;
        assert_eq!((&listing["complete"], &listing["piFailure"]), (&json!(true), &Value::Null), "{listing}");
        listing["items"].as_array().unwrap().clone()
    }
}

fn skill_file(name: &str, body: &str) -> String {
    format!("---\nname: {name}\ndescription: About {name}\n---\n{body}")
}

fn plain_skill(name: &str) -> Value {
    json!({ "SKILL.md": skill_file(name, "Do it well.\n") })
}

fn install(slug: &str) -> Value {
    json!({ "type": "skills.install", "provider": "skillspool", "skillId": slug, "scope": "global", "confirmUpdate": false })
}

fn install_in(slug: &str, workspace: &str) -> Value {
    with(install(slug), json!({ "scope": "workspace", "workspace": workspace }))
}

fn uninstall(item: &Value) -> Value {
    json!({ "type": "skills.uninstall", "installationId": item["installationId"] })
}

fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
