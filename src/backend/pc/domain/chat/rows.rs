//! The rows that one entry adds to a transcript.

use super::{
    blob::{Origin, Part},
    entry::{Body, Entry},
    message::{BlockKind, Message, Role},
    text, tool,
};
use crate::domain::protocol::transcript::{Clip, Notice, Outcome, Row, RowKind, ToolStatus};

/// Prompts, answers and thoughts travel whole up to this size.
const PROSE_BYTES: usize = 1 << 20;
/// Summaries, extension messages and errors are folded away or short.
const NOTICE_BYTES: usize = 8 << 10;

pub(super) fn row(id: String, at: u64, Clip { text, more }: Clip, kind: RowKind) -> Row {
    Row { id, at, text, more, kind }
}

pub(super) fn plain(text: &str) -> Clip {
    Clip { text: text.into(), more: None }
}

pub(super) fn cut(id: String, at: u64) -> Row {
    row(id, at, plain(""), RowKind::Notice { notice: Notice::Cut, title: "This turn was cut short".into() })
}

pub(super) fn of_entry(entry: &Entry) -> Vec<Row> {
    let origin = Origin(Some(entry));
    let notice = |notice, title: &str, text: &str| {
        let kind = RowKind::Notice { notice, title: title.into() };
        vec![row(entry.id.clone(), entry.at, origin.head(Part::Text, text, NOTICE_BYTES), kind)]
    };
    match &entry.body {
        Body::Compaction(summary) => notice(Notice::Compaction, "Earlier messages were summarised", summary),
        Body::BranchSummary(summary) => notice(Notice::BranchSummary, "Summary of another branch", summary),
        Body::Message(message) => match message.role {
            Role::User => of_prompt(entry.key(), message, origin, entry.at),
            Role::Assistant => of_answer(entry, message),
            Role::BashExecution => vec![tool::of_user_command(entry, message)],
            Role::Custom if message.display => notice(
                Notice::Extension,
                message.custom_type.as_deref().unwrap_or("Extension"),
                &message.text(),
            ),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// A steer waits for the running tools, so its time is `taken_at` and not that of its sending.
pub(super) fn of_prompt(key: &str, message: &Message, origin: Origin, taken_at: u64) -> Vec<Row> {
    let stamp = message.prompt_stamp();
    let steer = stamp.is_some_and(|stamp| stamp.steer);
    let at = if steer { taken_at } else { message.timestamp };
    let kind = RowKind::Prompt {
        images: origin.images(),
        request_id: stamp.map(|stamp| stamp.request_id.clone()),
        steer,
    };
    let text = origin.head(Part::Text, &message.prompt_text(), PROSE_BYTES);
    let cut = stamp.filter(|stamp| stamp.after_cut).map(|_| cut(format!("{key}.cut"), message.timestamp));
    cut.into_iter().chain([row(key.into(), at, text, kind)]).collect()
}

fn of_answer(entry: &Entry, message: &Message) -> Vec<Row> {
    let origin = Origin(Some(entry));
    let outcome = match message.stop_reason.as_deref() {
        Some("aborted") => Outcome::Stopped,
        Some("error") => Outcome::Failed,
        Some("length") => Outcome::Length,
        _ if message.content.iter().any(|block| block.kind == BlockKind::ToolCall) => Outcome::Tools,
        _ => Outcome::Done,
    };
    let status = match outcome {
        Outcome::Stopped | Outcome::Failed => ToolStatus::Interrupted,
        _ => ToolStatus::Pending,
    };
    let blocks = message.content.iter().enumerate().filter_map(|(index, block)| {
        let (text, kind) = match block.kind {
            BlockKind::ToolCall => (plain(""), tool::of_call(block, index, status, origin)),
            _ if block.text.trim().is_empty() => return None,
            BlockKind::Text => (origin.head(Part::Block(index), &block.text, PROSE_BYTES), RowKind::Text),
            BlockKind::Thinking => {
                (origin.head(Part::Block(index), &block.text, PROSE_BYTES), RowKind::Thinking)
            }
            BlockKind::Image | BlockKind::Other => return None,
        };
        Some(row(format!("{}.{index}", entry.key()), message.timestamp, text, kind))
    });
    let step = RowKind::Step {
        outcome,
        model: message.model.clone().unwrap_or_default(),
        usage: message.usage,
        duration_ms: message.duration_ms.map_or(entry.at.saturating_sub(message.timestamp), |ms| ms as u64),
    };
    let error = message.error_message.as_deref().filter(|_| outcome == Outcome::Failed).unwrap_or_default();
    let step = row(format!("{}.end", entry.key()), entry.at, plain(text::head(error, NOTICE_BYTES)), step);
    blocks.chain([step]).collect()
}
