//! The steps that every tool call passes before it runs: approval, then a checkpoint.
//!
//! A gate serves one Pi and knows no transport. Whoever drives it runs each message in a task of its
//! own, as several may be open at once, and drops those tasks on Stop: a step must bear being dropped.

use std::path::{Path, PathBuf};

use crate::domain::chat::call::{Relayed, ToolCall, Verdict};

pub struct Gate {
    pub chat_id: String,
    pub workspace: PathBuf,
}

impl Gate {
    pub fn new(chat_id: &str, workspace: &Path) -> Self {
        Self { chat_id: chat_id.into(), workspace: workspace.into() }
    }

    /// The answer for our extension.
    pub async fn answer(&self, message: Relayed) -> String {
        match message {
            Relayed::Call(call) => self.admit(&call).await.to_json(),
            Relayed::End { .. } => String::new(),
        }
    }

    async fn admit(&self, call: &ToolCall) -> Verdict {
        match self.approve(call).await {
            Ok(()) => Verdict::Allow { report_end: false },
            Err(reason) => Verdict::Deny(reason),
        }
    }

    /// `Err` holds the reason that the model reads.
    async fn approve(&self, _call: &ToolCall) -> Result<(), String> {
        Ok(())
    }
}
