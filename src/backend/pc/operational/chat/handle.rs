//! What can be asked of an open chat.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use tokio::sync::{Notify, mpsc, oneshot, watch};
use tokio_util::sync::CancellationToken;

use super::{
    Slot,
    actor::{Command, Errand, Responder},
    not_found,
    reader::Reader,
};
use crate::{
    domain::{
        chat::{
            changes::Changes,
            journal::{Prompt, PromptKey},
        },
        error::{Code, Error, Result},
        protocol::{
            approval::{ApprovalMode, Grant},
            chat::{Answer, ChatReply, Delivery, Image, QueueStatus, SlashCommand},
            model::{Level, ModelRef},
            transcript::Page,
        },
    },
    infrastructure::sandbox::Sandbox,
    operational::caller::Caller,
};

const NAME_BYTES: usize = 1024;
pub(super) const CRASHED: &str = "Regy failed in this chat, and stopped its Pi.";

/// What the actor and its handles both have.
pub(super) struct Shared {
    /// New with each actor, whose patches are numbered from 1.
    pub epoch: String,
    pub inbox: mpsc::Sender<Command>,
    pub changes: watch::Receiver<Changes>,
    pub file_changed: Arc<Notify>,
    pub reader: Reader,
    pub closing: CancellationToken,
    pub fate: Arc<OnceLock<Fate>>,
}

/// Why an actor has left those who hold its chat. Its Pi has gone by then.
#[derive(PartialEq)]
pub(super) enum Fate {
    Deleted,
    Crashed,
}

#[derive(Clone)]
pub struct Chat {
    pub(super) shared: Arc<Shared>,
    _keeps_open: Slot,
}

/// A prompt as a client sends it.
pub struct Draft {
    pub device_id: String,
    pub request_id: String,
    pub text: String,
    pub images: Vec<Image>,
    pub delivery: Delivery,
    /// The row id of the prompt that it replaces.
    pub replaces: Option<String>,
    /// Applied first, and only if the chat has had no prompt yet.
    pub first_model: Option<ModelRef>,
    pub first_thinking_level: Option<Level>,
}

impl Chat {
    pub(super) fn new(shared: Arc<Shared>, slot: Slot) -> Self {
        Self { shared, _keeps_open: slot }
    }

    pub async fn prompt(&self, draft: Draft) -> Result<()> {
        let Draft { text, images, first_model: model, first_thinking_level: level, .. } = draft;
        let steers = draft.delivery == Delivery::Steer && draft.replaces.is_none();
        let status = if steers { QueueStatus::Steering } else { QueueStatus::Queued };
        let key = PromptKey(draft.device_id, draft.request_id);
        let mut prompt = Prompt { key, text, images, status, reason: None, replaces: None };
        prompt.check()?;
        if let Some(row_id) = draft.replaces {
            prompt.replaces = Some(self.reader().look_up(move |tree| tree.find_prompt(&row_id)).await?);
        }
        self.ask(|reply| Command::Prompt { prompt, model, level, reply }).await
    }

    pub async fn queued(&self, request_id: String) -> Result<Prompt> {
        self.ask(|reply| Command::Queued(request_id, reply)).await
    }

    pub async fn unqueue(&self, request_id: String) -> Result<()> {
        self.ask(|reply| Command::Unqueue(request_id, reply)).await
    }

    pub async fn wake(&self) -> Result<()> {
        self.ask(Command::Wake).await
    }

    pub async fn abort(&self) -> Result<()> {
        self.ask(Command::Abort).await
    }

    /// Returns once Pi and all that it started have ended.
    pub async fn close(&self) -> Result<()> {
        self.ask(Command::Close).await
    }

    pub async fn answer(&self, caller: Caller, question_id: String, answer: Answer) -> Result<()> {
        self.ask(|reply| Command::Answer(caller, question_id, answer, reply)).await
    }

    pub async fn set_approval_mode(&self, caller: Caller, mode: ApprovalMode) -> Result<()> {
        self.ask(|reply| Command::SetApprovalMode { caller, mode, is_first: false, reply }).await
    }

    /// Has no effect once the chat has had a prompt.
    pub async fn start_in_mode(&self, caller: Caller, mode: ApprovalMode) -> Result<()> {
        self.ask(|reply| Command::SetApprovalMode { caller, mode, is_first: true, reply }).await
    }

    /// `None` leaves it as it is.
    pub async fn choose_sandbox(&self, is_wanted: Option<bool>) -> Result<()> {
        let Some(is_wanted) = is_wanted else { return Ok(()) };
        self.ask(|reply| Command::ChooseSandbox(is_wanted, reply)).await
    }

