//! Tests that need neither Pi nor a running daemon.

mod audit;
mod chat;
#[path = "../../../support/clock.rs"]
mod clock;
mod config;
mod deadlines;
mod devices;
mod evidence;
mod framing;
mod fuzzed;
mod generated;
mod guard;
mod history;
mod layers;
mod limits;
mod log_file;
mod manual;
mod merge;
mod network;
mod node_archive;
mod panics;
mod policy;
mod profiles;
mod push;
mod reference;
mod review;
mod sandbox;
mod service;
mod sign_in;
mod skill_rules;
mod support;
mod terminal_screen;
mod terminal_viewers;
#[path = "../../../support/xterm.rs"]
mod xterm;
