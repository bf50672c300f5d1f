//! The command line. Data goes to stdout, everything else to stderr.

mod audit;
mod chat;
mod chats;
mod clients;
mod completions;
mod computer;
mod connect;
mod detach;
mod doctor;
mod export;
mod frontend;
mod handoff;
mod hosts;
mod keys;
mod logs;
mod outbound;
mod output;
mod pair;
mod profile;
mod readiness;
mod review;
mod service;
mod setup;
mod shell;
mod signals;
mod start;
mod status;
mod stop;

use std::{
    io::{IsTerminal, stdin, stdout},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context as _, Result, bail};
use clap::{Args, CommandFactory, Parser, Subcommand};
use tracing_subscriber::{EnvFilter, fmt::writer::MakeWriterExt};

// The waits that have a stated deadline, which tests run on a clock of their own.
pub use self::{
    chat::{prompt::has_input, run::until_stop_is_overdue},
    computer::link::Link,
    detach::link_in_time,
    hosts::unpair_in_time,
    stop::end_daemon,
};
use crate::{
    domain::protocol::{Reply, Request},
    infrastructure::{
        config::{Backend, Config, Locations, Variables},
        network::endpoint,
        private_files,
        tools::Tools,
    },
    presentation::client::{Client, ClientError},
};

/// The exit code of a start or set-up that a check stands in the way of.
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
    /// For a service or container: make no pairing link, and keep a log file
    #[arg(long, global = true)]
    unattended: bool,
    /// Answer yes to installing and revoking
    #[arg(long, global = true)]
    yes: bool,
    /// Use this configuration file
    #[arg(long, global = true, value_name = "PATH")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Get this computer ready, installing Node and Pi if need be
    Setup,
    /// Run Regy and print a pairing link
    Start(start::Arguments),
    /// End the running daemon, with its chats and terminals
    Stop,
    /// Show whether Regy runs, and whether it could
    Status,
    /// Print a new pairing link and its QR code
    Pair(pair::Arguments),
    /// List who paired, approved, used a terminal or undid a change
    Audit(audit::Arguments),
    /// Send a prompt, and print the answer as it comes
    Run(chat::run::Arguments),
    /// List chats, those that need you first
    Chats(chats::Arguments),
    /// Follow a chat, and answer its questions
    Attach(chat::attach::Arguments),
    /// Open a terminal; Enter `~` `.` leaves it running
    Shell(shell::Arguments),
    /// Pair with another computer, for `--host`
    Connect(connect::Arguments),
    /// List the computers that this one is paired with
    Hosts {
        #[command(subcommand)]
        command: Option<hosts::Command>,
    },
    #[command(flatten)]
    Review(review::Command),
    /// Keep work and private projects apart
    #[command(subcommand)]
    Profile(profile::Command),
    /// Make each `pi` in a terminal a live chat
    #[command(subcommand)]
    Handoff(handoff::Command),
    /// Write a chat, its evidence and its diff to a folder, or verify one
    Export(export::Arguments),
    /// Try Pi, its models, the relay and the service, and name each fix
    Doctor(doctor::Arguments),
    /// Print the log of `start -d` or the service
    Logs(logs::Arguments),
    /// Have the system keep Regy running
    #[command(subcommand)]
    Service(service::Command),
    /// Run `setup`, or manage paired devices
    Configure {
        #[command(subcommand)]
        subject: Option<Configure>,
    },
    /// Put the app on a host of your own
    #[command(subcommand)]
    Frontend(frontend::Command),
    /// Print a completion script for a shell
    Completions {
        /// The shell that will load it
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Subcommand)]
enum Configure {
    /// Manage paired devices
    #[command(subcommand)]
    Clients(clients::Command),
}

impl Options {
    fn may_ask(&self) -> bool {
        !(self.json || self.non_interactive || self.unattended)
    }

    fn is_interactive(&self) -> bool {
        self.may_ask() && stdin().is_terminal() && stdout().is_terminal()
    }

    /// `deed` starts the sentence that says why `--yes` is needed.
    fn confirm(&self, deed: &str, question: String) -> Result<bool> {
        if !self.yes && !self.is_interactive() {
            bail!("{deed} needs a confirmation; add `--yes`");
        }
        Ok(self.yes || dialoguer::Confirm::new().with_prompt(question).default(false).interact()?)
    }

