//! A Pi in a terminal as the chat's Pi, and the terminals that wait to become it.
//!
//! A claim waits until the Pi that holds the chat is idle and has gone, so the file never has two
//! writers. From its grant on, a terminal's Pi takes the same commands and sends the same events as ours.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::select_all};
use serde_json::json;
use tokio::time::Instant;

use super::{Actor, pi::Pi, prompts::Step};
use crate::{
    domain::{
        chat::{
            event::Event,
            terminal::{FromTerminal, Hello, Holder, ShownQuestion, ToTerminal},
            text,
        },
        error::{Code, Error, Result},
        protocol::{
            chat::{Answer, Attention, TerminalState},
            transcript::Outcome,
        },
    },
    infrastructure::{
        clock::epoch_ms,
        pi::{
            process::{Output, PiProcess},
            revision::Revision,
            terminal::is_alive,
        },
    },
    operational::{
        caller::Caller,
        chat::gate::Gate,
        push::{Push, Viewing},
    },
};

/// How long the chat is kept for a terminal that reloads, or that has yet to find a new daemon.
const RETURN_DEADLINE: Duration = Duration::from_secs(15);
pub(super) const NOT_TAKEN: &str = "The terminal's Pi did not take it. The terminal may tell why.";

pub(in crate::operational::chat) struct Claim {
    hello: Hello,
    process: PiProcess,
    push: Arc<Push>,
    told: Option<ToTerminal>,
}

impl Claim {
    pub fn new(hello: Hello, process: PiProcess, push: Arc<Push>) -> Self {
        Self { hello, process, push, told: None }
    }
}

#[derive(Default)]
pub(super) struct Claims {
    waiting: VecDeque<Claim>,
    /// No Pi of ours starts before then.
    pub expected_until: Option<Instant>,
}

impl Claims {
    pub fn any_waits(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn keep_our_pi_out(&self) -> bool {
        self.any_waits() || self.expected_until.is_some()
    }

    /// What a waiting terminal says next; `None` when one has gone.
    pub async fn next(&mut self) -> Option<FromTerminal> {
        if self.waiting.is_empty() {
            return std::future::pending().await;
        }
        let (output, at, _) = select_all(self.waiting.iter_mut().map(|it| it.process.next().boxed())).await;
        match output {
            Output::Event(Event::Terminal(said)) => return Some(said),
            Output::Event(_) => {}
            Output::Exited { .. } => drop(self.waiting.remove(at)),
        }
        None
    }
}

/// What a terminal's Pi has beyond one of ours.
pub(super) struct Terminal {
    /// Epoch milliseconds.
    pub joined_at: u64,
    /// After this much silence it counts as suspended.
    pub patience: Duration,
    dialog: Option<String>,
    /// It has said that it leaves only to come back.
    returns: bool,
    push: Arc<Push>,
    /// Each key holds the chat's notifications back for a while, as a page that shows it does.
    viewing: Option<Viewing>,
    told: Option<ToTerminal>,
}

impl Actor {
    pub(super) fn terminal(&self) -> Option<&Terminal> {
        self.pi.as_ref()?.terminal.as_ref()
    }

    pub(super) fn add_claim(&mut self, claim: Claim) {
        self.claims.waiting.push_back(claim);
    }

    /// Makes way for the oldest claim, or grants it.
    pub(super) async fn serve_claims(&mut self) {
        if !self.claims.any_waits() || self.is_ending {
            return;
        }
        match &self.pi {
            Some(pi) if pi.is_retiring() || self.is_pi_busy() => {}
            Some(pi) => {
                if pi.terminal.is_some() {
                    pi.process.send(&json!(ToTerminal::Aside));
                }
                self.retire();
            }
            None => {
                if let Some(claim) = self.claims.waiting.pop_front() {
                    self.grant(claim).await;
                }
            }
        }
    }

    async fn grant(&mut self, Claim { hello, process, push, told }: Claim) {
        self.set_file(Some(hello.file));
        self.follow().await;
        process.send(&json!(ToTerminal::Grant { leaf: self.stored.leaf.clone() }));
        let journal = self.journal_mut();
        journal.terminal_pid = Some(process.pid().unwrap_or_default());
        (journal.failure, journal.model, journal.thinking_level) = (None, None, None);
        (self.claims.expected_until, self.wants_pi) = (None, false);
        self.state.untrusted.clear();

        let gate =
            Gate::new(&self.chats, &self.journal.chat_id, &hello.cwd, self.approver(&hello.cwd, None), None);
        let mut pi = Pi::new(process, Arc::new(gate));
        pi.writer = Some(hello.writer);
        pi.credentials = Revision::of_credentials(&self.chats.settings.pi.agent_dir);
        let patience = self.chats.settings.pi.rpc_timeout;
        pi.terminal = Some(Terminal {
            joined_at: epoch_ms(),
            patience,
            dialog: None,
            returns: false,
            push,
            viewing: None,
            told,
        });
        self.adopt(pi);
        self.apply_consent();
    }

    /// What any terminal may say, whether it holds the chat or waits for it.
    pub(super) async fn on_terminal_wish(&mut self, said: Option<FromTerminal>) {
        match said {
            Some(FromTerminal::Stop) => self.abort(),
            Some(FromTerminal::Answer { question_id, decision }) if self.is_approval(&question_id) => {
                if let Err(error) = self.decide(&caller(), &question_id, Answer::Approval(decision)).await {
                    tracing::warn!(%error, "a terminal's answer was not taken");
                }
            }
            _ => {}
        }
    }

