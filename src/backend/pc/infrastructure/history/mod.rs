//! The index of Pi's session files: a SQLite file in the cache folder, which can always be rebuilt.
//!
//! One thread, the `indexer`, writes it. It finds files in the `sources`, gives each a row from its
//! first lines (`listing`), and then reads the rest (`contents`). Everyone else only reads.

pub mod catalog;
mod contents;
pub mod database;
pub mod indexer;
mod lines;
mod listing;
pub mod messages;
pub mod search;
pub mod sources;
pub mod spending;
pub mod trash;
mod watcher;
mod workspaces;
