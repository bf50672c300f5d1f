//! A workspace's checkpoints on disk: contents in a bare git repository of ours, steps in SQLite beside them.
//! All of it blocks, and none of it runs git or opens the user's `.git` for writing.

pub mod files;
pub mod ledger;
pub mod objects;
pub mod stores;
pub mod walk;