    pub(super) async fn on_terminal_event(&mut self, said: FromTerminal) {
        let Some(pi) = &mut self.pi else { return };
        // A Pi of ours has no say in these.
        let Some(terminal) = &mut pi.terminal else { return };
        match said {
            FromTerminal::Joined { announced, is_running, turn } => {
                (pi.announced, pi.turn_runs) = (announced, is_running);
                turn.iter().for_each(|turn| pi.gate.begin_turn(&turn.id, &turn.text));
                self.follow().await;
                if is_running {
                    let journal = self.journal_mut();
                    (journal.running, journal.cut) = (true, false);
                    journal.set_mark(Attention::Idle, "");
                } else {
                    self.judge_unseen_end();
                }
            }
            FromTerminal::Bye { returns } => terminal.returns = returns,
            FromTerminal::Present => {
                match &terminal.viewing {
                    Some(viewing) => viewing.renew(),
                    None => {
                        terminal.viewing = terminal.push.view(caller(), self.journal.chat_id.clone()).ok()
                    }
                }
                if self.journal.mark == Attention::Done {
                    self.journal_mut().set_mark(Attention::Idle, "");
                }
            }
            FromTerminal::Dialog { title } => terminal.dialog = title.map(|title| text::preview(&title)),
            FromTerminal::Model(model) => self.state.model = Some(model),
            wish => self.on_terminal_wish(Some(wish)).await,
        }
    }

    /// A suspended Pi is let go. It claims the chat again when it is resumed.
    pub(super) fn give_up_on_terminal(&mut self) {
        // It may still act on what it was sent, so that must not go to another Pi unasked.
        if let Some(key) = self.take_handed(|step| step == Step::Sent) {
            self.refuse_prompts(NOT_TAKEN, |it| *it == key);
        }
        self.retire();
    }

    /// Its socket has closed, from either end.
    pub(super) fn on_terminal_left(&mut self, pi: &Pi) {
        let returns = pi.is_overtaken || pi.terminal.as_ref().is_some_and(|it| it.returns);
        if self.chats.closing.is_cancelled() {
            // It goes on without us, and the journal tells the next daemon to wait for it.
        } else if returns {
            self.claims.expected_until = Some(Instant::now() + RETURN_DEADLINE);
        } else {
            self.journal.running &= pi.stop_by.is_none();
            self.forget_terminal();
        }
    }

    /// After a restart, the terminal that held the chat may still be writing.
    pub(super) fn expect_terminal(&mut self) {
        match self.journal.terminal_pid {
            Some(pid) if is_alive(pid) => self.claims.expected_until = Some(Instant::now() + RETURN_DEADLINE),
            Some(_) => self.forget_terminal(),
            None => {}
        }
    }

    pub(super) fn forget_terminal(&mut self) {
        self.claims.expected_until = None;
        self.journal_mut().terminal_pid = None;
        self.judge_unseen_end();
        self.apply_consent();
    }

    /// The file tells how a turn ended whose end no event told.
    fn judge_unseen_end(&mut self) {
        if !self.journal.running {
            return;
        }
        self.journal_mut().running = false;
        match self.transcript.last_outcome() {
            Some((Outcome::Done | Outcome::Length | Outcome::Stopped, answer)) => {
                self.journal.set_mark(Attention::Done, &answer);
            }
            Some((Outcome::Failed, error)) => self.journal.set_mark(Attention::Failed, &error),
            _ => {
                self.journal.hand_back(Some("The turn before it was cut short."), |_| true);
                self.mark_cut();
            }
        }
    }

    /// Whether every call runs unasked, because a terminal holds the chat and nobody chose otherwise.
    pub(super) fn skips_approvals(&self) -> bool {
        self.journal.terminal_pid.is_some()
            && self.journal.approval_mode.is_none()
            && self.profile.approvals.is_none()
            && !self.chats.settings.approvals.in_terminals
    }

    /// A terminal's Pi would run them outside the sandbox that the chat or its profile asks for.
    pub(super) fn keep_prompts_from_bare_terminal(&mut self) {
        if self.terminal().is_some() && self.journal.waiting().next().is_some() && self.is_sandboxed() {
            let reason =
                "This chat must run in the sandbox, and the terminal's Pi does not. Quit Pi there first.";
            self.journal_mut().hand_back(Some(reason), |_| true);
        }
    }

    /// For what would end the chat's Pi, which in a terminal is the user's to end.
    pub(super) fn check_no_terminal(&self) -> Result<()> {
        if self.journal.terminal_pid.is_none() && !self.claims.any_waits() {
            return Ok(());
        }
        Err(Error::new(Code::ConversationActive, "This chat is open in a terminal on the computer.")
            .hint("Quit Pi there first."))
    }

    pub(super) fn terminal_state(&self) -> Option<TerminalState> {
        let dialog = self.terminal().and_then(|terminal| terminal.dialog.clone());
        self.journal.terminal_pid.map(|_| TerminalState { dialog })
    }

    pub(super) fn tell_terminals(&mut self) {
        let asks = !self.skips_approvals();
        let Some(pi) = &mut self.pi else { return };
        let holder = if pi.terminal.is_some() { Holder::Terminal } else { Holder::Daemon };
        let holding = pi.terminal.as_mut().map(|terminal| (&pi.process, &mut terminal.told, None));
        let waiting = self.claims.waiting.iter_mut().map(|it| (&it.process, &mut it.told, Some(holder)));
        for (process, told, held_by) in holding.into_iter().chain(waiting) {
            let questions = self.state.questions.iter().filter_map(ShownQuestion::of).collect();
            let view = ToTerminal::View { held_by, asks, questions };
            if told.as_ref() != Some(&view) {
                process.send(&json!(view));
                *told = Some(view);
            }
        }
    }
}

fn caller() -> Caller {
    Caller::at_computer("terminal", "Pi's terminal")
}
