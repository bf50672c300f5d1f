//! Listing, searching and counting 100, 2,000 and 10,000 conversations, over `regy/ui/2`.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{
    report::{Goal, Samples, compare},
    rig::process::resident_megabytes,
    size,
    support::{Client, Daemon, Home},
};

/// So the largest history is 2 GB.
const MEAN_BYTES: usize = 200_000;
const ROUNDS: usize = 21;
const DAY_MS: i64 = 86_400_000;

fn counts() -> Vec<usize> {
    size(vec![100, 2_000, 10_000], vec![50, 100])
}

struct Subject {
    daemon: Daemon,
    client: Client,
    /// A word of one conversation only.
    marker: String,
    first_list: Duration,
    first_index: Duration,
}

impl Subject {
    async fn start(count: usize) -> Self {
        let home = Home::without_model();
        let marker = home.generate_conversations(&[("count", count), ("bytes", MEAN_BYTES)]).remove(0).marker;
        let start = Instant::now();
        let daemon = Daemon::start_in(home).await;
        let client = daemon.pair().await.client;
        let mut inbox = client.open(json!({ "type": "inbox.watch" })).await;
        let mut latest = inbox.json().await;
        let first_list = start.elapsed();
        assert!(latest["chats"][0].is_object(), "{latest}");
        while !latest["indexing"].is_null() {
            latest = inbox.json().await;
        }
        Self { daemon, client, marker, first_list, first_index: start.elapsed() }
    }

    /// The time to the first reply, in which the list named `filled` must not be empty.
    async fn time(&self, request: Value, filled: &str) -> Duration {
        let start = Instant::now();
        let reply = self.client.open(request).await.json().await;
        let time = start.elapsed();
        assert!(!reply[filled][0].is_null(), "{reply}");
        time
    }
}

pub async fn run() {
    let mut subjects = Vec::new();
    for count in counts() {
        subjects.push(Subject::start(count).await);
    }
    let each = |figure: fn(&Subject) -> f64| subjects.iter().map(figure).collect::<Vec<_>>();
    print(
        "Start, pair and list, with no index",
        "ms",
        &each(|it| it.first_list.as_secs_f64() * 1e3),
        Goal::None,
    );
    print("Build the whole index", "s", &each(|it| it.first_index.as_secs_f64()), Goal::None);
    // Longer than the daemon takes to give freed memory back.
    tokio::time::sleep(Duration::from_secs(8)).await;
    print(
        "Idle memory once indexed",
        "MB",
        &each(|it| resident_megabytes(it.daemon.pid())),
        Goal::Under(25.0),
    );

    let quick = Goal::Under(50.0);
    measure(&subjects, "List", quick, "chats", |_| json!({ "type": "inbox.watch" })).await;
    let search = |query: &str| json!({ "type": "history.search", "query": query });
    measure(&subjects, "Search for a rare word", quick, "results", |it| search(&it.marker)).await;
    for (kind, query) in [
        ("the commonest word", "the"),
        ("two words", "retry logic"),
        ("two Chinese characters", "缓存"),
        ("the start of thousands of words", "con"),
    ] {
        measure(&subjects, &format!("Search for {kind}"), quick, "results", |_| search(query)).await;
    }
    let now = jiff::Timestamp::now().as_millisecond();
    let bounds: Vec<_> = (-30..=0).map(|day| now + day * DAY_MS).collect();
    let usage = |_: &Subject| json!({ "type": "history.usage", "bounds": bounds });
    measure(&subjects, "Usage of 30 days", Goal::None, "models", usage).await;
}

async fn measure(
    subjects: &[Subject],
    work: &str,
    goal: Goal,
    filled: &str,
    request: impl Fn(&Subject) -> Value,
) {
    let mut times = vec![Samples::default(); subjects.len()];
    for _ in 0..ROUNDS {
        for (subject, times) in subjects.iter().zip(&mut times) {
            times.add(subject.time(request(subject), filled).await);
        }
    }
    print(work, "ms", &times.iter().map(Samples::median).collect::<Vec<_>>(), goal);
}

/// The smallest history is the baseline of the others.
fn print(work: &str, unit: &str, figures: &[f64], goal: Goal) {
    let baseline = format!("{} conversations", counts()[0]);
    for (count, &figure) in counts().iter().zip(figures).skip(1) {
        compare(&format!("{work}: {count} conversations"), unit, figure, (&baseline, figures[0]), goal);
    }
}
