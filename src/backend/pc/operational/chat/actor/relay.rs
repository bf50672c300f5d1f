//! Carrying our extension's messages to the gate and its answers back, beside the actor's loop.

use serde_json::{Value, json};
use tokio::task::{JoinError, JoinSet};

use super::Actor;
use crate::domain::chat::call::Relayed;

impl Actor {
    pub(super) fn on_relay(&mut self, id: String, message: Option<Relayed>) {
        let staying = self.pi.as_ref().filter(|pi| pi.stop_by.is_none() && !pi.is_retiring());
        // Without an answer, the extension blocks the call.
        let (Some(pi), Some(message)) = (staying, message) else { return self.cancel_question(&id) };
        let gate = pi.gate.clone();
        self.relays.spawn(async move {
            json!({ "type": "extension_ui_response", "id": id, "value": gate.answer(message).await })
        });
    }

    pub(super) fn answer_relay(&mut self, answered: Result<Value, JoinError>) {
        match answered {
            Ok(response) => self.pi.iter().for_each(|pi| pi.process.send(&response)),
            Err(error) => self.fail(&format!("Regy failed while it checked a tool call: {error}")),
        }
    }

    /// For when Pi is stopping or leaving, which ends its own wait. No answer that is ready goes out.
    pub(super) fn drop_relays(&mut self) {
        self.relays = JoinSet::new();
        self.drop_approvals();
    }
}
