//! Runs the stand-in marketplaces of `tests/support/skill-market.mjs`.

use std::{
    cell::RefCell,
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::{Value, json};

use super::Home;

pub struct Market {
    /// The services' URLs, and the token.
    facts: Value,
    process: RefCell<(Child, BufReader<ChildStdout>)>,
}

impl Market {
    pub fn start() -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/skill-market.mjs");
        let mut node = Command::new(Home::node());
        let mut child = node.arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap());
        Self { facts: read_json(&mut output), process: RefCell::new((child, output)) }
    }

    /// Only the default provider gets a stand-in, so a test must never ask the other.
    pub fn serve(&self, home: Home, provider: &str) -> Home {
        let home = home
            .env("PC_AGENT_SKILLS_PROVIDER", provider)
            .env("PC_AGENT_SKILLS_API_BASE_URL", self.fact(provider))
            .env("PC_AGENT_SKILLS_GITHUB_API_URL", self.fact("github"));
        match provider {
            "skills_sh" => home.env("PC_AGENT_SKILLS_API_TOKEN", self.fact("token")),
            _ => home,
        }
    }

    pub fn fact(&self, name: &str) -> &str {
        self.facts[name].as_str().unwrap()
    }

    pub fn call(&self, method: &str, argument: Value) -> Value {
        let (child, output) = &mut *self.process.borrow_mut();
        writeln!(child.stdin.as_mut().unwrap(), "{}", json!([method, argument])).unwrap();
        read_json(output)
    }

    /// Returns the commit.
    pub fn publish(&self, slug: &str, files: Value) -> Value {
        self.call("publish", json!({ "slug": slug, "files": files }))
    }

    pub fn take_requests(&self) -> Vec<Value> {
        serde_json::from_value(self.call("takeRequests", Value::Null)).unwrap()
    }

    pub fn take_urls(&self) -> Vec<String> {
        self.take_requests().iter().map(|it| it["url"].as_str().unwrap().to_owned()).collect()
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
