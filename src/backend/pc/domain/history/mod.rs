//! What is known of stored conversations as a whole: their rows, their words and their cost.

pub mod query;
pub mod snippet;
pub mod tally;
pub mod words;

use std::path::PathBuf;

use crate::domain::{
    chat::{
        entry::{Body, Entry},
        json,
        message::Role,
    },
    protocol::{chat::Attention, inbox::ChatSummary},
    review::project_of,
};

/// The title of a conversation with neither a name nor a prompt in words.
pub const UNTITLED: &str = "(no messages)";

#[derive(Debug, Clone, PartialEq)]
pub struct StoredChat {
    pub chat_id: String,
    /// Canonical.
    pub file: PathBuf,
    /// Canonical, as far as it still exists.
    pub workspace: PathBuf,
    /// The name, else the start of the first prompt. A late name is missing until `cost` is known.
    pub title: String,
    /// The file's modification time, in epoch milliseconds.
    pub updated_at: u64,
    /// US dollars, on all branches. `None` until the file has been read through once.
    pub cost: Option<f64>,

    pub profile: Option<String>,
}

impl From<StoredChat> for ChatSummary {
    fn from(chat: StoredChat) -> Self {
        Self {
            chat_id: chat.chat_id,
            workspace: chat.workspace.to_string_lossy().into_owned(),
            project: project_of(&chat.workspace),
            profile: chat.profile,
            title: chat.title,
            updated_at: chat.updated_at,
            attention: Attention::Idle,
            detail: None,
            question: None,
            in_terminal: false,
        }
    }
}

/// Whether a chat of that profile passes a request's `profile` filter.
pub fn passes(profile: Option<&str>, filter: Option<&str>) -> bool {
    filter.is_none_or(|wanted| profile.unwrap_or_default() == wanted)
}

/// What search covers of an entry: a prompt or an answer, without thoughts and tools.
pub fn searched_text(entry: &Entry) -> Option<String> {
    let message = entry.message()?;
    let text = match message.role {
        Role::User => message.prompt_text(),
        Role::Assistant => message.text(),
        _ => return None,
    };
    (!text.trim().is_empty()).then_some(text)
}

/// `provider/id` of the model that this entry chooses or comes from.
pub fn model_in_use(entry: &Entry) -> Option<String> {
    match &entry.body {
        Body::Model(chosen) => Some(format!("{}/{}", chosen.provider, chosen.id)),
        Body::Message(message) => message.model_ref().map(|it| format!("{}/{}", it.provider, it.id)),
        _ => None,
    }
}

/// `provider/id` of a `usage` entry, which bills a model that need not be the one in use.
pub fn model_beside(entry: &Entry, line: &[u8]) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct Billed {
        provider: String,
        model: String,
    }
    let Body::Other = entry.body else { return None };
    json::parse(line).map(|Billed { provider, model }| format!("{provider}/{model}"))
}
