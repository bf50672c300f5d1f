//! The one reducer from Pi's entries and events to patches.
//!
//! It keeps only the rows that may still change: those of the latest stored answer, whose tools
//! wait for results, and the overlay of what streams and is not stored yet. Pages of history are
//! made by the same code, so a live chat and a reloaded one cannot differ.

use super::{
    blob::Origin,
    entry::{Body, Entry},
    event::Delta,
    message::{Message, Role},
    rows, text, tool,
};
use crate::domain::protocol::transcript::{Outcome, Patch, Row, RowKind, ToolStatus};

const CUT_ROW: &str = "cut";
/// A call's path is looked for only in this much of its arguments.
const PATH_SEARCH_BYTES: usize = 1024;

#[derive(Debug, Clone, Default)]
pub struct Transcript {
    latest: Vec<Row>,
    latest_entry_id: String,
    overlay: Vec<Row>,
    streaming: Option<Streaming>,
    /// Calls that Pi has announced as started, and that cannot run until a question is answered.
    held: Vec<String>,
    patches: Vec<Patch>,
}

#[derive(Debug, Clone)]
struct Streaming {
    key: String,
    at: u64,
    /// The start of the arguments of the call that is being written.
    arguments: String,
}

impl Transcript {
    /// The rows of consecutive entries of one branch. Calls without a result are interrupted.
    pub fn rows_of(entries: &[Entry]) -> Vec<Row> {
        let mut transcript = Self::default();
        entries.iter().for_each(|entry| transcript.store(entry));
        transcript.end_turn();
        let mut rows = Vec::new();
        transcript.patches.into_iter().for_each(|patch| apply(&mut rows, patch));
        rows
    }

    pub fn take_patches(&mut self) -> Vec<Patch> {
        std::mem::take(&mut self.patches)
    }

    /// Brings the rows of the file's tail up to this moment.
    pub fn complete(&self, tail: &mut Vec<Row>) {
        for live in &self.latest {
            if let Some(row) = tail.iter_mut().rfind(|row| row.id == live.id) {
                row.clone_from(live);
            }
        }
        tail.extend(self.overlay.iter().cloned());
    }

    /// The stamp and the time of the answer that is being written.
    pub fn streaming(&self) -> Option<(&str, u64)> {
        self.streaming.as_ref().map(|streaming| (streaming.key.as_str(), streaming.at))
    }

    /// The next entry of the active branch.
    pub fn store(&mut self, entry: &Entry) {
        match &entry.body {
            Body::Hides(id) if *id == self.latest_entry_id => self.mark_retried(),
            Body::Message(result) if result.role == Role::ToolResult => {
                self.finish_tool(result, Origin(Some(entry)));
            }
            _ if entry.starts_group() => {
                self.interrupt_tools();
                self.streaming.take_if(|streaming| streaming.key == entry.key());
                self.latest = rows::of_entry(entry);
                self.latest_entry_id.clone_from(&entry.id);
                match self.streaming {
                    Some(_) => self.put_before_overlay(self.latest.clone()),
                    None => self.replace_overlay(self.latest.clone()),
                }
            }
            _ => self.put_before_overlay(rows::of_entry(entry)),
        }
    }

    fn put_before_overlay(&mut self, stored: Vec<Row>) {
        let before = self.overlay.first().map(|row| &row.id);
        self.patches.extend(stored.into_iter().map(|row| Patch::Put { row, before: before.cloned() }));
    }

    /// The overlay holds at most the message that has just been stored, so all of it goes.
    fn replace_overlay(&mut self, stored: Vec<Row>) {
        self.drop_overlay(|row| !stored.iter().any(|it| it.id == row.id));
        for row in stored {
            let shown = self.overlay.iter().position(|it| it.id == row.id).map(|at| self.overlay.remove(at));
            if shown.as_ref() != Some(&row) {
                let before = self.overlay.first().filter(|_| shown.is_none()).map(|next| next.id.clone());
                self.patches.push(Patch::Put { row, before });
            }
        }
    }

    fn drop_overlay(&mut self, is_dropped: impl Fn(&Row) -> bool) {
        let dropped = self.overlay.extract_if(.., |row| is_dropped(row));
        self.patches.extend(dropped.map(|row| Patch::Drop { id: row.id }));
    }

