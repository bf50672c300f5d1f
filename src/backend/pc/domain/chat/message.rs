//! A message as Pi stores and streams it. One flat type serves every role.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, value::RawValue};

use super::{journal::PromptKey, json::lenient};
use crate::domain::protocol::{
    model::{Level, ModelRef},
    transcript::Usage,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    User,
    Assistant,
    ToolResult,
    BashExecution,
    #[serde(alias = "hookMessage")]
    Custom,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Message {
    pub role: Role,
    #[serde(deserialize_with = "blocks")]
    pub content: Vec<Block>,
    /// Epoch milliseconds.
    #[serde(deserialize_with = "lenient")]
    pub timestamp: u64,
    #[serde(rename = "regy", deserialize_with = "lenient")]
    pub stamp: Option<Stamp>,
    #[serde(deserialize_with = "usage")]
    pub usage: Usage,
    #[serde(deserialize_with = "lenient")]
    pub duration_ms: Option<f64>,

    pub provider: Option<String>,
    pub model: Option<String>,
    #[serde(deserialize_with = "lenient")]
    pub thinking_level: Option<Level>,
    pub stop_reason: Option<String>,
    pub error_message: Option<String>,

    pub tool_call_id: Option<String>,
    #[serde(deserialize_with = "lenient")]
    pub is_error: bool,
    #[serde(deserialize_with = "lenient")]
    pub details: Details,

    pub command: Option<String>,
    pub output: Option<String>,
    pub exit_code: Option<i64>,

    pub custom_type: Option<String>,
    #[serde(deserialize_with = "lenient")]
    pub display: bool,
}

/// What our extension adds to a message, and Pi then stores with it.
#[derive(Debug, Clone, Deserialize)]
pub struct Stamp {
    /// `<writer>-<n>`: which Pi wrote the message, and its number there.
    pub id: String,
    pub prompt: Option<PromptStamp>,
}

impl Stamp {
    /// Its number, if that writer made it.
    pub fn number_from(&self, writer: &str) -> Option<u64> {
        self.id.strip_prefix(writer)?.strip_prefix('-')?.parse().ok()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PromptStamp {
    pub device_id: String,
    pub request_id: String,
    #[serde(default)]
    pub steer: bool,
    /// The turn before this prompt was cut short.
    #[serde(default)]
    pub after_cut: bool,
    /// What the user typed, where Pi stored something else (an expanded skill, a note on images).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typed: Option<String>,
}

impl PromptStamp {
    pub fn key(&self) -> PromptKey {
        PromptKey(self.device_id.clone(), self.request_id.clone())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum BlockKind {
    Text,
    Thinking,
    Image,
    ToolCall,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Block {
    #[serde(rename = "type")]
    pub kind: BlockKind,
    /// The text, the thought, or an image's base64.
    #[serde(alias = "thinking", alias = "data")]
    pub text: String,
    pub mime_type: String,
    pub id: String,
    pub name: String,
    pub arguments: Value,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Details {
    pub patch: Option<String>,
    pub first_changed_line: Option<u64>,
}

impl Message {
    /// Its text blocks, joined.
    pub fn text(&self) -> String {
        let texts = self.content.iter().filter(|block| block.kind == BlockKind::Text);
        texts.map(|block| block.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// A prompt as the user typed it.
    pub fn prompt_text(&self) -> String {
        self.prompt_stamp().and_then(|stamp| stamp.typed.clone()).unwrap_or_else(|| self.text())
    }

    pub fn prompt_stamp(&self) -> Option<&PromptStamp> {
        self.stamp.as_ref()?.prompt.as_ref()
    }

    pub fn model_ref(&self) -> Option<ModelRef> {
        Some(ModelRef { provider: self.provider.clone()?, id: self.model.clone()? })
    }
}

/// Content is a string, a list or null. A block that cannot be read keeps its place.
fn blocks<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Block>, D::Error> {
    let json = <&RawValue>::deserialize(from)?.get();
    if let Ok(text) = serde_json::from_str(json) {
        return Ok(vec![Block { kind: BlockKind::Text, text, ..Block::default() }]);
    }
    Ok(serde_json::from_str(json).unwrap_or_else(|_| {
        let each: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
        each.iter().map(|block| serde_json::from_str(block.get()).unwrap_or_default()).collect()
    }))
}

pub(super) fn usage<'de, D: Deserializer<'de>>(from: D) -> Result<Usage, D::Error> {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct PiUsage {
        input: u64,
        output: u64,
        cache_read: u64,
        cache_write: u64,
        #[serde(deserialize_with = "lenient")]
        cost: Cost,
    }
    #[derive(Default, Deserialize)]
    struct Cost {
        total: f64,
    }
    let PiUsage { input, output, cache_read, cache_write, cost } = lenient(from)?;
    Ok(Usage { input, output, cache_read, cache_write, cost: cost.total })
}
