//! Turns a message into a frame's payload, which never exceeds the limit.

use bytes::Bytes;
use serde::Serialize;
use serde_json::{Value, json, value::RawValue};

use super::timestamp;
use crate::domain::chat::text;

pub const FRAME_BYTES: usize = 4 << 20;
/// The rest of a frame is for the envelope.
pub const MESSAGE_BYTES: usize = FRAME_BYTES - 1024;
pub const TRUNCATED: &str = " [truncated]";
pub const AGENT_ID: &str = "local";
const RAW_BYTES: usize = 256;
/// Paths and ids are shorter than this, so they are never cut.
const WHOLE_STRING_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// `regy/ui/1`.
    Envelope,
    /// The outbound WebSocket.
    Bare,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Envelope<'a> {
    kind: &'a str,
    direction: &'a str,
    agent_id: &'a str,
    message: &'a RawValue,
    raw: &'a str,
    timestamp: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    decoded_output: Option<&'a str>,
}

impl Framing {
    pub fn encode(self, message: Value) -> Bytes {
        self.wrap("agent->ui", message, None)
    }

    pub fn encode_output(self, message: Value, output: &[u8]) -> Bytes {
        self.wrap("agent->ui", message, Some(output))
    }

    pub fn echo(self, request: Value) -> Option<Bytes> {
        (self == Self::Envelope).then(|| self.wrap("ui->agent", request, None))
    }

    /// The answer to what is no request at all.
    pub fn complaint(self, cause: &str) -> Bytes {
        let message = text::head(cause, WHOLE_STRING_BYTES / 4);
        let complaint = match self {
            Self::Envelope => json!({ "kind": "error", "message": message, "timestamp": timestamp() }),
            Self::Bare => json!({ "type": "error", "code": "INVALID_MESSAGE", "message": message }),
        };
        complaint.to_string().into()
    }

    fn wrap(self, direction: &str, mut message: Value, output: Option<&[u8]>) -> Bytes {
        let serialise = |message: &Value| serde_json::value::to_raw_value(message).unwrap_or_default();
        let mut json = serialise(&message);
        if json.get().len() > MESSAGE_BYTES {
            fit(&mut message, MESSAGE_BYTES);
            json = serialise(&message);
        }
        if self == Self::Bare {
            return String::from(Box::<str>::from(json)).into();
        }
        let is_short = json.get().len() <= RAW_BYTES && json_len(json.get()) <= RAW_BYTES;
        let decoded = output.map(String::from_utf8_lossy);
        let envelope = Envelope {
            kind: "protocol",
            direction,
            agent_id: AGENT_ID,
            message: &json,
            raw: if is_short { json.get() } else { "[transcript payload omitted]" },
            timestamp: timestamp(),
            decoded_output: decoded.as_deref(),
        };
        serde_json::to_vec(&envelope).unwrap_or_default().into()
    }
}

pub fn json_len(value: &(impl Serialize + ?Sized)) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}

/// Makes a message fit and keeps its shape: first the longest texts lose their ends, then the
/// longest lists. Returns its size.
pub fn fit(message: &mut Value, limit: usize) -> usize {
    let (mut size, mut longest) = (json_len(message), limit);
    while size > limit && longest > WHOLE_STRING_BYTES {
        longest = WHOLE_STRING_BYTES.max(longest * 3 / 4);
        if cut_strings(message, longest) {
            size = json_len(message);
        }
    }
    while size > limit {
        cut_bulk(message, size - limit);
        size = json_len(message);
    }
    size
}

fn cut_strings(value: &mut Value, longest: usize) -> bool {
    let cut_each = |any, inner: &mut Value| cut_strings(inner, longest) | any;
    match value {
        Value::String(whole) if whole.len() > longest => {
            *whole = format!("{}{TRUNCATED}", text::head(whole, longest - TRUNCATED.len()));
            true
        }
        Value::Array(items) => items.iter_mut().fold(false, cut_each),
        Value::Object(fields) => fields.values_mut().fold(false, cut_each),
        _ => false,
    }
}

/// Goes down to where the bulk is, and drops the last members there.
fn cut_bulk(value: &mut Value, excess: usize) {
    let size = json_len(value);
    let members: Vec<&mut Value> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => return,
    };
    let kept = members.len() * size.saturating_sub(excess) / size;
    let is_container = |member: &&mut Value| member.is_array() || member.is_object();
    let bulk = members.into_iter().filter(is_container).find(|member| json_len(&**member) > size / 4);
    if let Some(bulk) = bulk.filter(|bulk| json_len(&**bulk) > WHOLE_STRING_BYTES) {
        return cut_bulk(bulk, excess);
    }
    match value {
        Value::Array(items) => items.truncate(kept),
        Value::Object(fields) => *fields = std::mem::take(fields).into_iter().take(kept).collect(),
        _ => {}
    }
}
