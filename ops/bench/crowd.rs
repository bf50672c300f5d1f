//! Many chats that stream to many devices at once.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use crate::{
    report::{Goal, alone, compare},
    rig::{process::cpu_time, rest, talker::last_answer, text},
    size,
    support::{Daemon, chat::ChatView},
};

/// Words a second in each chat: a quick model's pace.
const RATE: usize = 50;
/// As the app asks for it.
const PACE_MS: u64 = 50;

pub async fn run() {
    let (chat_count, device_count, words) = (size(30, 3), 5, size(500, 150));
    let daemon = Daemon::start().await;
    let answer = text::words(words, 1);
    text::script(&daemon.home, &json!({ "Go": [{ "text": answer, "rate": RATE }] }));
    let mut ids = Vec::new();
    for _ in 0..chat_count {
        let mut chat = ChatView::create(&daemon.local(), daemon.workspace()).await;
        chat.turn("hi").await;
        ids.push(chat.id);
    }
    let mut views = Vec::new();
    for _ in 0..device_count {
        let client = daemon.pair().await.client;
        views.extend(join_all(ids.iter().map(|id| ChatView::open_paced(&client, id, Some(PACE_MS)))).await);
    }
    rest().await;

    let pids = daemon.home.processes().into_iter().map(|(pid, _)| pid as u32);
    let pis: Vec<_> = pids.filter(|&pid| pid != daemon.pid()).collect();
    let used = || [cpu_time(daemon.pid()), pis.iter().copied().map(cpu_time).sum::<Duration>()];
    let before = used();
    let prompts = join_all(views[..chat_count].iter().map(|chat| chat.send("Go", "queue"))).await;
    let follow = async |(chat, prompt): (&mut ChatView, &String)| {
        while !(chat.has_prompt(prompt) && chat.is_idle()) {
            chat.step().await;
        }
        last_answer(chat) != answer
    };
    let differing = join_all(views.iter_mut().zip(prompts.iter().cycle()).map(follow)).await;
    let after = used();

    let work = format!("{chat_count} chats that stream to {device_count} devices");
    let wrong = differing.iter().filter(|&&differs| differs).count();
    alone(&format!("{work}: copies that lack a word"), "", wrong as f64, Goal::Under(1.0));
    let [ours, theirs] = [0, 1].map(|side| (after[side] - before[side]).as_secs_f64());
    compare(&format!("{work}: the daemon's CPU"), "s", ours, ("the Pis", theirs), Goal::Ratio(0.1));
}
