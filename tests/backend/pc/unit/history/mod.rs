//! The index, on real files in a scratch home.

mod deletion;
mod folders;
mod inbox;
mod list;
pub mod scene;
mod search;
mod usage;
mod words;
