//! The command line. Data goes to stdout, everything else to stderr.

mod clients;
mod keys;
mod outbound;
mod output;
mod pair;
mod readiness;
mod start;
mod status;
mod stop;

use std::{
    io::{IsTerminal, stderr, stdin, stdout},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context as _, Result};
use clap::{Args, Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use crate::{
    domain::protocol::{Reply, Request},
    infrastructure::config::{Backend, Config, Locations, Variables},
    presentation::client::{Client, ClientError},
};

/// The exit code of a start that a check stands in the way of.
const NOT_READY: u8 = 2;
/// Above the ten seconds that a new daemon may need to say whether it has a relay.
const ANSWER_DEADLINE: Duration = Duration::from_secs(20);

#[derive(Parser)]
#[command(name = "regy-pc-agent", version, about)]
struct Cli {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
struct Options {
    /// Print one JSON object per line
    #[arg(long, global = true)]
    json: bool,
    /// Never ask, even in a terminal
    #[arg(long, global = true)]
    non_interactive: bool,
    /// Answer yes to confirmations
    #[arg(long, global = true)]
    yes: bool,
    /// Use this configuration file
    #[arg(long, global = true, value_name = "PATH")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Run in the foreground and print a pairing link
    Start(start::Arguments),
    /// End the running daemon, with its chats and terminals
    Stop,
    /// Show whether Regy runs, and whether it could
    Status,
    /// Print a new pairing link and its QR code
    Pair,
    /// Change this installation
    #[command(subcommand)]
    Configure(Configure),
}

#[derive(Subcommand)]
enum Configure {
    /// Manage paired devices
    #[command(subcommand)]
    Clients(clients::Command),
}

impl Options {
    fn is_interactive(&self) -> bool {
        !self.json && !self.non_interactive && stdin().is_terminal() && stdout().is_terminal()
    }

    fn load_config(&self) -> Result<Config> {
        Ok(Config::load(&Variables::of_this_process(), self.config.as_deref())?)
    }
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    tracing_subscriber::fmt()
        .json()
        .with_env_filter(EnvFilter::from_default_env())
        .with_writer(stderr)
        .init();
    iroh_relay::tls::default_provider().as_ref().clone().install_default().ok();
    let outcome = tokio::runtime::Runtime::new().context("no threads can be started").and_then(|runtime| {
        let outcome = runtime.block_on(dispatch(cli));
        // A thread that still waits for a key must not hold up the exit.
        runtime.shutdown_background();
        outcome
    });
    outcome.unwrap_or_else(|error| {
        output::report(&error);
        ExitCode::FAILURE
    })
}

async fn dispatch(Cli { options, command }: Cli) -> Result<ExitCode> {
    if matches!(command, None | Some(Command::Start(_)))
        && let Some(backend) = Backend::load(&Variables::of_this_process())?
        && command.is_none()
    {
        return outbound::run(&options, backend).await;
    }
    match command {
        Some(Command::Start(arguments)) => return start::run(&options, arguments, NOT_READY.into()).await,
        None if !options.is_interactive() => {
            return start::run(&options, Default::default(), ExitCode::FAILURE).await;
        }
        Some(Command::Status) | None => status::run(&options).await?,
        Some(Command::Stop) => stop::run(&options).await?,
        Some(Command::Pair) => pair::run(&options).await?,
        Some(Command::Configure(Configure::Clients(command))) => clients::run(&options, command).await?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Found without the configuration, so that a bad line there never blocks `stop` or a revocation.
fn data_dir() -> Result<PathBuf> {
    Ok(Locations::new(&Variables::of_this_process())?.data_dir)
}

async fn ask(daemon: &Client, request: impl Into<Request>) -> Result<Reply, ClientError> {
    let silent =
        || ClientError::Broken(std::io::Error::other("it does not answer; try `regy-pc-agent stop`"));
    tokio::time::timeout(ANSWER_DEADLINE, daemon.call(request)).await.unwrap_or_else(|_| Err(silent()))
}

fn unexpected() -> anyhow::Error {
    ClientError::Unexpected("a reply of another type".into()).into()
}