    fn show(&mut self, row: Row) {
        self.patches.push(Patch::Put { row: row.clone(), before: None });
        match self.overlay.iter_mut().rfind(|it| it.id == row.id) {
            Some(shown) => *shown = row,
            None => self.overlay.push(row),
        }
    }

    /// Store all that precedes the message first.
    pub fn start_message(&mut self, message: &Message) {
        let Some(stamp) = &message.stamp else { return };
        match message.role {
            Role::User => {
                self.drop_overlay(|_| true);
                let rows = rows::of_prompt(&stamp.id, message, Origin(None), message.timestamp);
                rows.into_iter().for_each(|row| self.show(row));
            }
            Role::Assistant => {
                self.drop_overlay(|_| true);
                let (key, at) = (stamp.id.clone(), message.timestamp);
                self.streaming = Some(Streaming { key, at, arguments: String::new() });
            }
            _ => {}
        }
    }

    pub fn stream(&mut self, index: usize, delta: Delta) {
        let Some(streaming) = &mut self.streaming else { return };
        let (id, at) = (format!("{}.{index}", streaming.key), streaming.at);
        let shown = self.overlay.iter_mut().rfind(|row| row.id == id);
        let (text, kind) = match (delta, shown) {
            (Delta::Text(text) | Delta::Thinking(text), Some(row)) => {
                row.text.push_str(&text);
                return self.patches.push(Patch::Append { id, text });
            }
            (Delta::Text(text), None) => (text, RowKind::Text),
            (Delta::Thinking(text), None) => (text, RowKind::Thinking),
            (Delta::CallStart { id, name }, _) => {
                streaming.arguments.clear();
                (String::new(), tool::announced(&id, &name))
            }
            (Delta::CallArguments(piece), Some(Row { kind: RowKind::Tool(call), .. }))
                if call.subject.is_empty() && streaming.arguments.len() < PATH_SEARCH_BYTES =>
            {
                streaming.arguments.push_str(&piece);
                let Some(path) = tool::path_in_partial(&streaming.arguments) else { return };
                call.subject = path;
                (String::new(), RowKind::Tool(call.clone()))
            }
            (Delta::CallArguments(_), _) => return,
        };
        self.show(Row { id, at, text, more: None, kind });
    }

    fn tool_row(&mut self, call_id: &str) -> Option<&mut Row> {
        self.latest.iter_mut().find(|row| matches!(&row.kind, RowKind::Tool(tool) if tool.call_id == call_id))
    }

    fn change_tool(&mut self, call_id: &str, change: impl FnOnce(&mut Row)) {
        let Some(row) = self.tool_row(call_id) else { return };
        let before = row.clone();
        change(row);
        if *row != before {
            let row = row.clone();
            self.patches.push(Patch::Put { row, before: None });
        }
    }

    pub fn start_tool(&mut self, call_id: &str, now: u64) {
        self.change_tool(call_id, |row| {
            if let RowKind::Tool(tool) = &mut row.kind {
                (tool.status, tool.started_at) = (ToolStatus::Running, Some(now));
            }
        });
    }

    /// Marks the calls that wait for approval. With `holds_all`, the others of their answer wait with them.
    pub fn hold_tools(&mut self, asking: &[&str], holds_all: bool, now: u64) {
        let were_held = std::mem::take(&mut self.held);
        for row in self.latest.iter_mut().filter(|row| is_unfinished(row)) {
            let RowKind::Tool(tool) = &mut row.kind else { continue };
            let status = match asking.contains(&tool.call_id.as_str()) {
                true => ToolStatus::Waiting,
                false if tool.status != ToolStatus::Running && !were_held.contains(&tool.call_id) => continue,
                false if holds_all => ToolStatus::Pending,
                false => ToolStatus::Running,
            };
            self.held.extend((status != ToolStatus::Running).then(|| tool.call_id.clone()));
            if tool.status != status {
                (tool.status, tool.started_at) = (status, (status == ToolStatus::Running).then_some(now));
                self.patches.push(Patch::Put { row: row.clone(), before: None });
            }
        }
    }

