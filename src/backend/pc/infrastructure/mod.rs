//! What touches the operating system: processes, files, sockets and databases.

pub mod files;
pub mod folders;
pub mod history;
pub mod journals;
pub mod pi;
pub mod private_files;
pub mod process;
pub mod terminal;
pub mod workspace;
