//! The marketplaces' HTTP APIs, and skills on disk.

pub mod catalog;
pub mod discovery;
mod folder;
mod github;
mod http;
mod skills_sh;
mod skillspool;
pub mod store;
