//! Chats over `regy/ui/2` and the embedded relay, with a native client.

use std::time::{Duration, Instant};

use regy::domain::protocol::transcript::{Patch, RowKind};
use serde_json::json;

use crate::{
    direct::DirectPi,
    report::{Samples, compare},
    support::{
        Client, Daemon, Home,
        chat::{ChatView, new_id, scripted},
    },
};

const ROUNDS: usize = 9;
/// Long enough for the next launcher to be parked, as it is between a user's chats.
const PAUSE: Duration = Duration::from_millis(2500);

pub async fn run() {
    let daemon = Daemon::start().await;
    let client = daemon.pair().await.client;
    first_word(&daemon, &client).await;
    streaming(&daemon, &client).await;
    opening().await;
}

/// The answer's text in the chat's next message.
async fn delta(chat: &mut ChatView) -> String {
    let text = |patch| match patch {
        Patch::Put { row, .. } if row.kind == RowKind::Text => row.text,
        Patch::Append { text, .. } => text,
        _ => String::new(),
    };
    chat.step().await.into_iter().map(text).collect()
}

async fn first_word(daemon: &Daemon, client: &Client) {
    let [mut new, mut cold, mut typed, mut started] = [(); 4].map(|()| Samples::default());
    // The first round fills Node's compile cache for both sides.
    for round in 0..=ROUNDS {
        tokio::time::sleep(PAUSE).await;
        let (id, start) = (new_id(), Instant::now());
        let create = json!({ "workspace": daemon.workspace() });
        client.ask(json!({ "type": "chat.prompt", "chatId": id, "requestId": "r", "text": "hi", "create": create })).await;
        let mut chat = ChatView::open(client, &id).await;
        chat.until(|chat| chat.has_text("echo:")).await;
        new.add(start.elapsed());
        chat.ask("close", json!({})).await;

        tokio::time::sleep(PAUSE).await;
        let start = Instant::now();
        let mut pi = DirectPi::start(&daemon.home);
        pi.prompt("hi").await;
        pi.delta().await;
        cold.add(start.elapsed());
        pi.stop().await;

        let (mut chat, mut pi) =
            (ChatView::create(client, daemon.workspace()).await, DirectPi::start(&daemon.home));
        tokio::time::sleep(PAUSE).await;
        let start = Instant::now();
        chat.send("hi", "queue").await;
        chat.until(|chat| chat.has_text("echo:")).await;
        typed.add(start.elapsed());
        chat.ask("close", json!({})).await;

        let start = Instant::now();
        pi.prompt("hi").await;
        pi.delta().await;
        started.add(start.elapsed());
        pi.stop().await;
        if round == 0 {
            [new, cold, typed, started] = Default::default();
        }
    }
    compare("New chat to first word", "ms", new.median(), ("cold Pi", cold.median()), "0.33 or less");
    compare(
        "First word, once the user has typed",
        "ms",
        typed.median(),
        ("started Pi", started.median()),
        "within 30 ms",
    );
}

/// Each word is `t<epoch µs>`, stamped by the model as it sent it.
fn add_ages(text: &str, ages: &mut Samples) {
    let now = jiff::Timestamp::now().as_microsecond();
    let sent = text.split_whitespace().map(|word| word[1..].parse::<i64>().unwrap());
    ages.0.extend(sent.map(|sent| (now - sent) as f64 / 1000.0));
}

async fn streaming(daemon: &Daemon, client: &Client) {
    const WORDS: usize = 300;
    let (mut chat, mut pi) =
        (ChatView::create(client, daemon.workspace()).await, DirectPi::start(&daemon.home));
    let [mut ours, mut direct, mut our_flood, mut direct_flood] = [(); 4].map(|()| Samples::default());
    tokio::time::sleep(PAUSE).await;
    let paced = scripted("Paced", json!([{ "words": WORDS, "stamp": true, "rate": 100 }]));
    for round in 1..=3 {
        chat.send(&paced, "queue").await;
        while ours.0.len() < round * WORDS {
            add_ages(&delta(&mut chat).await, &mut ours);
        }
        chat.until(ChatView::is_idle).await;
        pi.prompt(&paced).await;
        while let Some(text) = pi.delta().await {
            add_ages(&text, &mut direct);
        }
    }
    let (ours, direct) = (ours.median(), direct.median());
    compare(
        &format!("A delta's age on arrival ({:.2} ms added)", ours - direct),
        "ms",
        ours,
        ("Pi", direct),
        "under 2 ms added",
    );

    let flood = scripted("Flood", json!([{ "words": 20_000 }]));
    for _ in 0..5 {
        let start = Instant::now();
        chat.turn(&flood).await;
        our_flood.add(start.elapsed());
        let start = Instant::now();
        pi.prompt(&flood).await;
        pi.finish_turn().await;
        direct_flood.add(start.elapsed());
    }
    compare("20,000 words unpaced", "ms", our_flood.median(), ("Pi", direct_flood.median()), "1.2 or less");
    pi.stop().await;
}

/// Each conversation is opened once, so nothing of it is in the daemon's memory.
async fn opening() {
    let home = Home::without_model();
    let generate = |bytes, seed| {
        home.generate_conversations(&[("count", 1), ("largest", bytes), ("seed", seed)]).remove(0).chat_id
    };
    let pairs: Vec<_> =
        (0..ROUNDS).map(|n| [generate(30_000, 2 * n + 1), generate(30_000_000, 2 * n + 2)]).collect();
    let daemon = Daemon::start_in(home).await;
    let client = daemon.pair().await.client;
    client.open(json!({ "type": "inbox.watch" })).await.until(|inbox| inbox["indexing"].is_null()).await;
    let mut times = [Samples::default(), Samples::default()];
    for pair in &pairs {
        for (id, times) in pair.iter().zip(&mut times) {
            tokio::time::sleep(Duration::from_millis(600)).await;
            let start = Instant::now();
            assert!(!ChatView::open(&client, id).await.rows.is_empty());
            times.add(start.elapsed());
        }
    }
    compare(
        "Open a 30 MB conversation",
        "ms",
        times[1].median(),
        ("a 30 KB one", times[0].median()),
        "under 2",
    );
}
