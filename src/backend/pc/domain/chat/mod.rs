//! Pi's session entries and events, and how they become a transcript.
