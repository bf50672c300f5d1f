//! Tests that need neither Pi nor a running daemon.

mod generated;
