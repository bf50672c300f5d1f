//! Pi's session entries and events, and how they become a transcript.

pub mod entry;
pub mod json;
pub mod message;
pub mod text;
