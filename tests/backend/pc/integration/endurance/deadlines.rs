//! The daemon's stated deadlines. Only the test moves the clock.

use std::time::Duration;

use futures_util::{StreamExt, poll};
use regy::{
    domain::{
        chat::{call::ToolCall, journal::Journal, terminal::VERSION},
        guard::Consent,
        protocol::{chat::Delivery, provider::SignInMethod},
    },
    infrastructure::{journals::Journals, private_files},
    operational::{
        caller::Caller,
        chat::{
            Chat, Draft,
            approver::{Approver, Asker},
        },
    },
};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines},
    net::UnixStream,
    sync::{Notify, mpsc, watch},
};

use crate::{
    clock::{Clock, TICK, at_deadline},
    support::{Home, eventually, in_process::InProcess},
};

const CHAT: &str = "0b5f6a1c-7d1e-4c53-9a0e-2f6f1d8c4b21";

#[tokio::test]
async fn a_sign_in_lasts_15_minutes() {
    let InProcess { services, home: _home } = InProcess::start(Home::without_model());
    let asked = Notify::new();
    let signing_in = async {
        let sign_in = services.providers.sign_in(&Caller::local(), "groq".into(), SignInMethod::Key).await;
        let mut states = Box::pin(sign_in.unwrap().states());
        loop {
            match states.next().await.unwrap() {
                Ok(state) if state.question.is_some() => asked.notify_one(),
                Ok(_) => {}
                Err(error) => return error,
            }
        }
    };
    assert_eq!(at_deadline(15 * 60, signing_in, asked.notified()).await.message, "That sign-in has ended.");
    services.shut_down().await;
}

/// What is asked about a harmless command, if its judging hangs for that long.
fn question_after(hang: Duration) -> Option<String> {
    // The stopped clock takes the only thread that could judge.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(1).build();
    runtime.unwrap().block_on(async {
        let InProcess { services, home } = InProcess::start(Home::without_model());
        let ((_consent, consent), (questions, mut asked)) =
            (watch::channel(Consent::default()), mpsc::channel(1));
        let approver = Approver::new(&services.chats, &home.workspace, Asker { consent, questions }, None);
        let call = ToolCall {
            id: "c".into(),
            parent_id: None,
            tool: "bash".into(),
            input: json!({ "command": "ls" }),
        };
        let (clock, mut approval) = (Clock::stop(), Box::pin(approver.approve(&call)));
        assert!(poll!(&mut approval).is_pending());
        clock.pass(hang).await;
        assert!(poll!(&mut approval).is_pending());
        drop(clock);
        let question = tokio::select! {
            allowed = approval => allowed.map(|_| None).unwrap(),
            Some(question) = asked.recv() => Some(json!(question.approval).to_string()),
        };
        tokio::time::resume();
        services.shut_down().await;
        question
    })
}

#[test]
fn the_guard_has_10_seconds_to_judge() {
    assert_eq!(question_after(Duration::from_secs(10) - TICK), None);
    let question = question_after(Duration::from_secs(10) + TICK).unwrap();
    assert!(question.contains("unreadable"), "{question}");
}

/// Returns once the chat has acted on the new time. It may be storing something when its timer fires, so
/// it is asked a few times: by each answer, it has stored what it did before the last.
async fn pass_for(chat: &Chat, clock: &Clock, time: Duration) {
    clock.pass(time).await;
    for _ in 0..3 {
        chat.mark_read().await.unwrap();
        clock.pass(Duration::ZERO).await;
    }
}

#[tokio::test]
async fn a_new_daemon_keeps_a_chat_15_seconds_for_the_terminal_that_held_it() {
    let home = Home::without_model();
    let header = json!({ "type": "session", "version": 3, "id": CHAT, "timestamp": "2026-03-01T12:00:00.000Z", "cwd": home.workspace });
    let file = Some(home.write(".pi/agent/sessions/--project--/held.jsonl", format!("{header}\n")));
    private_files::create_dir(&home.data_dir()).unwrap();
    let (journals, terminal_pid) =
        (Journals::open(&home.data_dir()).unwrap(), std::process::id().try_into().ok());
    journals.save(&Journal { file, terminal_pid, ..Journal::new(CHAT, home.workspace.clone()) }).unwrap();

    let clock = Clock::stop();
    let InProcess { services, home: _home } = InProcess::start(home);
    let chat = services.chats.open(CHAT).await.unwrap();
    for (time, expected) in
        [(Duration::ZERO, terminal_pid), (Duration::from_secs(15) - TICK, terminal_pid), (2 * TICK, None)]
    {
        pass_for(&chat, &clock, time).await;
        assert_eq!(journals.load(CHAT).unwrap().and_then(|it| it.terminal_pid), expected);
    }
    tokio::time::resume();
    services.shut_down().await;
}

