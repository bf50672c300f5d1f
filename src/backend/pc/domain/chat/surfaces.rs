//! What extensions ask and show: four dialogs and five surfaces, kept in the chat's state.

use super::{event::UiRequest, text};
use crate::domain::protocol::chat::{
    ChatState, EditorText, ExtensionStatus, Notification, Question, QuestionForm, Severity, Widget,
};

/// Of each of notifications, statuses and widgets; the oldest goes first.
const KEPT: usize = 32;
/// Of a notification, a status or a widget's line. The state is sent whole at each change.
const LINE_BYTES: usize = 8 << 10;
const WIDGET_LINES: usize = 100;

/// A method that we do not know. Pi may be waiting, so it has to be cancelled.
#[derive(Debug, PartialEq, Eq)]
pub struct UnknownMethod {
    pub request_id: String,
}

impl ChatState {
    pub fn apply_ui(&mut self, request: UiRequest, now: u64) -> Result<(), UnknownMethod> {
        let UiRequest { id, title, message, options, key, .. } = request;
        let mut ask = |form| {
            let expires_at = request.timeout.filter(|ms| *ms > 0.0).map(|ms| now.saturating_add(ms as u64));
            self.questions.push(Question { id: id.clone(), title: title.clone(), expires_at, form });
        };
        match request.method.as_str() {
            "select" => ask(QuestionForm::Select { options }),
            "confirm" => ask(QuestionForm::Confirm { message }),
            "input" => ask(QuestionForm::Input { placeholder: message }),
            "editor" => ask(QuestionForm::Editor { prefill: message }),
            "notify" => self.notify(request.notify_type, &message),
            "setStatus" => {
                let status =
                    ExtensionStatus { key: key.clone(), text: text::head(&message, LINE_BYTES).into() };
                let status = (!message.trim().is_empty()).then_some(status);
                set(&mut self.statuses, |it| it.key == key, status);
            }
            "setWidget" => {
                let lines = options.iter().take(WIDGET_LINES).map(|line| text::head(line, LINE_BYTES).into());
                let below_editor = request.widget_placement == "belowEditor";
                let widget = Widget { key: key.clone(), lines: lines.collect(), below_editor };
                set(&mut self.widgets, |it| it.key == key, (!options.is_empty()).then_some(widget));
            }
            "setTitle" => self.window_title = Some(text::preview(&title)).filter(|it| !it.is_empty()),
            "set_editor_text" => self.editor_text = Some(EditorText { id, text: message }),
            unknown => {
                let message =
                    format!("An extension asked for `{unknown}`, which Regy cannot show. It was cancelled.");
                self.notify(Severity::Warning, &message);
                return Err(UnknownMethod { request_id: id });
            }
        }
        Ok(())
    }

    pub fn notify(&mut self, severity: Severity, message: &str) {
        let id = uuid::Uuid::new_v4().to_string();
        let notification = Notification { id, severity, message: text::head(message, LINE_BYTES).into() };
        set(&mut self.notifications, |_| false, Some(notification));
    }

    /// Forgets what only a running Pi can stand behind.
    pub fn clear_surfaces(&mut self) {
        self.questions.clear();
        self.statuses.clear();
        self.widgets.clear();
        self.window_title = None;
        self.editor_text = None;
        self.retry = None;
    }
}

fn set<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool, value: Option<T>) {
    match (list.iter().position(is_it), value) {
        (Some(at), Some(value)) => list[at] = value,
        (Some(at), None) => drop(list.remove(at)),
        (None, value) => list.extend(value),
    }
    list.drain(..list.len().saturating_sub(KEPT));
}
