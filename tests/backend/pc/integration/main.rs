//! Tests of the built binary, with real Pi and a real relay on loopback.

mod chat;
mod doors;
mod skills;
mod support;