/// The far end of a terminal's socket. It answers only when told to, so it is as good as suspended.
struct Terminal(Lines<BufReader<UnixStream>>);

impl Terminal {
    async fn join(home: &Home, is_running: bool) -> Self {
        let socket = UnixStream::connect(home.data_dir().join("handoff.sock")).await.unwrap();
        let (mut terminal, file) =
            (Self(BufReader::new(socket).lines()), home.agent_dir().join("sessions/--project--/new.jsonl"));
        terminal.say(json!({ "version": VERSION, "writer": "w", "sessionId": CHAT, "file": file, "cwd": home.workspace })).await;
        terminal.say(json!({ "type": "regy_joined", "announced": 0, "isRunning": is_running })).await;
        terminal
    }

    async fn say(&mut self, record: Value) {
        self.0.get_mut().write_all(format!("{record}\n").as_bytes()).await.unwrap();
    }

    async fn command(&mut self) -> Value {
        loop {
            let record: Value = serde_json::from_str(&self.0.next_line().await.unwrap().unwrap()).unwrap();
            if record["id"].is_string() {
                return record;
            }
        }
    }

    async fn answer(&mut self, command: &Value) {
        let data = json!({ "commands": [] });
        self.say(json!({ "type": "response", "id": command["id"], "command": command["type"], "success": true, "data": data })).await;
    }

    async fn until_let_go(mut self) {
        while let Ok(Some(_)) = self.0.next_line().await {}
    }
}

fn draft(text: &str) -> Draft {
    Draft {
        device_id: "local".into(),
        request_id: "r".into(),
        text: text.into(),
        images: Vec::new(),
        delivery: Delivery::Queue,
        replaces: None,
        first_model: None,
        first_thinking_level: None,
    }
}

#[tokio::test]
async fn a_prompt_waits_15_seconds_for_a_silent_terminal_and_then_goes_to_the_daemons_pi() {
    for is_silent_from_the_start in [false, true] {
        let (InProcess { services, home }, asked) = (InProcess::start(Home::new()), Notify::new());
        let waiting = async {
            let mut terminal = Terminal::join(&home, false).await;
            let mut command = terminal.command().await;
            services.chats.open(CHAT).await.unwrap().prompt(draft("hello")).await.unwrap();
            while !is_silent_from_the_start && command["type"] != "prompt" {
                terminal.answer(&command).await;
                command = terminal.command().await;
            }
            asked.notify_one();
            terminal.until_let_go().await;
        };
        at_deadline(15, waiting, asked.notified()).await;
        let chat = services.chats.open(CHAT).await.unwrap();
        let outline = async || json!(chat.outline().await.unwrap()).to_string();
        eventually("the turn", async || outline().await.contains("hello")).await;
        services.shut_down().await;
    }
}

#[tokio::test]
async fn a_pi_has_5_seconds_to_stop() {
    let (InProcess { services, home }, clock) = (InProcess::start(Home::without_model()), Clock::stop());
    let mut terminal = Terminal::join(&home, true).await;
    terminal.command().await;
    let chat = services.chats.open(CHAT).await.unwrap();
    let mut changes = Box::pin(chat.clone().watch(None, Duration::ZERO).map(|it| json!(it.unwrap())));
    while !changes.next().await.unwrap().to_string().contains(r#""activity":"running""#) {}
    chat.abort().await.unwrap();

    let mut let_go = Box::pin(terminal.until_let_go());
    pass_for(&chat, &clock, Duration::from_secs(5) - TICK).await;
    assert!(poll!(&mut let_go).is_pending());
    pass_for(&chat, &clock, 2 * TICK).await;
    assert!(poll!(&mut let_go).is_ready());
    tokio::time::resume();
    services.shut_down().await;
}
