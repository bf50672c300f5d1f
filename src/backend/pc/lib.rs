//! Regy's daemon, in four layers. Each may use only those listed before it;
//! `docs/architecture.md` has the picture.

#![deny(clippy::unwrap_used)]

pub mod domain;
pub mod infrastructure;
pub mod operational;
pub mod presentation;
