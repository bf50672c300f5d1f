//! What a v1 client may ask. Unknown fields are refused.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};

use super::framing::json_len;
use crate::domain::protocol::{chat::Answer, model::Level};

/// Once escaped; in `chat.*` requests only.
const ID_BYTES: usize = 128;
const ID_FIELDS: [&str; 4] = ["sessionId", "requestId", "promptRequestId", "extensionRequestId"];
const QUERY_BYTES: usize = 1024;

pub enum Request {
    Chat { session_id: String, request_id: String, call: ChatCall },
    Query { request_id: String, query: Query },
    Terminal { session_id: String, call: TerminalCall },
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum ChatCall {
    #[serde(rename = "chat.session.create")]
    Create {
        cwd: String,
        prompt: String,
        provider: Option<String>,
        model_id: Option<String>,
        thinking_level: Option<Level>,
    },
    #[serde(rename = "chat.session.resume")]
    Resume { conversation_id: String },
    #[serde(rename = "chat.session.snapshot")]
    Snapshot {},
    #[serde(rename = "chat.prompt")]
    Prompt { text: String },
    #[serde(rename = "chat.abort")]
    Abort {
        #[serde(default, deserialize_with = "not_null", skip_serializing_if = "Option::is_none")]
        prompt_request_id: Option<String>,
    },
    #[serde(rename = "chat.session.close")]
    Close {},
    #[serde(rename = "chat.model.set")]
    SetModel { provider: String, model_id: String },
    #[serde(rename = "chat.thinking.set")]
    SetThinking { level: Level },
    #[serde(rename = "chat.transcript.page")]
    Page { cursor: String, direction: Direction },
    #[serde(rename = "chat.commands.list")]
    Commands {},
    #[serde(rename = "chat.files.search")]
    Files { query: String },
    #[serde(rename = "chat.extension.respond")]
    Respond { extension_request_id: String, response: Answer },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Older,
    Newer,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum Query {
    #[serde(rename = "chat.history.list")]
    History {},
    #[serde(rename = "chat.history.delete")]
    Delete { conversation_id: String },
    #[serde(rename = "models.list")]
    Models {},
    #[serde(rename = "directory.list")]
    Directory { path: String },
    #[serde(rename = "skills.search")]
    SearchSkills { provider: Option<String>, query: Option<String>, limit: u32, offset: u32 },
    #[serde(rename = "skills.installed.list")]
    ListSkills {
        workspace: Option<String>,
        #[serde(default)]
        include_all: bool,
        #[serde(default)]
        workspaces: Vec<String>,
    },
    #[serde(rename = "skills.install")]
    InstallSkill {
        provider: String,
        skill_id: String,
        scope: Scope,
        workspace: Option<String>,
        confirm_update: bool,
    },
    #[serde(rename = "skills.uninstall")]
    UninstallSkill { installation_id: String },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    Global,
    Workspace,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase", deny_unknown_fields)]
pub enum TerminalCall {
    #[serde(rename = "session.create")]
    Create { command: Option<Vec<String>>, cwd: Option<String>, cols: Option<u16>, rows: Option<u16> },
    #[serde(rename = "terminal.input")]
    Input { data_base64: String, source: Option<String> },
    #[serde(rename = "terminal.resize")]
    Resize { cols: u16, rows: u16 },
    #[serde(rename = "session.kill")]
    Kill {},
}

fn not_null<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    String::deserialize(from).map(Some)
}

impl Request {
    pub fn parse(message: Value) -> Result<Self, String> {
        let Value::Object(mut fields) = message else { return Err("A request must be an object.".into()) };
        let r#type = fields.get("type").and_then(Value::as_str).unwrap_or_default().to_owned();
        if r#type.starts_with("chat.") {
            check_lengths(&fields)?;
        }
        let mut take = |name: &str| match fields.remove(name) {
            Some(Value::String(id)) => Ok(id),
            _ => Err(format!("The request needs `{name}`, a string.")),
        };
        match r#type.split('.').collect::<Vec<_>>()[..] {
            ["session" | "terminal", ..] => {
                Ok(Self::Terminal { session_id: take("sessionId")?, call: rest(fields)? })
            }
            ["chat", "history", ..] | ["models" | "directory" | "skills", ..] => {
                Ok(Self::Query { request_id: take("requestId")?, query: rest(fields)? })
            }
            ["chat", ..] => match (take("sessionId")?, take("requestId")?, rest(fields)?) {
                (_, _, ChatCall::Files { query }) if query.len() > QUERY_BYTES => {
                    Err(format!("`query` takes at most {QUERY_BYTES} bytes."))
                }
                (_, _, ChatCall::Respond { response: Answer::Cancelled(false), .. }) => {
                    Err("`cancelled` can only be true.".into())
                }
                (session_id, request_id, call) => Ok(Self::Chat { session_id, request_id, call }),
            },
            _ => Err(format!("There is no request of type `{type:.80}`.")),
        }
    }

    pub fn echo(&self) -> Value {
        let body = match self {
            Self::Chat { call, .. } => json!(call),
            Self::Query { query, .. } => json!(query),
            Self::Terminal { call, .. } => json!(call),
        };
        self.ids().on(body)
    }

    pub fn ids(&self) -> Ids {
        Ids(match self {
            Self::Chat { session_id, request_id, .. } => {
                vec![("sessionId", session_id.clone()), ("requestId", request_id.clone())]
            }
            Self::Query { request_id, .. } => vec![("requestId", request_id.clone())],
            Self::Terminal { session_id, .. } => vec![("sessionId", session_id.clone())],
        })
    }
}

/// The ids of a request, which its reply repeats.
pub struct Ids(Vec<(&'static str, String)>);

impl Ids {
    pub fn on(&self, mut message: Value) -> Value {
        self.0.iter().for_each(|(name, id)| message[name] = id.as_str().into());
        message
    }

    pub fn blank(&self) -> Option<&'static str> {
        self.0.iter().find(|(_, id)| id.trim().is_empty()).map(|(name, _)| *name)
    }
}

fn check_lengths(fields: &Map<String, Value>) -> Result<(), String> {
    let is_long = |name: &&str| fields.get(*name).is_some_and(|id| json_len(id) > ID_BYTES + "\"\"".len());
    ID_FIELDS
        .into_iter()
        .find(is_long)
        .map_or(Ok(()), |name| Err(format!("`{name}` takes at most {ID_BYTES} bytes.")))
}

fn rest<T: serde::de::DeserializeOwned>(fields: Map<String, Value>) -> Result<T, String> {
    serde_json::from_value(fields.into()).map_err(|error| format!("The request is malformed: {error}."))
}