    /// A new sandbox like that of its Pi, with no credential. `None` when the chat runs bare.
    pub async fn open_sandbox(&self) -> Result<Option<Sandbox>> {
        self.ask(Command::OpenSandbox).await
    }

    /// With `is_first`, it has no effect once the chat has had a prompt.
    pub async fn set_capture(&self, is_on: bool, is_first: bool) -> Result<()> {
        self.ask(|reply| Command::SetCapture { is_on, is_first, reply }).await
    }

    pub async fn revoke(&self, grant: Grant) -> Result<()> {
        self.ask(|reply| Command::Revoke(grant, reply)).await
    }

    pub async fn mark_read(&self) -> Result<()> {
        self.ask(Command::Read).await
    }

    pub async fn dismiss(&self, notification_id: String) -> Result<()> {
        self.ask(|reply| Command::Dismiss(notification_id, reply)).await
    }

    pub async fn trust(&self) -> Result<()> {
        self.ask(Command::Trust).await
    }

    pub async fn compact(&self, instructions: Option<String>) -> Result<()> {
        self.run(Errand::Compact(instructions)).await
    }

    pub async fn rename(&self, name: &str) -> Result<()> {
        if name.trim().is_empty() || name.len() > NAME_BYTES {
            return Err(Error::invalid(format!("A chat's name takes 1 to {NAME_BYTES} bytes.")));
        }
        self.run(Errand::Rename(name.trim().into())).await
    }

    pub async fn set_model(&self, model: ModelRef) -> Result<()> {
        self.run(Errand::SetModel(model)).await
    }

    pub async fn set_thinking_level(&self, level: Level) -> Result<()> {
        self.run(Errand::SetThinking(level)).await
    }

    pub async fn commands(&self) -> Result<Vec<SlashCommand>> {
        self.run(Errand::ListCommands).await?;
        self.ask(Command::Commands).await
    }

    /// Moves to the latest branch under the prompt of this row.
    pub async fn switch_branch(&self, row_id: String) -> Result<()> {
        let target = self.reader().look_up(move |tree| Some(tree.resume_point(tree.find(&row_id)?))).await?;
        let target = target.ok_or_else(|| {
            Error::invalid("That version of the prompt never got an answer.")
                .hint("Edit the prompt to send it again.")
        })?;
        self.run(Errand::Navigate(target)).await
    }

    pub async fn rewind(&self, row_id: String) -> Result<()> {
        // Sent to a prompt, Pi goes to just before it.
        let prompt = self.reader().look_up(move |tree| tree.find_prompt(&row_id)).await?;
        self.run(Errand::Navigate(prompt)).await
    }

    pub async fn page(&self, cursor: &str) -> Result<Page> {
        self.reader().page(cursor).await
    }

    pub async fn around(&self, row_id: String) -> Result<Page> {
        self.reader().around(row_id).await
    }

    pub async fn outline(&self) -> Result<ChatReply> {
        self.reader().outline().await
    }

    pub async fn blob(&self, reference: &str) -> Result<Vec<u8>> {
        self.reader().blob(reference).await
    }

    pub(super) async fn work_in(&self, workspace: PathBuf) -> Result<()> {
        self.ask(|reply| Command::WorkIn(workspace, reply)).await
    }

    pub(super) async fn reload(&self) {
        let _ = self.shared.inbox.send(Command::Reload).await;
    }

    /// `None` stands for any file.
    pub(super) fn file_changed(&self, file: Option<&Path>) {
        if file.is_none() || file == self.reader().path().and_then(|path| path.canonicalize().ok()).as_deref()
        {
            self.shared.file_changed.notify_one();
        }
    }

    pub(super) fn reader(&self) -> &Reader {
        &self.shared.reader
    }

    async fn run(&self, errand: Errand) -> Result<()> {
        self.ask(|reply| Command::Errand(errand, reply)).await
    }

    pub(super) async fn ask<T>(&self, command: impl FnOnce(Responder<T>) -> Command) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let _ = self.shared.inbox.send(command(reply)).await;
        answer.await.unwrap_or_else(|_| Err(self.gone()))
    }

    /// Why the actor no longer answers.
    pub(super) fn gone(&self) -> Error {
        match self.shared.closing.is_cancelled() {
            true => Error::new(Code::BackendDisconnected, "Regy is stopping on the computer.")
                .hint("Try again once it is back."),
            false if self.shared.fate.get() == Some(&Fate::Deleted) => not_found(),
            false => Error::new(Code::BackendDisconnected, CRASHED)
                .hint("Try again. The log on the computer has the cause."),
        }
    }
}
