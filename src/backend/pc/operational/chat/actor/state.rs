//! What the chat looks like from outside: its state, its patches and its line in the inbox.

use super::{Actor, pi::Awaited, prompts::Step};
use crate::{
    domain::{
        chat::{journal::PromptKey, text},
        protocol::{
            chat::{Activity, Attention, QueueStatus, QueuedPrompt},
            inbox::ChatSummary,
            transcript::Patch,
        },
        review::project_of,
    },
    infrastructure::{clock::epoch_ms, workspace::git_branch},
};

impl Actor {
    pub(super) fn look_at_workspace(&mut self) {
        self.state.workspace = self.journal.workspace.display().to_string();
        self.state.project = project_of(&self.journal.workspace);
        self.state.branch = git_branch(&self.journal.workspace);
        // A broken profile is reported when Pi is to start.
        let _ = self.look_at_profiles();
    }

    /// Whether it has had a prompt.
    pub(super) fn has_begun(&self) -> bool {
        self.stored.leaf.is_some() || !self.journal.accepted.is_empty()
    }

    pub(super) fn is_working(&self) -> bool {
        self.activity() != Activity::Idle
    }

    fn activity(&self) -> Activity {
        let has_prompt = self.journal.waiting().next().is_some();
        match &self.pi {
            Some(pi) if pi.stop_by.is_some() => Activity::Stopping,
            Some(pi) if pi.is_compacting => Activity::Compacting,
            Some(pi) if pi.turn_runs || pi.awaits(|it| matches!(it, Awaited::SlashCommand)) => {
                Activity::Running
            }
            Some(pi) if pi.is_ready() && has_prompt => Activity::Running,
            _ if has_prompt => Activity::Starting,
            _ => Activity::Idle,
        }
    }

    fn queue(&self) -> Vec<QueuedPrompt> {
        let handed = self.pi.as_ref().and_then(|pi| pi.handed.as_ref());
        let turn_runs = self.pi.as_ref().is_some_and(|pi| pi.turn_runs || pi.is_compacting);
        let step_of = |key: &PromptKey| handed.filter(|handed| handed.key == *key).map(|handed| handed.step);
        let next = self.journal.next(false).filter(|_| !turn_runs).map(|prompt| &prompt.key);
        let shown = self.journal.queue.iter().filter_map(|prompt| match step_of(&prompt.key) {
            Some(Step::Shown) => None,
            step if step == Some(Step::Started) || next == Some(&prompt.key) => {
                Some(prompt.shown(QueueStatus::Sending))
            }
            _ => Some(prompt.shown(prompt.status)),
        });
        shown.collect()
    }

    fn title(&self) -> String {
        let totals = match self.stored.counted.clone() {
            Some(counted) => counted.then(self.stored.since_counted.clone()).title().map(Into::into),
            None => self.stored.since_counted.name.clone().or_else(|| self.stored.listed_title.clone()),
        };
        // Before Pi has stored a prompt, the chat goes by what waits, or by the command that runs.
        let waiting = self.journal.queue.first().map(|prompt| text::preview(&prompt.text));
        totals
            .or(waiting)
            .or_else(|| self.is_working().then(|| self.published.title.clone()))
            .unwrap_or_default()
    }

    /// Passes on the transcript's patches, and tells whether they only added text.
    pub(super) fn publish_rows(&mut self) -> bool {
        let patches = self.transcript.take_patches();
        let only_text = patches.iter().all(|patch| matches!(patch, Patch::Append { .. }));
        self.push(patches);
        self.tell_observers(false);
        only_text
    }

    fn push(&self, patches: Vec<Patch>) {
        if !patches.is_empty() {
            self.changes.send_modify(|changes| patches.into_iter().for_each(|patch| changes.push(patch)));
        }
    }

    pub(super) fn publish(&mut self) {
        self.state.activity = self.activity();
        self.state.terminal = self.terminal_state();
        let dialog = self.state.terminal.as_ref().and_then(|terminal| terminal.dialog.as_ref());
        self.state.attention = match self.state.activity {
            _ if !self.state.questions.is_empty() => Attention::NeedsYou,
            Activity::Idle => self.journal.mark,
            _ if dialog.is_some() => Attention::NeedsYou,
            _ => Attention::Working,
        };
        self.state.awake = self.pi.is_some();
        self.state.sandboxed = self.shows_sandbox();
        self.state.queue = self.queue();
        self.state.capture = self.captures();
        self.state.title = self.title();
        self.state.cost =
            self.stored.counted.as_ref().map(|counted| counted.cost + self.stored.since_counted.cost);
        self.state.failure.clone_from(&self.journal.failure);

        // One batch, so that a prompt is never seen both in the queue and in the rows, nor in neither.
        let mut patches = self.transcript.take_patches();
        let has_new_state = self.state != self.published;
        if has_new_state {
            self.published.clone_from(&self.state);
            patches.push(Patch::State { state: Box::new(self.state.clone()) });
        }
        self.push(patches);
        self.tell_observers(has_new_state);
        self.tell_terminals();
        match self.state.title.is_empty()
            && self.state.attention == Attention::Idle
            && self.state.terminal.is_none()
        {
            _ if self.is_ending => {}
            true => self.chats.board.remove(&self.journal.chat_id),
            false => self.chats.board.put(self.summary()),
        }
    }

    fn summary(&self) -> ChatSummary {
        let state = &self.state;
        let dialog = state.terminal.as_ref().and_then(|terminal| terminal.dialog.as_ref());
        let updated_at = self.stored.updated_at.max(self.terminal().map_or(0, |terminal| terminal.joined_at));
        let detail = match (state.attention, state.activity) {
            (Attention::NeedsYou, _) if dialog.is_some() => {
                dialog.map(|it| format!("Answer in the terminal: {it}"))
            }
            (Attention::Working, Activity::Compacting) => Some("Compacting".into()),
            (Attention::Working, _) if state.retry.is_some() => Some("Retrying".into()),
            (Attention::Working, _) => Some(self.transcript.current_step()),
            _ => self.journal.mark_detail.clone(),
        };
        let is_blank_terminal = state.title.is_empty() && state.terminal.is_some();
        ChatSummary {
            chat_id: self.journal.chat_id.clone(),
            workspace: state.workspace.clone(),
            project: state.project.clone(),
            profile: self.outermost_profile(),
            title: if is_blank_terminal { "New conversation".into() } else { state.title.clone() },
            updated_at: Some(updated_at).filter(|&at| at > 0).unwrap_or_else(epoch_ms),
            attention: state.attention,
            detail,
            question: state.questions.first().cloned(),
            in_terminal: state.terminal.is_some(),
        }
    }
}
