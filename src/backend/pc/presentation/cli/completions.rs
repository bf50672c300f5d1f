//! `completions`: a script that teaches a shell our commands and flags.

use clap_complete::Shell;

use super::{definition, output};

pub fn print(shell: Shell) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition(), "regy-pc-agent", &mut script);
    // For bash, clap_complete 4.6 spells a name with hyphens in two ways, and then completes no subcommand.
    let script =
        String::from_utf8_lossy(&script).replace("regy__subcmd__pc__subcmd__agent", "regy__pc__agent");
    output::print(script.trim_end());
}
