//! Tests of the built binary, with real Pi and a real relay on loopback.

mod access;
mod chat;
mod client;
#[path = "../../../support/clock.rs"]
mod clock;
mod doors;
mod endurance;
mod evidence;
mod files;
mod handoff;
mod history;
mod profiles;
mod providers;
mod push;
mod review;
#[cfg(target_os = "linux")]
mod sandbox;
mod setup;
mod skills;
mod support;
mod terminals;
mod v1;
#[path = "../../../support/xterm.rs"]
mod xterm;
