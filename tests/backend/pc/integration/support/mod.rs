//! Runs the built binary in a scratch home, with real Pi and a real relay. Only the model is scripted.
//!
//! ```ignore
//! let daemon = Daemon::start().await;
//! let client = daemon.pair().await.client;     // or `daemon.local()`
//! let info = client.ask(json!({ "type": "host.info" })).await;
//! ```

#![allow(dead_code, unused_imports, reason = "each subject uses its own part of the harness")]

pub mod chat;
pub mod cli;
mod client;
pub mod conversations;
mod daemon;
mod home;
pub mod in_process;
pub mod market;
pub mod namespace;
pub mod providers;
pub mod push;
pub mod tui;
mod unprivileged;

use std::{path::Path, time::Duration};

pub use client::{Call, Client, Device, Reply};
pub use daemon::Daemon;
pub use home::{Home, tools};

/// Generous, because tests share their computer. Only a failing test waits this long.
pub const DEADLINE: Duration = Duration::from_secs(60);

pub async fn within<T>(what: &str, future: impl Future<Output = T>) -> T {
    tokio::time::timeout(DEADLINE, future).await.unwrap_or_else(|_| panic!("timed out waiting for {what}"))
}

/// For what sends no event, such as a process ending.
pub async fn eventually(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    within(what, async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    })
    .await;
}

/// Sorted. A folder that is not there has none.
pub fn names_in(folder: impl AsRef<Path>) -> Vec<String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

pub fn text(value: &serde_json::Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}

/// What the scripted model says when it is asked for this many words.
pub fn numbered_words(count: usize) -> String {
    (0..count).map(|number| format!("w{number} ")).collect()
}
