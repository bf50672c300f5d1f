//! The limits of checkpoints as they ship, each at its value and one past it.

use std::{
    fs::{self, File},
    path::PathBuf,
    time::{Duration, SystemTime},
};

use regy::{
    domain::protocol::review::ReviewReply, infrastructure::checkpoints::stores::Stores,
    operational::review::Limits,
};
use rusqlite::Connection;

use super::{Project, open};
use crate::support::fill_with_entries;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Room for the clock to move on between a test's steps.
const HOUR: Duration = Duration::from_secs(60 * 60);
const LARGEST_FILE: u64 = 32 << 20;

impl Project {
    /// Whether the checkpoint before a command is refused.
    async fn is_too_large(&self) -> bool {
        let chat = self.turn("chat", "look");
        open(&chat, "bash", "").await;
        let Ok(ReviewReply::Log { notice, .. }) = self.review.log(self.root(), 1).await else { panic!() };
        notice.inspect(|notice| assert!(notice.contains("too large"), "{notice}")).is_some()
    }

    /// A file of zeros that takes no room.
    fn hollow(&self, name: &str, bytes: u64) {
        File::create(self.scene.project.join(name)).unwrap().set_len(bytes).unwrap();
    }

    fn store(&self) -> PathBuf {
        let mut stores = self.scene.settings.data_dir.join("checkpoints").read_dir().unwrap();
        stores.next().unwrap().unwrap().path()
    }

    /// The turns that outlast the first pruning, once `alteration` has been made to the turn `first`.
    async fn turns_left_after(alteration: &str) -> u32 {
        let project = Self::new();
        // Pruning begins when a turn ends, so both run until the record is ready.
        let turns = [project.turn("one", "first"), project.turn("another", "later")];
        project.pi_writes(&turns[0], "first", "").await;
        project.pi_writes(&turns[1], "later", "1").await;
        let ledger = Connection::open(project.store().join("steps.sqlite")).unwrap();
        assert_eq!(ledger.execute(alteration, []).unwrap(), 1);
        drop(turns);
        project.review.finish().await;
        ledger.query_one("SELECT count(*) FROM steps", [], |row| row.get(0)).unwrap()
    }
}

#[tokio::test]
async fn a_checkpoint_covers_100000_entries() {
    let project = Project::new();
    fill_with_entries(&project.scene.project, 100_000);
    project.write("one-more", "");
    assert!(project.is_too_large().await);
    fs::remove_file(project.scene.project.join("one-more")).unwrap();
    assert!(!project.is_too_large().await);
}

#[tokio::test]
async fn a_checkpoint_copies_2_gib() {
    let project = Project::new();
    (0..64).for_each(|n| project.hollow(&n.to_string(), LARGEST_FILE));
    project.hollow("never-copied", LARGEST_FILE + 1);
    project.hollow("one-more", 1);
    assert!(project.is_too_large().await);
    project.hollow("one-more", 0);
    assert!(!project.is_too_large().await);
}

#[tokio::test]
async fn a_step_is_kept_for_30_days_and_within_1_gib() {
    for (age, left) in [(30 * DAY - HOUR, 2), (30 * DAY + HOUR, 1)] {
        let aged = format!("UPDATE steps SET at = at - {} WHERE prompt = 'first'", age.as_millis());
        assert_eq!(Project::turns_left_after(&aged).await, left);
    }
    // A version ends in its size, which is 0 here. The later turn holds one byte.
    for (bytes, left) in [((1 << 30) - 1, 2), (1 << 30, 1)] {
        let grown = format!("UPDATE changes SET after = rtrim(after, '0') || {bytes} WHERE path = 'first'");
        assert_eq!(Project::turns_left_after(&grown).await, left);
    }
}

#[tokio::test]
async fn a_store_that_was_left_alone_for_30_days_is_removed() {
    let project = Project::new();
    let stores = Stores::new(&project.scene.settings.data_dir);
    drop(stores.open(&project.scene.project).unwrap());
    let store = project.store();
    for (age, stays) in [(30 * DAY - HOUR, true), (30 * DAY + HOUR, false)] {
        for file in store.read_dir().unwrap() {
            File::open(file.unwrap().path()).unwrap().set_modified(SystemTime::now() - age).unwrap();
        }
        stores.prune(Limits::default().age).unwrap();
        assert_eq!(store.exists(), stays);
    }
}
