//! A session as of its latest event. Only observations move it on, so a snapshot made from it
//! holds every event up to its number and none after.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use serde_json::{Value, json};
use tokio::time::Instant;

use super::{super::audience::Audience, prompt::Prompt, shapes};
use crate::{
    domain::{
        chat::event::record_in,
        protocol::chat::{Activity, ChatState},
    },
    operational::chat::raw::Observation,
};

/// Of finished prompts, cancelled prompts and answered dialogs.
const REMEMBERED: usize = 32;
/// How long the end of a run waits for Pi's statistics.
pub const STATS_PATIENCE: Duration = Duration::from_secs(1);

pub struct Live {
    pub id: String,
    audience: Arc<Audience>,
    /// The number of Pi's latest event.
    pub sequence: u64,
    message_count: u64,
    /// Events that wait for `chat.session.started`.
    pub held: Option<Vec<Value>>,
    pub is_gone: bool,

    /// Of the latest observation.
    pub step: u64,
    pub state: ChatState,
    pub file_end: u64,
    pub pid: Option<i32>,
    /// Pi's latest answer to `get_state`, with later changes of model and name.
    pub pi_state: Value,
    pub stats: Value,
    pub pi_queue: Value,
    /// Set by an extension; it stands for the name until that changes.
    pub title: Option<String>,

    pub run: Run,
    /// The last run ended in an error.
    pub has_failed: bool,
    /// The message that started last. The file may lack it, or be ahead of its events.
    pub latest: Option<Latest>,
    /// The calls of the latest answer that have started.
    pub tools: Vec<Value>,

    pub prompt: Option<Prompt>,
    pub finished_prompts: VecDeque<String>,
    /// User messages of prompts that Pi never got.
    pub canceled: VecDeque<Value>,
    pub answered: VecDeque<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Run {
    Over,
    Going,
    /// Its last status is out, but Pi has not settled.
    Ending,
    /// Pi has settled, and its statistics are awaited.
    Counting {
        until: Instant,
        owes_status: bool,
    },
}

#[derive(Clone)]
pub struct Latest {
    pub stamp: Option<String>,
    pub message: Value,
    pub is_open: bool,
}

impl Live {
    pub fn new(id: String, audience: Arc<Audience>, first: Observation, unfinished: Option<Value>) -> Self {
        let state = *first.state.unwrap_or_default();
        let mut live = Self {
            id,
            audience,
            sequence: 0,
            message_count: 0,
            held: None,
            is_gone: false,
            step: first.step,
            file_end: first.file_end,
            pid: first.pid,
            pi_state: json!({}),
            stats: Value::Null,
            pi_queue: json!({ "steering": [], "followUp": [] }),
            title: state.window_title.clone(),
            run: if state.activity == Activity::Running { Run::Going } else { Run::Over },
            state,
            has_failed: false,
            latest: None,
            tools: Vec::new(),
            prompt: None,
            finished_prompts: VecDeque::new(),
            canceled: VecDeque::new(),
            answered: VecDeque::new(),
        };
        live.latest = unfinished.map(|pi| Latest {
            stamp: shapes::stamp_id(&pi),
            message: shapes::message(&live.next_message_id(), pi),
            is_open: true,
        });
        live
    }

    pub fn observe(&mut self, observation: Observation) {
        (self.step, self.file_end, self.pid) = (observation.step, observation.file_end, observation.pid);
        let old_state = observation.state.map(|state| std::mem::replace(&mut self.state, *state));
        if let Some((record, _)) = observation.record.as_deref().and_then(record_in::<Value>) {
            self.translate(record);
        }
        if let Some(cause) = observation.failure {
            return self.exit(&cause);
        }
        if observation.is_rewritten && self.held.is_none() {
            self.ask_for_resync("The conversation was changed elsewhere.");
        }
        if let Some(old_state) = old_state {
            self.request_approvals(&old_state.questions);
            // A Pi that is ended in mid-run does not say that it has settled.
            if self.state.activity == Activity::Idle && matches!(self.run, Run::Going | Run::Ending) {
                self.end_run();
            }
            self.follow_prompt();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.prompt.is_some() || self.state.activity != Activity::Idle
    }

    /// Busy only for a moment more, although the client has seen the run's last status.
    pub fn is_winding_down(&self) -> bool {
        self.state.activity == Activity::Stopping || matches!(self.run, Run::Ending | Run::Counting { .. })
    }

    pub fn end_run(&mut self) {
        if matches!(self.run, Run::Going | Run::Counting { owes_status: true, .. }) {
            self.status("settled");
        }
        (self.run, self.latest) = (Run::Over, None);
        self.tools.clear();
        self.finish_accepted_prompt();
    }

    pub fn exit(&mut self, cause: &str) {
        self.refuse_for_lack_of_pi(cause);
        let message = cause.trim();
        self.notice("chat.status", json!({ "status": "error" }));
        self.notice(
            "chat.error",
            json!({ "code": "BACKEND_DISCONNECTED", "message": message, "recoverable": false }),
        );
        self.notice("chat.status", json!({ "status": "exited" }));
        self.notice("chat.exited", json!({ "message": message }));
        self.is_gone = true;
    }

    pub fn ask_for_resync(&mut self, reason: &str) {
        self.notice("chat.resync-required", json!({ "reason": reason }));
    }

    pub fn next_message_id(&mut self) -> String {
        self.message_count += 1;
        format!("{}:message:{}", self.id, self.message_count)
    }

    pub fn status(&mut self, status: &str) {
        self.has_failed = status == "error";
        self.event("chat.status", json!({ "status": status }));
    }

    pub fn event(&mut self, r#type: &str, fields: Value) {
        self.emit(r#type, self.sequence.into(), fields);
    }

    /// An event with no number, which clients apply whatever their snapshot.
    pub fn notice(&mut self, r#type: &str, fields: Value) {
        self.emit(r#type, Value::Null, fields);
    }

    fn emit(&mut self, r#type: &str, sequence: Value, mut event: Value) {
        (event["type"], event["sessionId"]) = (r#type.into(), self.id.as_str().into());
        event["eventSequence"] = sequence;
        self.send(event);
    }

    pub fn send(&mut self, event: Value) {
        match &mut self.held {
            _ if self.is_gone => {}
            Some(held) => held.push(event),
            None => self.audience.chat_event(&self.id, event),
        }
    }
}

pub fn remember<T>(list: &mut VecDeque<T>, item: T) {
    list.push_back(item);
    list.drain(..list.len().saturating_sub(REMEMBERED));
}
