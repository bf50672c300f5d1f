//! Pseudo-terminals, and the screen that their output adds up to.

mod backlog;
pub mod cast;
pub mod pty;
pub mod recordings;
pub mod redraw;
mod reflow;
pub mod screen;
mod unfinished;
