//! Chats: one actor for each that is open.

pub mod board;
