//! Which v1 events each of Pi's records becomes, and in what order.

use serde_json::{Value, json};
use tokio::time::Instant;

use super::{
    super::pick,
    live::{Latest, Live, Run, STATS_PATIENCE},
    shapes, snapshot,
};
use crate::domain::protocol::chat::{Question, QuestionForm};

const DIALOGS: [&str; 4] = ["select", "confirm", "input", "editor"];
/// Far above any answer's number of blocks; it bounds what a wrong index can make us allocate.
const BLOCKS: u64 = 10_000;

impl Live {
    pub fn translate(&mut self, mut record: Value) {
        let Some(Value::String(r#type)) = record.get_mut("type").map(Value::take) else { return };
        if r#type == "response" {
            return self.on_response(record);
        }
        if r#type == "agent_start" && matches!(self.run, Run::Counting { .. }) {
            self.end_run();
        }
        self.sequence += 1;
        let will_retry = record["willRetry"] == true;
        match r#type.as_str() {
            "agent_start" | "turn_start" => {
                self.accept_prompt();
                self.run = Run::Going;
                self.status("streaming");
            }
            "message_start" => self.on_message_start(record["message"].take()),
            "message_update" => self.on_message_update(record["assistantMessageEvent"].take()),
            "message_end" => self.on_message_end(record["message"].take()),
            "tool_execution_start" | "tool_execution_update" | "tool_execution_end" => {
                self.on_tool(&r#type, record)
            }
            "turn_end" => self.usage(&format!("{}:turn", self.id), &record["message"]),
            "agent_end" => {
                self.event("chat.agent.end", json!({ "willRetry": will_retry }));
                if will_retry {
                    self.retrying();
                }
            }
            "agent_settled" => {
                self.run = Run::Counting {
                    until: Instant::now() + STATS_PATIENCE,
                    owes_status: self.run != Run::Ending,
                };
            }
            "compaction_start" => {
                self.status("compacting");
                self.event("chat.compaction", shapes::compaction(&record, true));
            }
            "compaction_end" => {
                self.event("chat.compaction", shapes::compaction(&record, false));
                if will_retry { self.retrying() } else { self.status("idle") }
            }
            "auto_retry_start" => {
                self.retrying();
                self.event("chat.retry", shapes::retry(&record, true));
            }
            "auto_retry_end" => {
                self.event("chat.retry", shapes::retry(&record, false));
                if record["success"] == true { self.status("streaming") } else { self.end_early("error") }
            }
            "queue_update" => {
                // Each abort of ours clears Pi's queue, mostly when it is empty anyway.
                let queue = pick(&record, &["steering", "followUp"]);
                if std::mem::replace(&mut self.pi_queue, queue.clone()) != queue {
                    self.event("chat.queue", queue);
                }
            }
            "thinking_level_changed" => self.event("chat.thinking-level", pick(&record, &["level"])),
            "session_info_changed" => {
                (self.title, self.pi_state["sessionName"]) = (None, record["name"].clone());
                self.event("chat.session-info", pick(&record, &["name"]));
            }
            "extension_ui_request" => self.on_ui_request(shapes::ui(record)),
            "extension_error" => {
                let mut status = json!({ "payload": pick(&record, &["extensionPath", "error"]) });
                record["event"].as_str().into_iter().for_each(|event| status["method"] = event.into());
                self.event("chat.extension.status", status);
            }
            _ => {}
        }
    }

    fn on_response(&mut self, mut record: Value) {
        let data = record["data"].take();
        match record["command"].as_str() {
            _ if !data.is_object() => {}
            Some("get_state") => self.pi_state = data,
            Some("set_model") => self.pi_state["model"] = data,
            Some("get_session_stats") => {
                self.stats = shapes::stats(&data);
                if matches!(self.run, Run::Counting { .. }) {
                    self.event("chat.stats", json!({ "stats": self.stats }));
                    self.end_run();
                }
            }
            _ => {}
        }
    }

    fn retrying(&mut self) {
        if self.run == Run::Ending {
            self.run = Run::Going;
        }
        self.status("retrying");
    }

    fn end_early(&mut self, status: &str) {
        if self.run == Run::Going {
            self.run = Run::Ending;
        }
        self.status(status);
    }

    fn on_message_start(&mut self, mut pi: Value) {
        if pi["role"] == "assistant" {
            // Pi serialises the start late, when it may hold text that deltas will bring again.
            pi["content"] = json!([]);
        }
        let id = self.id_of_prompt(&pi).unwrap_or_else(|| self.next_message_id());
        let (stamp, message) = (shapes::stamp_id(&pi), shapes::message(&id, pi));
        self.event("chat.message.start", json!({ "message": message }));
        self.latest = Some(Latest { stamp, message, is_open: true });
    }

