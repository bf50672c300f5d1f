//! Tests that need neither Pi nor a running daemon.

mod chat;
mod generated;
mod history;
mod merge;
mod skill_rules;
mod terminal_screen;
mod terminal_viewers;
#[path = "../../../support/xterm.rs"]
mod xterm;
