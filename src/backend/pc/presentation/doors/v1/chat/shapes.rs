//! Pi's JSON in v1's shapes. Only named fields are copied, so our stamps stay behind.

use serde_json::{Value, json};

use super::super::pick;

const STOP_REASONS: [&str; 5] = ["stop", "length", "toolUse", "error", "aborted"];
/// The field that our extension adds to a message.
const STAMP: &str = "regy";

pub fn stamp_id(message: &Value) -> Option<String> {
    message[STAMP]["id"].as_str().map(Into::into)
}

/// The id under which the router was given this prompt.
pub fn stamped_request(message: &Value) -> Option<&str> {
    message[STAMP]["prompt"]["requestId"].as_str()
}

pub fn message(id: &str, mut pi: Value) -> Value {
    let text = |field: &str| pi[field].as_str().unwrap_or_default();
    let (role, content) = match text("role") {
        "user" => ("user", blocks(pi["content"].take())),
        "assistant" => ("assistant", blocks(pi["content"].take())),
        "system" => ("system", blocks(pi["content"].take())),
        "toolResult" => {
            let mut result = json!({ "type": "toolResult", "toolCallId": text("toolCallId"), "isError": pi["isError"] == true });
            result["content"] = pi["content"].take();
            ("tool", vec![result])
        }
        "bashExecution" => ("system", blocks(format!("$ {}\n{}", text("command"), text("output")).into())),
        _ => {
            pi.as_object_mut().map(|fields| fields.remove(STAMP));
            ("system", vec![unknown(pi.take())])
        }
    };
    let stop_reason = match pi["stopReason"].as_str() {
        // Pi's word for an answer that has not stopped yet.
        None | Some("pending") => Value::Null,
        Some(known) if STOP_REASONS.contains(&known) => known.into(),
        Some(other) => json!({ "unknown": other }),
    };
    let mut message = json!({
        "id": id,
        "role": role,
        "timestamp": pi["timestamp"].as_u64(),
        "provider": pi["provider"].as_str(),
        "model": pi["model"].as_str(),
        "usage": pi["usage"],
        "stopReason": stop_reason,
        "errorMessage": pi["errorMessage"].as_str(),
    });
    message["content"] = content.into();
    message
}

fn blocks(content: Value) -> Vec<Value> {
    match content {
        Value::String(text) => vec![json!({ "type": "text", "text": text })],
        Value::Array(all) => all.into_iter().map(block).collect(),
        _ => Vec::new(),
    }
}

pub fn block(mut pi: Value) -> Value {
    let prose = |kind: &str, text: Value| Value::from_iter([("type", kind.into()), ("text", text)]);
    match pi["type"].as_str() {
        Some("text") if pi["text"].is_string() => prose("text", pi["text"].take()),
        Some("thinking") if pi["thinking"].is_string() => prose("thinking", pi["thinking"].take()),
        Some("toolCall") if pi["id"].is_string() && pi["name"].is_string() => {
            pick(&pi, &["type", "id", "name", "arguments"])
        }
        _ => unknown(pi),
    }
}

fn unknown(value: Value) -> Value {
    Value::from_iter([("type", "unknown".into()), ("value", value)])
}

/// A call that runs and has printed nothing.
pub fn tool(id: &Value, name: &Value, arguments: &Value) -> Value {
    json!({ "id": id, "name": name, "arguments": arguments, "output": null, "isError": false, "status": "running" })
}

pub fn finish_tool(tool: &mut Value, output: Value, is_error: bool) {
    (tool["output"], tool["isError"]) = (output, is_error.into());
    tool["status"] = if is_error { "failed" } else { "succeeded" }.into();
}

pub fn stats(pi: &Value) -> Value {
    let counts = ["userMessages", "assistantMessages", "toolCalls", "toolResults", "totalMessages"];
    let mut stats = pick(pi, &[&counts[..], &["sessionFile", "sessionId", "cost"]].concat());
    stats["tokens"] = pick(&pi["tokens"], &["input", "output", "cacheRead", "cacheWrite", "total"]);
    stats["contextUsage"] = pick_if_object(&pi["contextUsage"], &["tokens", "contextWindow", "percent"]);
    stats
}

pub fn compaction(record: &Value, has_started: bool) -> Value {
    let fields = ["summary", "firstKeptEntryId", "tokensBefore", "estimatedTokensAfter", "details"];
    json!({
        "started": has_started,
        "reason": record["reason"].as_str().unwrap_or_default(),
        "result": pick_if_object(&record["result"], &fields),
        "aborted": record["aborted"] == true,
        "willRetry": record["willRetry"] == true,
        "error": record["errorMessage"].as_str(),
    })
}

pub fn retry(record: &Value, has_started: bool) -> Value {
    let mut retry = pick(record, &["attempt", "maxAttempts", "delayMs", "success"]);
    retry["started"] = has_started.into();
    retry["error"] = record[if has_started { "errorMessage" } else { "finalError" }].clone();
    retry
}

/// An extension's request, with all but its id and method as the payload.
pub fn ui(mut record: Value) -> Value {
    let mut ui = pick(&record, &["id", "method"]);
    if let Some(fields) = record.as_object_mut() {
        fields.retain(|name, _| !["type", "id", "method"].contains(&name.as_str()));
    }
    ui["payload"] = record;
    ui
}

fn pick_if_object(object: &Value, fields: &[&str]) -> Value {
    if object.is_object() { pick(object, fields) } else { Value::Null }
}
