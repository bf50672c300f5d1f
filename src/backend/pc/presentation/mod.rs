//! The router, the doors that lead to it, and the command line.

pub mod router;
