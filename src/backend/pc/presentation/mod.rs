//! The router, the doors that lead to it, and the command line.

mod app_files;
pub mod cli;
pub mod client;
pub mod daemon;
mod doors;
pub mod frame;
pub mod router;
