mod repository;
mod turns;

use std::process::Command;

use crate::support::Home;

/// Runs a script in the workspace, and gives what it prints.
fn sh(home: &Home, script: &str) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(&home.workspace).env_clear().envs(home.variables());
    let output = shell.output().unwrap();
    assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
