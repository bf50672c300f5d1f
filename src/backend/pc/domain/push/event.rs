//! What a chat's line in the inbox is worth a notification for.

use super::ID_BYTES;
use crate::domain::{
    chat::text,
    protocol::{
        approval::Action,
        chat::{Attention, Question, QuestionForm},
        inbox::ChatSummary,
        push::PushKind,
    },
};

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    pub kind: PushKind,
    /// Another question is another event. Other words alone are not.
    pub question_id: Option<String>,
    pub title: String,
    pub text: String,
}

impl Event {
    pub fn of(chat: &ChatSummary) -> Option<Self> {
        let kind = match chat.attention {
            Attention::NeedsYou => PushKind::NeedsYou,
            Attention::Done => PushKind::Done,
            Attention::Failed => PushKind::Failed,
            Attention::Working | Attention::Idle => return None,
        };
        let text = chat.question.as_ref().map(asked).or_else(|| chat.detail.clone()).unwrap_or_default();
        (chat.chat_id.len() <= ID_BYTES).then(|| Self {
            kind,
            question_id: chat.question.as_ref().map(|question| question.id.clone()),
            title: one_line(&chat.title),
            text: one_line(&text),
        })
    }
}

fn asked(question: &Question) -> String {
    let subject = match &question.form {
        QuestionForm::Confirm { message } => message,
        QuestionForm::Approval(approval) => match &approval.action {
            Action::Command { command } => command,
            Action::Change { path, .. } => path,
            Action::Call { .. } => "",
        },
        _ => "",
    };
    format!("{} {}", text::head(&question.title, 1 << 10), text::head(subject, 1 << 10))
}

/// Without the colours and links that extensions use, or any other control character.
fn one_line(words: &str) -> String {
    text::preview(&text::plain(words).replace(char::is_control, " "))
}
