use std::process::ExitCode;

use regy::infrastructure::process::supervisor;

fn main() -> ExitCode {
    supervisor::run_if_asked().unwrap_or(ExitCode::SUCCESS)
}