    fn load_config(&self) -> Result<Config> {
        Ok(Config::load(&Variables::of_this_process(), self.config.as_deref())?)
    }

    /// `--config` again, for another process of ours.
    fn config_words(&self) -> Result<Vec<String>> {
        let Some(path) = &self.config else { return Ok(Vec::new()) };
        Ok(vec!["--config".into(), path_word(&std::path::absolute(path)?)?])
    }
}

/// Every command and flag.
pub fn definition() -> clap::Command {
    Cli::command()
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    tracing_subscriber::fmt()
        .json()
        .with_env_filter(EnvFilter::from_default_env())
        .with_writer((|| output::Records).with_filter(|record| !endpoint::is_hushed(record)))
        .init();
    iroh_relay::tls::default_provider().as_ref().clone().install_default().ok();
    let runtime = match cli.command {
        #[cfg(target_env = "gnu")]
        None | Some(Command::Start(_)) => crate::infrastructure::heap::frugal_runtime(),
        _ => tokio::runtime::Runtime::new(),
    };
    let outcome = runtime.context("no threads can be started").and_then(|runtime| {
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
        None if needs_setup(&options).await? => return setup::run(&options).await,
        Some(Command::Setup | Command::Configure { subject: None }) => return setup::run(&options).await,
        Some(Command::Service(command)) => return service::run(&options, command).await,
        Some(Command::Run(arguments)) => return chat::run::run(&options, arguments).await,
        Some(Command::Attach(arguments)) => return chat::attach::run(&options, arguments).await,
        Some(Command::Shell(arguments)) => return shell::run(&options, arguments).await,
        Some(Command::Doctor(arguments)) => doctor::run(&options, arguments).await?,
        Some(Command::Handoff(command)) => handoff::run(&options, command)?,
        Some(Command::Logs(arguments)) => logs::run(arguments).await?,
        Some(Command::Profile(command)) => profile::run(&options, command)?,
        Some(Command::Frontend(command)) => frontend::run(&options, command)?,
        Some(Command::Completions { shell }) => completions::print(shell),
        Some(Command::Status) | None => status::run(&options).await?,
        Some(Command::Chats(arguments)) => chats::run(&options, arguments).await?,
        Some(Command::Connect(arguments)) => connect::run(&options, arguments).await?,
        Some(Command::Hosts { command }) => hosts::run(&options, command).await?,
        Some(Command::Stop) => stop::run(&options).await?,
        Some(Command::Export(arguments)) => export::run(&options, arguments).await?,
        Some(Command::Review(command)) => review::run(&options, command).await?,
        Some(Command::Pair(arguments)) => pair::run(&options, arguments).await?,
        Some(Command::Audit(arguments)) => audit::run(&options, arguments)?,
        Some(Command::Configure { subject: Some(Configure::Clients(command)) }) => {
            clients::run(&options, command).await?
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// On the first launch, and whenever a check fails.
async fn needs_setup(options: &Options) -> Result<bool> {
    let config = options.load_config()?;
    Ok(!config.file.path.exists() || !readiness::Report::gather(&config).await.start_allowed)
}

/// Saves where Node and Pi are, with any other change to the configuration.
fn remember(tools: &Tools, config: &mut Config) -> std::io::Result<()> {
    private_files::create_dir(&config.settings.cache_dir)?;
    tools.remember(&config.search, &mut config.file)
}

fn path_word(path: &Path) -> Result<String> {
    path.to_str().map(str::to_owned).with_context(|| format!("{path:?} is not UTF-8; rename it"))
}

/// Found without the configuration, so that a bad line there never blocks `stop` or a revocation.
fn locations() -> Result<Locations> {
    Ok(Locations::new(&Variables::of_this_process())?)
}

fn data_dir() -> Result<PathBuf> {
    Ok(locations()?.data_dir)
}

async fn ask(daemon: &Client, request: impl Into<Request>) -> Result<Reply, ClientError> {
    let silent =
        || ClientError::Broken(std::io::Error::other("it does not answer; try `regy-pc-agent stop`"));
    tokio::time::timeout(ANSWER_DEADLINE, daemon.call(request)).await.unwrap_or_else(|_| Err(silent()))
}

fn unexpected() -> anyhow::Error {
    ClientError::wrong_reply().into()
}
