//! Pseudo-terminals, and the screen that their output adds up to.

mod backlog;
pub mod pty;
mod redraw;
pub mod screen;
mod unfinished;
