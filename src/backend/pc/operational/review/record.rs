//! One workspace's open store, and what is known of its files.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    sync::{Arc, atomic::AtomicBool},
    time::{Instant, SystemTime},
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Review;
use crate::{
    domain::error::{Error, Result},
    infrastructure::checkpoints::{
        files::Files,
        ledger::Known,
        stores::Store,
        walk::{Unseen, Walker},
    },
};

/// More would only wait for the disk.
const MOST_THREADS: usize = 8;

pub(super) struct Record {
    pub review: Arc<Review>,
    pub files: Files,
    pub store: Store,
    pub walker: Walker,
    /// The ledger's files. Loaded for the first checkpoint, as the log needs none of them.
    pub known: HashMap<String, Entry>,
    is_loaded: bool,
    /// Files that Pi's own tools wrote. They stay known although ignore rules name them.
    pub written: HashSet<String>,
    pub last_walk: Option<LastWalk>,
    pub is_too_large: bool,
    pub pruned_at: Option<Instant>,
    pub bytes_since_pruning: u64,
    /// Its own, so that one workspace's first checkpoint holds up no other's.
    threads: Option<Arc<ThreadPool>>,
}

pub(super) struct Entry {
    pub known: Known,
    /// Set during a walk.
    pub is_met: AtomicBool,
}

pub(super) struct LastWalk {
    pub started: SystemTime,
    pub unseen: Unseen,
}

impl Record {
    pub fn open(review: Arc<Review>, workspace: &Path) -> Result<Self> {
        let mut record = Self {
            files: review.files(workspace),
            store: review.stores.open(workspace)?,
            walker: Walker::default(),
            known: HashMap::new(),
            is_loaded: false,
            written: HashSet::new(),
            last_walk: None,
            is_too_large: review.is_too_large(workspace),
            pruned_at: None,
            bytes_since_pruning: 0,
            threads: None,
            review,
        };
        record.recover()?;
        Ok(record)
    }

    pub fn load(&mut self) -> Result<()> {
        if !self.is_loaded {
            self.remember(self.store.ledger.files()?.into_iter().map(|(path, known)| (path, Some(known))));
            self.is_loaded = true;
        }
        Ok(())
    }

    /// For what the ledger has just been told.
    pub fn remember(&mut self, files: impl IntoIterator<Item = (String, Option<Known>)>) {
        for (path, known) in files {
            self.bytes_since_pruning += known.and_then(|it| it.version).map_or(0, |it| it.size);
            match known {
                Some(known) => self.known.insert(path, Entry { known, is_met: AtomicBool::new(false) }),
                None => self.known.remove(&path),
            };
        }
    }

    pub fn threads(&mut self) -> Result<Arc<ThreadPool>> {
        if let Some(threads) = &self.threads {
            return Ok(threads.clone());
        }
        let count = std::thread::available_parallelism().map_or(1, |count| count.get().min(MOST_THREADS));
        let threads = ThreadPoolBuilder::new().num_threads(count).build().map_err(Error::storage)?;
        Ok(self.threads.insert(Arc::new(threads)).clone())
    }
}
