//! Pi's credentials and defaults, which only Pi's own code reads and writes for us.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::time::timeout;

use super::{
    launcher::{Launcher, START_DEADLINE},
    process::{Output, PiProcess},
};
use crate::domain::{
    chat::event::Event,
    error::{Code, Error, Result},
    protocol::{
        model::{Level, ModelRef},
        provider::{Provider, Secret, SignInMethod, SignInNotice, SignInQuestion},
    },
};

const SCRIPT: &str = include_str!("../../../../pi-extension/generated/accounts.js");

/// See `src/pi-extension/accounts.ts`.
#[derive(Serialize)]
#[serde(tag = "op", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Order {
    List,
    Forget { provider: String },
    SignIn { provider: String, method: SignInMethod },
    SetDefaults { model: Option<ModelRef>, thinking_level: Option<Level> },
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Report {
    Notice {
        notice: SignInNotice,
    },
    Question {
        question: SignInQuestion,
    },
    /// The question of this id is no longer open.
    Settled {
        id: u32,
    },
    Done {
        providers: Vec<Provider>,
    },
}

/// A Pi that carries out one order. Dropping it cancels that.
pub struct Accounts {
    process: PiProcess,
    /// From then on, its stderr might hold a secret.
    was_answered: bool,
}

impl Accounts {
    pub async fn start(launcher: &Arc<Launcher>, order: Order) -> Result<Self> {
        let process = launcher.launch_with("accounts", SCRIPT).await?;
        process.send(&json!(order));
        Ok(Self { process, was_answered: false })
    }

    /// For an order that asks nothing.
    pub async fn run(launcher: &Arc<Launcher>, order: Order) -> Result<Vec<Provider>> {
        let mut accounts = Self::start(launcher, order).await?;
        loop {
            let report = timeout(START_DEADLINE, accounts.next()).await;
            if let Report::Done { providers } = report.map_err(|_| failed("Pi took over a minute."))?? {
                return Ok(providers);
            }
        }
    }

    pub async fn next(&mut self) -> Result<Report> {
        loop {
            match self.process.next().await {
                Output::Event(Event::Response { outcome, .. }) => {
                    let report = outcome.map_err(|error| failed(&error))?;
                    match Report::deserialize(&report) {
                        Ok(report) => return Ok(report),
                        // A later Pi may have more to tell, which holds nothing up.
                        Err(_) if report["kind"] == "notice" => {}
                        Err(_) => return Err(failed("Pi asked something that Regy does not know.")),
                    }
                }
                Output::Event(_) => {}
                Output::Exited { .. } if self.was_answered => return Err(failed("Pi ended early.")),
                Output::Exited { stderr, .. } => return Err(failed(&format!("Pi ended early. {stderr}"))),
            }
        }
    }

    pub fn answer(&mut self, question_id: u32, answer: &Secret) {
        self.was_answered = true;
        self.process.send(&json!({ "id": question_id, "answer": answer }));
    }
}

fn failed(cause: &str) -> Error {
    Error::new(Code::ProviderFailed, cause.trim())
        .hint("Try again, or run `pi` on the computer and use `/login` there.")
}
