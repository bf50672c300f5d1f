//! `run`: sends one prompt, and follows its turn alone.

use std::{
    cell::Cell,
    io::{IsTerminal, stderr, stdout},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Result, bail};
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde_json::json;
use tokio::{
    sync::watch,
    time::{Instant, timeout, timeout_at},
};
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::{
    News,
    follower::Follower,
    leave, present,
    printer::{Format, Printer},
    prompt,
    questions::{Asker, Unattended},
    way_back,
};
use crate::{
    domain::{
        chat::{
            model_name,
            turn::{Ending, OwnTurn, Verdict},
        },
        error::Code,
        guard::parse_mode,
        protocol::{
            Reply,
            approval::ApprovalMode,
            chat::{Activity, ChatRequest, ChatState, Delivery, NewChat},
            model::{Level, ModelRef, ModelReply, ModelRequest},
            profile::{ProfileReply, ProfileRequest},
            push::PushRequest,
        },
    },
    presentation::{
        cli::{
            Options,
            computer::{Computer, Site},
            output,
            signals::Signals,
            unexpected,
        },
        client::{Client, ClientError},
    },
};

/// Above the five seconds that the daemon gives Pi to stop.
const STOP_DEADLINE: Duration = Duration::from_secs(10);
/// A third of the time for which a chat counts as in view.
const VIEW_RENEWAL: Duration = Duration::from_secs(5);
/// An extension's command may start a turn just after it has returned, and Pi says nothing of that beforehand.
const COMMAND_GRACE: Duration = Duration::from_secs(1);
const COURTESY_DEADLINE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// What Pi is to do. Piped text is added to it; `-` at its end waits for that
    prompt: Vec<String>,
    /// Go on in this chat: its id, the start of that, or its address in the app
    #[arg(long, value_name = "ID", conflicts_with_all = ["cwd", "approvals", "sandbox", "capture"])]
    chat: Option<String>,
    /// A model's name or part of it, such as `sonnet` or `openai/gpt-5:high`
    #[arg(long, value_name = "M")]
    model: Option<String>,
    /// What a new chat asks before: `ask`, `guarded` or `auto`
    #[arg(long, value_name = "MODE", value_parser = parse_mode)]
    approvals: Option<ApprovalMode>,
    /// Run a new chat in the sandbox
    #[arg(long)]
    sandbox: bool,
    /// Let Pi capture evidence in a new chat
    #[arg(long)]
    capture: bool,
    /// Print the chat's id and return; questions wait for the app or `attach`
    #[arg(short, long)]
    detach: bool,
    /// Print only the turn's last answer, once the turn has succeeded
    #[arg(long = "final", conflicts_with = "detach")]
    only_final: bool,
    #[command(flatten)]
    site: Site,
}

type Choice = (ModelRef, Option<Level>);

struct Run<'a> {
    computer: &'a Computer,
    chat_id: &'a str,
    request_id: String,
    /// Stopping Pi would end another's turn.
    shares_pi: Cell<bool>,
    /// Set while an extension's command looks finished.
    leave_at: Cell<Option<Instant>>,
}

pub async fn run(options: &Options, arguments: Arguments) -> Result<ExitCode> {
    let text = prompt::read(&arguments.prompt).await?;
    let (computer, chat_id) = match &arguments.chat {
        Some(typed) => Computer::with_chat(&arguments.site.target, typed).await?,
        None => (Computer::reach(&arguments.site.target).await?, Uuid::new_v4().to_string()),
    };
    let run = Run {
        computer: &computer,
        chat_id: &chat_id,
        request_id: Uuid::new_v4().to_string(),
        shares_pi: false.into(),
        leave_at: None.into(),
    };
    let outcome = run.carry_out(options, arguments, text).await;
    computer.close().await;
    outcome
}

