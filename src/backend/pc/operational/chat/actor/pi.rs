//! Starting and ending the chat's Pi, and keeping track of what it was asked.

use std::{collections::BTreeMap, path::Path, sync::Arc, time::Duration};

use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{sync::OwnedSemaphorePermit, time::Instant};

use super::{
    Actor, Errand, Responder, profile::Profiled, prompts::Handed, sandbox::Sandboxed, terminal::Terminal,
};
use crate::{
    domain::{
        error::{Code, Error, Result},
        protocol::{
            chat::{Attention, SlashCommand},
            model::{Level, ModelRef},
        },
    },
    infrastructure::pi::{launcher::START_DEADLINE, process::PiProcess, revision::Revision},
    operational::chat::{AWAKE_CHATS, gate::Gate},
};

/// Our extension's command; see `src/pi-extension/extension.ts`.
pub(super) const OUR_COMMAND: &str = "regy-internal";
/// What our extension throws for an entry that its Pi has never read.
pub(super) const STALE: &str = "stale";
pub(super) const UNGUARDED: &str =
    "Pi lost Regy's extension in a reload and was ended, as no tool call would be checked.";
/// Pi prints this for every new chat.
const NEW_SESSION_WARNING: &str = "Warning: No project session found";

pub(super) struct Pi {
    pub process: PiProcess,
    pub gate: Arc<Gate>,
    /// Set when it runs in a terminal of the user's.
    pub terminal: Option<Terminal>,
    phase: Phase,
    /// Restart it as soon as it is idle.
    pub is_outdated: bool,
    /// As `trust::is_withheld` was at its start.
    pub lacked_trust: bool,
    /// As it last read them.
    pub credentials: Revision,
    pub profiled: Profiled,
    pub sandboxed: Option<Sandboxed>,
    /// Set by our extension's ready signal. Its stamps start with this.
    pub writer: Option<String>,
    /// The number of the newest message that stdout has told of.
    pub announced: u64,
    pub commands: Vec<SlashCommand>,
    /// The last entry of the file that it is known to have read.
    pub known_leaf: Option<String>,
    /// Another writer has appended to the file, so this Pi must not write again.
    pub is_overtaken: bool,

    pub turn_runs: bool,
    pub is_compacting: bool,
    pub handed: Option<Handed>,
    /// When a Pi that was told to stop and has not is ended instead.
    pub stop_by: Option<Instant>,
    /// What our extension threw for the order whose response comes next.
    pub order_error: Option<String>,

    pub awaited: BTreeMap<u64, (Awaited, Option<Instant>)>,
    next_id: u64,
    _permit: Option<OwnedSemaphorePermit>,
}

#[derive(PartialEq)]
enum Phase {
    Starting,
    Ready,
    Retiring,
}

/// What a response is for.
pub(super) enum Awaited {
    State,
    Commands,
    Errand(Errand, Option<Responder>),
    Compaction,
    /// Whether Pi has read the entry of this id.
    Leaf(String),
    /// A step in handing over a prompt.
    Handover,
    /// Taking a prompt back out of Pi's queue, for the client that asked, if any.
    Recall(Option<Responder>),
    SlashCommand,
    Abort,
    Nothing,
}

impl Pi {
    pub fn new(process: PiProcess, gate: Arc<Gate>) -> Self {
        Self {
            process,
            gate,
            terminal: None,
            sandboxed: None,
            profiled: Profiled::default(),
            phase: Phase::Starting,
            is_outdated: false,
            lacked_trust: false,
            credentials: Revision::default(),
            writer: None,
            announced: 0,
            commands: Vec::new(),
            known_leaf: None,
            is_overtaken: false,
            turn_runs: false,
            is_compacting: false,
            handed: None,
            stop_by: None,
            order_error: None,
            awaited: BTreeMap::new(),
            next_id: 0,
            _permit: None,
        }
    }

    /// A terminal's Pi is the user's to restart.
    pub fn must_restart(&self) -> bool {
        self.is_outdated && self.terminal.is_none()
    }

    pub fn is_ready(&self) -> bool {
        self.phase == Phase::Ready
    }

    pub fn is_retiring(&self) -> bool {
        self.phase == Phase::Retiring
    }

    pub fn awaits(&self, is_it: impl Fn(&Awaited) -> bool) -> bool {
        self.awaited.values().any(|(awaited, _)| is_it(awaited))
    }

    pub fn deadline(&self) -> Option<Instant> {
        let deadlines = self.awaited.values().filter_map(|(_, deadline)| *deadline).chain(self.stop_by);
        deadlines.min().filter(|_| !self.is_retiring())
    }

