//! Runs the stand-ins of `tests/support/provider-services.mjs`, and signs in as the app does.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use super::{Call, Client, Home};

pub struct ProviderServices(Child);

impl ProviderServices {
    /// Leaves a `Home::new()` with no model. With any key for `groq`, the scripted one answers.
    pub fn serve(home: &mut Home) -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/provider-services.mjs");
        let mut node = Command::new(Home::node());
        let mut child = node.arg(script).arg(home.agent_dir()).stdout(Stdio::piped()).spawn().unwrap();
        let mut options = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut options).unwrap();
        assert!(options.starts_with("--import"), "the providers' stand-ins did not start");
        home.set_env("NODE_OPTIONS", options.trim());
        Self(child)
    }
}

impl Drop for ProviderServices {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct SignIn {
    pub client: Client,
    pub call: Call,
    /// The latest state.
    pub state: Value,
}

impl SignIn {
    pub async fn start(client: &Client, provider: &str, method: &str) -> Self {
        let request = json!({ "type": "provider.signIn", "provider": provider, "method": method });
        let mut call = client.open(request).await;
        Self { client: client.clone(), state: call.json().await, call }
    }

    pub async fn with_key(client: &Client, provider: &str, key: &str) {
        let mut sign_in = Self::start(client, provider, "key").await;
        sign_in.answer("secret", key).await;
        assert_eq!(sign_in.end().await["done"], true, "{}", sign_in.state);
    }

    pub async fn until(&mut self, holds: impl Fn(&Value) -> bool) -> &Value {
        if !holds(&self.state) {
            self.state = self.call.until(holds).await;
        }
        &self.state
    }

    /// The request that answers the next question of this type.
    pub async fn answering(&mut self, kind: &str, answer: &str) -> Value {
        let state = self.until(|state| state["question"]["type"] == kind).await;
        json!({ "type": "provider.answer", "signInId": state["signInId"], "questionId": state["question"]["id"], "answer": answer })
    }

    pub async fn answer(&mut self, kind: &str, answer: &str) {
        let request = self.answering(kind, answer).await;
        self.client.ask(request).await;
    }

    /// The last state, or the error.
    pub async fn end(&mut self) -> Value {
        self.until(|state| state["done"] == true || state["type"] == "error").await.clone()
    }
}
