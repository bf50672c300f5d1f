//! The ways in. Each turns a transport's bytes into calls of the router.

pub mod control;
mod exchange;
pub mod quic;
mod ui2;
pub mod v1;
pub mod web;

use std::time::Duration;

/// Keeps a failing `accept`, as when file descriptors run out, from spinning.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