    /// `patience` is `None` where Pi waits for the model or the user.
    pub fn ask(&mut self, mut command: Value, awaited: Awaited, patience: Option<Duration>) {
        // Where the answer may take long, a quick question tells whether the terminal is suspended.
        let quick = self.terminal.as_ref().map(|terminal| terminal.patience);
        if quick.is_some_and(|quick| patience.is_none_or(|patience| patience > quick)) {
            self.ask(json!({ "type": "get_commands" }), Awaited::Nothing, quick);
        }
        self.next_id += 1;
        command["id"] = self.next_id.to_string().into();
        self.process.send(&command);
        self.awaited.insert(self.next_id, (awaited, patience.map(|patience| Instant::now() + patience)));
    }
}

/// The command that carries an order to our extension.
pub(super) fn order(order: &Value) -> Value {
    json!({ "type": "prompt", "message": format!("/{OUR_COMMAND} {order}") })
}

impl Actor {
    pub(super) async fn start_pi(&mut self) {
        if self.claims.keep_our_pi_out() {
            return;
        }
        self.wants_pi = false;
        match self.launch().await {
            Ok(pi) => self.adopt(pi),
            Err(error) => self.fail(&error.in_words()),
        }
    }

    pub(super) fn adopt(&mut self, mut pi: Pi) {
        pi.ask(json!({ "type": "get_state" }), Awaited::State, Some(START_DEADLINE));
        pi.ask(json!({ "type": "get_commands" }), Awaited::Commands, Some(START_DEADLINE));
        self.pi = Some(pi);
        self.last_used = Instant::now();
    }

    async fn launch(&mut self) -> Result<Pi> {
        let workspace =
            self.chats.folders.workspace(&self.journal.workspace).map_err(|error| match error.code {
                Code::DirectoryNotFound => {
                    error.hint("This chat works there. Put the folder back, or start a new chat.")
                }
                _ => error,
            })?;
        let permit = self.chats.awake.clone().try_acquire_owned().map_err(|_| {
            Error::new(Code::LimitExceeded, format!("{AWAKE_CHATS} chats are awake already."))
                .hint("Close one of them.")
        })?;
        self.look_at_profiles()?;
        let credentials = Revision::of_credentials(&self.chats.settings.pi.agent_dir);
        let (process, profiled, sandboxed) = if self.is_sandboxed() {
            let (process, sandboxed) = self.launch_sandboxed().await?;
            (process, Profiled::without_folder(&self.profile), Some(sandboxed))
        } else {
            let (process, profiled) = self.launch_bare(&workspace).await?;
            (process, profiled, None)
        };
        let sandbox = sandboxed.as_ref().map(|it| it.sandbox.clone());
        let approver = self.approver(&workspace, sandboxed.as_ref().map(Sandboxed::with_conversation));
        let gate = Gate::new(&self.chats, &self.journal.chat_id, &workspace, approver, sandbox);
        Ok(Pi {
            lacked_trust: self.lacks_trust(),
            credentials,
            sandboxed,
            profiled,
            _permit: Some(permit),
            ..Pi::new(process, Arc::new(gate))
        })
    }

    async fn launch_bare(&mut self, workspace: &Path) -> Result<(PiProcess, Profiled)> {
        let mut arguments = match self.journal.file.as_ref().filter(|file| file.exists()) {
            Some(file) => vec!["--session".into(), file.display().to_string()],
            None => vec!["--session-id".into(), self.journal.chat_id.clone()],
        };
        let profiled = self.prepare_profiles(&mut arguments)?;
        let agent_dir = profiled.folder.as_ref().map(|folder| folder.path());
        let process =
            self.chats.launcher.launch_in(agent_dir, workspace, arguments, self.failed_starts > 0).await?;
        Ok((process, profiled))
    }

    pub(super) async fn on_response(&mut self, id: u64, outcome: Result<Value, String>) {
        let Some(pi) = self.pi.as_mut().filter(|pi| !pi.is_retiring()) else { return };
        let Some((awaited, _)) = pi.awaited.remove(&id) else { return };
        let outcome = pi.order_error.take().map_or(outcome, Err);
        match (awaited, outcome) {
            (Awaited::State, Ok(state)) => self.on_pi_state(&state).await,
            (Awaited::Commands, Ok(listed)) => {
                self.set_commands(&listed);
                self.on_started();
            }
            (Awaited::State | Awaited::Commands, Err(error)) => self.fail(&error),
            (Awaited::Errand(errand, reply), outcome) => self.on_errand_done(errand, reply, outcome).await,
            (Awaited::Leaf(leaf), Ok(_)) => pi.known_leaf = Some(leaf),
            (Awaited::Leaf(_), Err(_)) => pi.is_overtaken = true,
            (Awaited::Compaction, outcome) => self.on_compacted(outcome.err()),
            (Awaited::Handover, outcome) => self.on_handover_step(outcome).await,
            (Awaited::Recall(reply), outcome) => self.on_recalled(reply, &outcome.unwrap_or_default()).await,
            (Awaited::SlashCommand, outcome) => self.on_slash_command_done(outcome.err()),
            (Awaited::Abort | Awaited::Nothing, _) => {}
        }
    }

