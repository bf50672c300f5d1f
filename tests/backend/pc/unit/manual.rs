//! What the manual says of commands, variables and pins is what the code does.

use std::{collections::BTreeSet, fs, path::Path};

use clap::{Arg, Command};
use regex::Regex;
use regy::infrastructure::{
    config::Config,
    tools::pins::{PI_PACKAGE, PINNED_PI},
};

use crate::generated::assert_fresh;

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn flag_rows<'a>(arguments: impl Iterator<Item = &'a Arg>) -> String {
    let row = |argument: &Arg| {
        let short = argument.get_short().map(|letter| format!("`-{letter}`, ")).unwrap_or_default();
        let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
        let values: Vec<_> =
            argument.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
        if argument.get_action().takes_values() && !values.is_empty() {
            help += &format!(": {}", values.join(", "));
        }
        format!("| {short}`{argument}` | {help} |\n")
    };
    let rows: String = arguments.filter(|it| !it.is_hide_set()).map(row).collect();
    if rows.is_empty() { rows } else { format!("\n| Argument | Meaning |\n|---|---|\n{rows}") }
}

fn sections(parent: &Command, prefix: &str) -> String {
    let section = |command: &Command| {
        let name = format!("{prefix}{}", command.get_name());
        let own =
            flag_rows(command.get_arguments().filter(|it| !it.is_global_set() && it.get_id() != "help"));
        let head = format!("\n## `{name}`\n\n{}.\n{own}", command.get_about().unwrap());
        let head = if command.is_subcommand_required_set() { String::new() } else { head };
        head + &sections(command, &format!("{name} "))
    };
    parent.get_subcommands().filter(|it| !it.is_hide_set() && it.get_name() != "help").map(section).collect()
}

#[test]
fn the_generated_command_reference_is_fresh() {
    let mut cli = regy::presentation::cli::definition();
    cli.build();
    let page = format!(
        "<!-- Generated from src/backend/pc/presentation/cli by `ops/dev generate`. -->\n# Commands and flags\n\n\
         [cli.md](cli.md) has their behaviour, JSON and exit codes. All but `--version` of these flags go before or after any command.\n{}{}",
        flag_rows(cli.get_arguments()),
        sections(&cli, "")
    );
    assert_fresh("docs/cli-reference.md", &page);
}

fn variables_in(text: &str) -> BTreeSet<String> {
    Regex::new("PC_AGENT_[A-Z0-9_]+").unwrap().find_iter(text).map(|it| it.as_str().to_owned()).collect()
}

#[test]
fn the_example_lists_exactly_the_variables_that_are_read_and_each_is_documented() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/backend/pc/infrastructure/config");
    let code: String = fs::read_dir(sources).unwrap().map(|file| read(file.unwrap().path())).collect();
    let mut known = variables_in(&code);
    let documented = variables_in(&read("docs/configuration.md"));
    assert_eq!(known.difference(&documented).collect::<Vec<_>>(), [""; 0], "not in docs/configuration.md");

    let load = |pairs: &[(&str, &str)]| {
        Config::load(&pairs.iter().copied().chain([("HOME", "/nowhere")]).collect(), None).map(drop)
    };
    known.retain(|name| {
        !load(&[(name.as_str(), "x")]).is_err_and(|error| error.to_string().contains("is retired"))
    });
    let example = read("ops/env/.env.example");
    assert_eq!(variables_in(&example), known, "ops/env/.env.example");
    load(&example.lines().filter_map(|line| line.strip_prefix('#')?.split_once('=')).collect::<Vec<_>>())
        .unwrap();
}

#[test]
fn versions_that_must_be_repeated_agree() {
    assert!(read("package.json").contains(&format!(r#""{PI_PACKAGE}": "{PINNED_PI}""#)));
    let manifest: toml_edit::DocumentMut = read("Cargo.toml").parse().unwrap();
    let rust = manifest["package"]["rust-version"].as_str().unwrap();
    let relay = manifest["dependencies"]["iroh-relay"]["version"].as_str().unwrap().trim_start_matches('=');
    assert!(read("compose/backend/pc/Dockerfile").contains(&format!("rust:{rust}-")));
    assert!(read("compose/team/relay.Dockerfile").contains(&format!("iroh-relay --version {relay} ")));
}