    fn on_message_update(&mut self, mut update: Value) {
        let Some(Latest { message, .. }) = self.latest.as_mut().filter(|latest| latest.is_open) else {
            return;
        };
        let Some(index) = update["contentIndex"].as_u64().filter(|index| *index < BLOCKS) else { return };
        let mut event = json!({ "messageId": message["id"], "contentIndex": index });
        let Value::Array(content) = &mut message["content"] else { return };
        content.resize_with(content.len().max(index as usize + 1), || json!({ "type": "text", "text": "" }));
        let (block, delta) = (&mut content[index as usize], update["delta"].take());
        let (kind, field, value) = match update["type"].as_str().unwrap_or_default() {
            prose @ ("text_delta" | "thinking_delta") => {
                let kind = if prose == "text_delta" { "text" } else { "thinking" };
                if let (Value::String(text), Some(piece)) = (&mut block["text"], delta.as_str()) {
                    text.push_str(piece);
                }
                block["type"] = kind.into();
                (kind, "delta", delta)
            }
            "toolcall_start" => {
                let (id, name) = (&update["id"], &update["toolName"]);
                return *block = json!({ "type": "toolCall", "id": id, "name": name, "arguments": {} });
            }
            "toolcall_delta" => ("tool_call_delta", "delta", delta),
            "toolcall_end" => {
                *block = shapes::block(update["toolCall"].take());
                ("tool_call_complete", "content", block.clone())
            }
            _ => return,
        };
        (event["kind"], event[field]) = (kind.into(), value);
        self.event("chat.message.delta", event);
    }

    fn on_message_end(&mut self, pi: Value) {
        let Some(open) = self.latest.take_if(|latest| latest.is_open) else {
            return self.ask_for_resync("A message began before this session did.");
        };
        let id = open.message["id"].as_str().unwrap_or_default();
        let message = shapes::message(id, pi);
        self.usage(id, &message);
        self.event("chat.message.end", json!({ "message": message }));
        match message["stopReason"].as_str() {
            Some("aborted") => self.end_early("settled"),
            Some("error") => {
                self.end_early("error");
                let cause = message["errorMessage"].as_str().unwrap_or("The model's provider failed.");
                self.event(
                    "chat.error",
                    json!({ "code": "provider_error", "message": cause, "recoverable": true }),
                );
            }
            _ => {}
        }
        if message["role"] != "tool" {
            self.tools.clear();
        }
        self.latest = Some(Latest { stamp: open.stamp, message, is_open: false });
    }

    fn usage(&mut self, message_id: &str, message: &Value) {
        if !message["usage"].is_null() {
            self.event("chat.usage", json!({ "messageId": message_id, "usage": message["usage"] }));
        }
    }

    fn on_tool(&mut self, r#type: &str, mut record: Value) {
        let known = self.tools.iter().position(|tool| tool["id"] == record["toolCallId"]);
        let at = known.unwrap_or_else(|| {
            self.tools.push(shapes::tool(&record["toolCallId"], &record["toolName"], &record["args"]));
            self.tools.len() - 1
        });
        let tool = &mut self.tools[at];
        let (r#type, mut event) = match r#type {
            "tool_execution_start" => ("chat.tool.start", json!({})),
            "tool_execution_update" => {
                tool["output"] = record["partialResult"].take();
                ("chat.tool.update", json!({ "outputIsAccumulated": true }))
            }
            _ => {
                let mut output = record["result"].take();
                // A second, uncut copy of the output, for scripts inside Pi.
                output.as_object_mut().map(|fields| fields.remove("structuredContent"));
                shapes::finish_tool(tool, output, record["isError"] == true);
                ("chat.tool.end", json!({}))
            }
        };
        event["execution"] = tool.clone();
        self.event(r#type, event);
    }

    /// They come from us, so no record of Pi's tells of them.
    pub(super) fn request_approvals(&mut self, known: &[Question]) {
        let is_new = |it: &&Question| {
            matches!(it.form, QuestionForm::Approval(_)) && known.iter().all(|old| old.id != it.id)
        };
        let dialogs: Vec<_> = self.state.questions.iter().filter(is_new).map(snapshot::dialog).collect();
        for dialog in dialogs {
            self.sequence += 1;
            self.on_ui_request(dialog);
        }
    }

    fn on_ui_request(&mut self, ui: Value) {
        let r#type = match ui["method"].as_str().unwrap_or_default() {
            "notify" => "chat.notification",
            "setStatus" | "status" => "chat.extension.status",
            method => {
                if method == "setTitle" {
                    self.title = ui["payload"]["title"].as_str().map(Into::into);
                } else if DIALOGS.contains(&method) {
                    // Pi waits for the answer, so nothing may be held back any longer.
                    self.announce(|_| {});
                }
                "chat.extension.request"
            }
        };
        self.event(r#type, ui);
    }
}