    pub(super) async fn on_pi_state(&mut self, state: &Value) {
        let file = state["sessionFile"].as_str().map(|file| self.journal.workspace.join(file));
        if let Some(file) = file.filter(|file| self.may_be_its_file(file)) {
            self.set_file(Some(file));
        }
        // Pi rewrites a file of an older version as it opens it.
        self.follow().await;
        self.state.model = ModelRef::from_pi(&state["model"]);
        self.state.thinking_level = Level::deserialize(&state["thinkingLevel"]).unwrap_or_default();
    }

    pub(super) fn set_commands(&mut self, listed: &Value) {
        let all = Vec::<SlashCommand>::deserialize(&listed["commands"]).unwrap_or_default();
        if let Some(pi) = &mut self.pi {
            pi.commands = all.into_iter().filter(|command| command.name != OUR_COMMAND).collect();
        }
    }

    fn on_started(&mut self) {
        let Some(pi) = &mut self.pi else { return };
        if pi.writer.is_none() {
            return self
                .fail("Pi did not load Regy's extension. Check that Pi's command does not drop `-e`.");
        }
        if pi.phase == Phase::Starting {
            pi.phase = Phase::Ready;
            self.failed_starts = 0;
            self.restore_choices();
            self.check_leaf();
        }
    }

    pub(super) async fn give_up_on_overdue(&mut self) {
        let Some(pi) = self.pi.as_mut().filter(|pi| !pi.is_retiring()) else { return };
        if pi.stop_by.is_some_and(|at| at <= Instant::now()) {
            return self.retire();
        }
        let overdue =
            pi.awaited.values().any(|(_, deadline)| deadline.is_some_and(|at| at <= Instant::now()));
        if overdue && pi.terminal.is_some() {
            self.give_up_on_terminal();
        } else if overdue {
            self.fail("Pi stopped answering, and was ended.");
        }
    }

    /// Anything that a restart would break off.
    pub(super) fn is_pi_busy(&self) -> bool {
        self.pi.as_ref().is_some_and(|pi| {
            let has_requests = pi.is_ready() && !pi.awaited.is_empty();
            pi.turn_runs
                || pi.is_compacting
                || pi.handed.is_some()
                || has_requests
                || !self.state.questions.is_empty()
        })
    }

    pub(super) fn retire(&mut self) {
        // An open dialog would keep Pi from leaving.
        self.cancel_questions();
        self.drop_relays();
        if let Some(pi) = &mut self.pi {
            pi.phase = Phase::Retiring;
            pi.process.stop();
        }
    }

    /// Pi cannot go on: nothing keeps waiting for it, and the user learns why.
    pub(super) fn fail(&mut self, cause: &str) {
        self.retire();
        (self.failed_starts, self.wants_pi) = (0, false);
        self.observers.next.failure = Some(cause.into());
        let journal = self.journal_mut();
        journal.failure = Some(cause.trim().into());
        if journal.hand_back(Some("Pi was not running."), |_| true) || journal.running {
            journal.set_mark(Attention::Failed, cause);
        }
        for reply in self.errands.drain(..).filter_map(|(_, reply)| reply) {
            let _ = reply.send(Err(Error::new(Code::BackendDisconnected, cause)));
        }
    }

    pub(super) async fn on_exit(&mut self, code: Option<i32>, stderr: &str) {
        let Some(pi) = self.pi.take() else { return };
        self.drop_relays();
        self.follow().await;
        self.transcript.end_turn();
        self.state.clear_surfaces();
        self.last_used = Instant::now();
        let said: Vec<_> = stderr.lines().filter(|line| !line.contains(NEW_SESSION_WARNING)).collect();
        let code = code.map(|code| format!(" with code {code}")).unwrap_or_default();
        let refusal = pi.sandboxed.as_ref().and_then(|sandboxed| sandboxed.on_exit(stderr));
        match pi.phase {
            _ if pi.terminal.is_some() => self.on_terminal_left(&pi),
            Phase::Retiring => {}
            Phase::Starting if refusal.is_some() => self.fail(&refusal.unwrap_or_default()),
            // Once more, without the launcher: it may not suit this Pi, or a stale lock was in the way.
            Phase::Starting if self.failed_starts == 0 => (self.failed_starts, self.wants_pi) = (1, true),
            Phase::Starting => {
                self.fail(&format!("Pi ended{code} before it was ready.\n{}", said.join("\n")))
            }
            Phase::Ready => self.fail(&format!("Pi ended{code}.\n{}", said.join("\n"))),
        }
        if pi.stop_by.is_some() {
            self.on_stopped(pi.handed.map(|handed| handed.key));
        } else if self.journal.running && pi.terminal.is_none() {
            self.mark_cut();
        }
        for (awaited, _) in pi.awaited.into_values() {
            if let Awaited::Errand(_, Some(reply)) | Awaited::Recall(Some(reply)) = awaited {
                let _ = reply
                    .send(Err(Error::new(Code::BackendDisconnected, "Pi ended first.").hint("Try again.")));
            }
        }
    }
}