    /// `output` is all that the tool shows now, not what it added.
    pub fn update_tool(&mut self, call_id: &str, output: &str) {
        let Some(row) = self.tool_row(call_id).filter(|row| is_unfinished(row)) else { return };
        match tool::continuation(&row.text, output) {
            Some("") => {}
            Some(new) => {
                row.text.push_str(new);
                let id = row.id.clone();
                self.patches.push(Patch::Append { id, text: new.into() });
            }
            None => self.change_tool(call_id, |row| row.text = tool::last_lines(output).into()),
        }
    }

    /// Results are stored only when a whole batch is over, so each is shown as it ends.
    pub fn end_tool(&mut self, result: &Message) {
        self.finish_tool(result, Origin(None));
    }

    fn finish_tool(&mut self, result: &Message, origin: Origin) {
        let call_id = result.tool_call_id.as_deref().unwrap_or_default();
        self.change_tool(call_id, |row| tool::finish(row, result, origin));
    }

    fn interrupt_tools(&mut self) {
        self.held.clear();
        for row in self.latest.iter_mut().filter(|row| is_unfinished(row)) {
            if let RowKind::Tool(tool) = &mut row.kind {
                (tool.status, tool.started_at) = (ToolStatus::Interrupted, None);
            }
            row.text.clear();
            self.patches.push(Patch::Put { row: row.clone(), before: None });
        }
    }

    /// The failed attempt's half answer goes; the retry writes it anew.
    fn mark_retried(&mut self) {
        let Some(Row {
            kind: RowKind::Step { outcome: outcome @ (Outcome::Failed | Outcome::Length), .. },
            ..
        }) = self.latest.last_mut()
        else {
            return;
        };
        *outcome = Outcome::Retried;
        let attempt = self.latest.drain(..self.latest.len() - 1);
        self.patches.extend(attempt.map(|row| Patch::Drop { id: row.id }));
        self.patches.extend(self.latest.iter().map(|row| Patch::Put { row: row.clone(), before: None }));
    }

    /// Nothing more will come: what was never stored goes, and open calls are interrupted.
    pub fn end_turn(&mut self) {
        self.streaming = None;
        self.drop_overlay(|row| row.id != CUT_ROW);
        self.interrupt_tools();
    }

    pub fn mark_cut(&mut self, at: u64) {
        self.show(rows::cut(CUT_ROW.into(), at));
    }

    /// How the latest model call ended, with its error or the start of its answer.
    pub fn last_outcome(&self) -> Option<(Outcome, String)> {
        let step = self.latest.last()?;
        let RowKind::Step { outcome, .. } = step.kind else { return None };
        let answer = self.latest.iter().rfind(|row| row.kind == RowKind::Text);
        Some((outcome, text::preview(&answer.filter(|_| step.text.is_empty()).unwrap_or(step).text)))
    }

    /// What Pi is doing, in a few words.
    pub fn current_step(&self) -> String {
        match self
            .overlay
            .last()
            .or_else(|| self.latest.iter().find(|row| is_unfinished(row)))
            .map(|row| &row.kind)
        {
            Some(RowKind::Tool(tool)) => text::preview(&format!("{} {}", tool.name, tool.subject)),
            Some(RowKind::Text) => "Writing".into(),
            _ => "Thinking".into(),
        }
    }
}

fn is_unfinished(row: &Row) -> bool {
    matches!(&row.kind, RowKind::Tool(tool) if matches!(tool.status, ToolStatus::Pending | ToolStatus::Waiting | ToolStatus::Running))
}

/// What a client does with a patch to its rows.
pub fn apply(rows: &mut Vec<Row>, patch: Patch) {
    let position = |rows: &[Row], id: &str| rows.iter().rposition(|row| row.id == id);
    match patch {
        Patch::Put { row, before } => match position(rows, &row.id) {
            Some(at) => rows[at] = row,
            None => rows.insert(before.and_then(|id| position(rows, &id)).unwrap_or(rows.len()), row),
        },
        Patch::Append { id, text } => {
            if let Some(at) = position(rows, &id) {
                rows[at].text.push_str(&text);
            }
        }
        Patch::Drop { id } => rows.retain(|row| row.id != id),
        Patch::State { .. } => {}
    }
}
