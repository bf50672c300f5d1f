//! What touches the operating system: processes, files, sockets and databases.

pub mod files;
pub mod folders;
pub mod history;
pub mod private_files;
pub mod process;
pub mod terminal;
