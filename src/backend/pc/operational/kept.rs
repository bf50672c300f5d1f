//! An answer of Pi's that takes a process to get, kept until Pi's files change.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use tokio::sync::Mutex;

use crate::{domain::error::Result, infrastructure::pi::revision::Revision};

/// Extensions and local servers can change it without touching those.
const LIFETIME: Duration = Duration::from_secs(600);

pub struct Kept<T> {
    agent_dir: PathBuf,
    known: Mutex<Option<(T, Revision, Instant)>>,
}

impl<T: Clone> Kept<T> {
    pub fn new(agent_dir: PathBuf) -> Self {
        Self { agent_dir, known: Mutex::new(None) }
    }

    /// Callers that come together share one `ask`.
    pub async fn get(&self, ask: impl Future<Output = Result<T>>) -> Result<T> {
        let mut known = self.known.lock().await;
        let revision = Revision::of_catalog(&self.agent_dir);
        match &*known {
            Some((answer, of, at)) if *of == revision && at.elapsed() < LIFETIME => Ok(answer.clone()),
            _ => Ok(known.insert((ask.await?, revision, Instant::now())).0.clone()),
        }
    }
}