impl<'a> Run<'a> {
    async fn carry_out(&self, options: &Options, arguments: Arguments, text: String) -> Result<ExitCode> {
        let Self { computer, chat_id, .. } = *self;
        let mut follower = Follower::new(computer, chat_id);
        let create = self.prepare(&arguments, &mut follower).await?;
        let workspace = create.as_ref().map_or(&follower.state.workspace, |new| &new.workspace).clone();
        let mut interruption = on_interruption(way_back(computer, chat_id))?;
        let prompt = ChatRequest::Prompt {
            chat_id: chat_id.into(),
            request_id: self.request_id.clone(),
            text,
            images: Vec::new(),
            delivery: Delivery::Queue,
            create,
            replaces: None,
        };
        computer.ask(prompt).await?;
        if arguments.detach {
            if options.json {
                output::json(&json!({ "type": "chat", "chat_id": chat_id, "workspace": workspace }));
            } else {
                output::print(output::inert(chat_id));
                output::remark(way_back(computer, chat_id));
            }
            return Ok(ExitCode::SUCCESS);
        }

        // A script takes the answer itself. The user of a terminal may have walked away, and wants to be called.
        let is_script = !stdout().is_terminal() && !stderr().is_terminal();
        let _in_view = match is_script {
            true => Some(AbortOnDropHandle::new(tokio::spawn(keep_in_view(
                computer.client().await?,
                chat_id.into(),
            )))),
            false => None,
        };
        let format = if arguments.only_final { Format::Final } else { Format::Stream };
        let mut printer = Printer::new(if options.json { Format::Json } else { format }, true);
        let followed = async {
            printer.begin(chat_id, &workspace)?;
            let turn = OwnTurn::new(self.request_id.clone(), &follower.state);
            follower.start_over();
            let news = stream::try_unfold(Some((follower, turn)), async |going| {
                let Some((mut follower, mut turn)) = going else { return Ok(None) };
                let news = self.news(&mut follower, &mut turn).await?;
                let going = news.verdict.is_none().then_some((follower, turn));
                Ok(Some((news, going)))
            });
            present(computer, chat_id, news, &mut printer, Asker::new(options, true, Unattended::Deny)).await
        };
        let verdict = tokio::select! {
            verdict = followed => verdict,
            stopped = self.stop_on(&mut interruption) => stopped.map(|()| None),
        };
        printer.end_line();
        let is_done = match verdict {
            Ok(verdict) => verdict.is_some_and(|it| it.outcome == Ending::Done),
            Err(error) => return Ok(leave(computer, chat_id, error)),
        };
        if is_done && is_script {
            timeout(COURTESY_DEADLINE, computer.ask(ChatRequest::Read { chat_id: chat_id.into() }))
                .await
                .ok();
        }
        let interrupted = *interruption.borrow();
        Ok(interrupted.unwrap_or(u8::from(!is_done)).into())
    }

    /// Gives what makes a new chat, or gets the old one ready.
    async fn prepare(&self, arguments: &Arguments, follower: &mut Follower<'a>) -> Result<Option<NewChat>> {
        if arguments.chat.is_some() {
            follower.skip_to_end().await?;
            if let Some(typed) = &arguments.model {
                let choice = self.choose_model(typed, follower.state.profiles.clone()).await?;
                self.switch_model(choice, &follower.state).await?;
            }
            return Ok(None);
        }
        let workspace = self.computer.workspace(arguments.site.cwd.as_deref()).await?;
        let (model, level) = match &arguments.model {
            Some(typed) => Some(self.choose_model(typed, self.profiles_of(&workspace).await?).await?),
            None => None,
        }
        .unzip();
        Ok(Some(NewChat {
            workspace,
            model,
            thinking_level: level.flatten(),
            approval_mode: arguments.approvals,
            sandbox: arguments.sandbox.then_some(true),
            capture: arguments.capture.then_some(true),
        }))
    }

    async fn profiles_of(&self, workspace: &str) -> Result<Vec<String>> {
        match self.computer.ask(ProfileRequest::Get { workspace: workspace.into() }).await? {
            Reply::Profile(ProfileReply::Applied { fault: Some(fault), .. }) => Err(fault.into()),
            Reply::Profile(ProfileReply::Applied { profiles, .. }) => Ok(profiles),
            _ => Err(unexpected()),
        }
    }

    async fn choose_model(&self, typed: &str, profiles: Vec<String>) -> Result<Choice> {
        let Reply::Model(ModelReply::Listed { models, default_model, .. }) =
            self.computer.ask(ModelRequest::List { profiles }).await?
        else {
            return Err(unexpected());
        };
        Ok(model_name::choose(typed, &models, default_model.as_ref())?)
    }

