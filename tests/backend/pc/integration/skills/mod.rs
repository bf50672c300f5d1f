//! Skills, through `regy/ui/2`, against the stand-ins of `tests/support/skill-market.mjs`.

mod chats;
mod install;
mod limits;
mod listing;
mod providers;
mod update;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};

use crate::support::{Client, Daemon, Home, market::Market, names_in, text};

struct Shop {
    client: Client,
    daemon: Daemon,
    market: Market,
}

impl Shop {
    async fn open() -> Self {
        Self::open_in(Home::without_model(), "skillspool").await
    }

    async fn open_in(home: Home, provider: &str) -> Self {
        let market = Market::start();
        let daemon = Daemon::start_in(market.serve(home, provider)).await;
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
