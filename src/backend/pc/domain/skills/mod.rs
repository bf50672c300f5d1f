//! What a skill is, what may be installed, and how an installation is known again.

pub mod front_matter;
pub mod installation;
pub mod listing;
pub mod package;

/// The file that makes a folder a skill.
pub const SKILL_FILE: &str = "SKILL.md";
/// The file that marks a skill as installed by us.
pub const MANIFEST_FILE: &str = ".regy-skill.json";