    async fn switch_model(&self, (model, level): Choice, state: &ChatState) -> Result<()> {
        let chat_id = || self.chat_id.to_owned();
        let model = Some(model).filter(|it| state.model.as_ref() != Some(it));
        let level = level.filter(|it| model.is_some() || *it != state.thinking_level);
        let model = model.map(|model| ChatRequest::SetModel { chat_id: chat_id(), model });
        let level = level.map(|level| ChatRequest::SetThinking { chat_id: chat_id(), level });
        for request in model.into_iter().chain(level) {
            if state.activity != Activity::Idle {
                bail!(
                    "the chat is at work, and `--model` would change that turn too; wait for it, or drop `--model`"
                );
            }
            self.computer.ask(request).await?;
        }
        Ok(())
    }

    async fn news(&self, follower: &mut Follower<'a>, turn: &mut OwnTurn) -> Result<News> {
        let held_back = turn.verdict(&follower.state).filter(|_| turn.is_consumed());
        let leave_at =
            held_back.is_some().then(|| self.leave_at.get().unwrap_or(Instant::now() + COMMAND_GRACE));
        self.leave_at.set(leave_at);
        let mut change = match leave_at {
            None => follower.next().await?,
            Some(at) => match timeout_at(at, follower.next()).await {
                Ok(change) => change?,
                Err(_) => return Ok(News { verdict: held_back, ..News::default() }),
            },
        };
        let state = &follower.state;
        if turn.is_missing(&change.events, state) {
            if self.withdraw().await? {
                let error = Some("It was taken back.".into());
                let verdict = Verdict { outcome: Ending::Unsent, error, answer: String::new() };
                return Ok(News { verdict: Some(verdict), ..News::default() });
            }
            turn.mark_consumed();
        }
        change.events.retain(|event| turn.admits(event));
        self.shares_pi.set(turn.shares_pi());
        let hold_up = match state.questions.is_empty() {
            true => "Waiting for the turn before this one.",
            false => "Waiting for the turn before this one, which needs an answer in the app or in `attach`.",
        };
        Ok(News {
            events: change.events,
            state: change.has_new_state.then(|| turn.narrow(state)),
            hold_up: turn.waits_for_another(state).then_some(hold_up),
            verdict: turn.verdict(state).filter(|_| !turn.is_consumed()),
        })
    }

    /// Whether the prompt is taken back, by this request or an earlier one. If not, Pi has it.
    async fn withdraw(&self) -> Result<bool> {
        let request =
            ChatRequest::QueueRemove { chat_id: self.chat_id.into(), request_id: self.request_id.clone() };
        match self.computer.ask(request).await {
            Ok(_) => Ok(true),
            Err(ClientError::Refused(error)) if error.code == Code::PromptDelivered => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// Returns only if there is no end of the turn to wait for.
    async fn stop_on(&self, interruption: &mut watch::Receiver<Option<u8>>) -> Result<()> {
        interruption.changed().await?;
        if !self.withdraw().await? {
            if self.shares_pi.get() {
                return Ok(());
            }
            self.computer.ask(ChatRequest::Abort { chat_id: self.chat_id.into() }).await?;
        }
        std::future::pending().await
    }
}

/// Holds the chat's notifications back, for as long as this connection lasts.
async fn keep_in_view(client: Client, chat_id: String) -> Result<()> {
    let mut view = client.open(&PushRequest::View { chat_id }).await?;
    loop {
        tokio::time::sleep(VIEW_RENEWAL).await;
        view.input.send(Bytes::from_static(b".")).await?;
    }
}

/// Gives the exit code of the first signal. A task of its own ends the process on the second, or when the
/// stop is overdue, as a full pipe or a cut link may hold everything else up.
fn on_interruption(way_back: String) -> Result<watch::Receiver<Option<u8>>> {
    let (signals, (first, interruption)) = (Signals::interruptions()?, watch::channel(None));
    tokio::spawn(async move {
        let Some(code) = until_stop_is_overdue(signals.into_stream(), first).await else { return };
        output::remark(format_args!("\nThe turn may still be running. {way_back}"));
        std::process::exit(code.into());
    });
    Ok(interruption)
}

/// Passes the first signal on, and gives it once the stop that it began is no longer to be waited for.
pub async fn until_stop_is_overdue(
    signals: impl Stream<Item = u8>,
    first: watch::Sender<Option<u8>>,
) -> Option<u8> {
    let mut signals = std::pin::pin!(signals);
    let code = signals.next().await?;
    first.send_replace(Some(code));
    timeout(STOP_DEADLINE, signals.next()).await.ok();
    Some(code)
}
