//! The daemon's keys and its list of paired devices, on disk.

pub mod keys;
pub mod store;
