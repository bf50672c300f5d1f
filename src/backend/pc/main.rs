use std::process::ExitCode;

use regy::{infrastructure::process::supervisor, presentation::cli};

fn main() -> ExitCode {
    supervisor::run_if_asked().unwrap_or_else(cli::run)
}
