//! `start`: runs the daemon in the foreground and tells of each change of phase.

use std::{future::pending, net::SocketAddr, pin::pin, process::ExitCode};

use anyhow::Result;
use clap::Args;
use serde_json::json;
use tokio::signal::unix::{Signal, SignalKind, signal};

use super::{Options, keys::Keys, output, pair, readiness::Report};
use crate::{
    domain::{
        address::DEFAULT_FRONTEND_ORIGIN,
        pairing::ASK_FOR_A_LINK,
        protocol::host::{Pairing, RelayState},
        settings::Settings,
    },
    infrastructure::{config::Config, private_files, server_lock::ServerLock},
    operational::{caller::Caller, host::Host},
    presentation::daemon::Daemon,
};

const DEFAULT_LISTEN: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), 7349);

#[derive(Args, Default)]
pub struct Arguments {
    /// Serve the app and a relay from this computer, and contact no other host
    #[arg(long)]
    self_host: bool,
    /// Where `--self-host` listens [default: 127.0.0.1:7349]
    #[arg(long, value_name = "ADDR", requires = "self_host", value_parser = listen_address)]
    listen: Option<SocketAddr>,
}

fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let numeric = text.trim().to_lowercase().replacen("localhost:", "127.0.0.1:", 1);
    numeric.parse().map_err(|_| "give an IP address and a port, such as 127.0.0.1:7349")
}

/// What any daemon starts from.
pub struct Prepared {
    pub config: Config,
    pub settings: Settings,
    pub lock: ServerLock,
    pub signals: Signals,
}

pub struct Signals {
    terminate: Signal,
    interrupt: Signal,
}

impl Signals {
    pub async fn stop(&mut self) {
        tokio::select! {
            _ = self.terminate.recv() => {}
            _ = self.interrupt.recv() => {}
        }
    }
}

/// `None`, with the report printed, when a check stands in the way.
pub async fn prepare(options: &Options) -> Result<Option<Prepared>> {
    let mut config = options.load_config()?;
    let report = Report::gather(&config).await;
    let Some(tools) = report.tools.as_ref().filter(|_| report.start_allowed) else {
        if options.json {
            output::print(serde_json::to_string(&report)?);
        } else {
            report.print();
        }
        return Ok(None);
    };
    let signals =
        Signals { terminate: signal(SignalKind::terminate())?, interrupt: signal(SignalKind::interrupt())? };
    private_files::create_dir(&config.settings.data_dir)?;
    private_files::create_dir(&config.settings.cache_dir)?;
    let lock = ServerLock::acquire(&config.settings.data_dir)?;
    if let Err(error) = tools.remember(&config.search, &mut config.file) {
        output::remark(format_args!("warning: where Node and Pi are was not saved: {error}"));
    }
    Ok(Some(Prepared { settings: config.settings_with(tools), config, lock, signals }))
}

pub async fn run(options: &Options, arguments: Arguments, not_ready: ExitCode) -> Result<ExitCode> {
    let Some(Prepared { config, settings, lock, mut signals }) = prepare(options).await? else {
        return Ok(not_ready);
    };
    let listen = arguments.self_host.then(|| arguments.listen.unwrap_or(DEFAULT_LISTEN));
    let daemon = Daemon::start(lock, &config, settings, listen).await?;

    let services = daemon.services.clone();
    let narrator = Narrator { options, host: &services.host };
    let keys = options.is_interactive().then(Keys::listen).flatten();
    let quit_key = pin!(async {
        match &keys {
            Some(keys) => keys.quit().await,
            None => pending().await,
        }
    });
    tokio::select! {
        () = narrator.follow_relay() => {}
        () = signals.stop() => {}
        () = quit_key => {}
    }
    narrator.tell("stopping", None, None);
    daemon.shut_down().await;
    narrator.tell("stopped", None, None);
    Ok(ExitCode::SUCCESS)
}

struct Narrator<'a> {
    options: &'a Options,
    host: &'a Host,
}

impl Narrator<'_> {
    /// Starting asks for one pairing code. A relay that comes back makes no new one, as nobody may be watching.
    async fn follow_relay(&self) {
        self.tell("starting", None, None);
        let mut relay = self.host.watch_relay();
        let mut first_pairing = None;
        loop {
            let state = relay.borrow_and_update().clone();
            match state {
                RelayState::Connecting => {}
                RelayState::Connected { .. } => {
                    let pairing = match first_pairing.clone() {
                        Some(earlier) => self.host.renew_link(earlier).await,
                        None => self.host.create_pairing(&Caller::local()).await.ok(),
                    };
                    self.tell("ready", pairing.as_ref(), pairing.is_none().then_some(ASK_FOR_A_LINK));
                    first_pairing = first_pairing.or(pairing);
                }
                RelayState::Unreachable { reason } => {
                    self.tell(
                        "degraded",
                        None,
                        Some(&format!("The relay is unreachable: {reason}. Regy keeps trying.")),
                    );
                }
            }
            if relay.changed().await.is_err() {
                return;
            }
        }
    }

    fn tell(&self, phase: &str, pairing: Option<&Pairing>, message: Option<&str>) {
        let endpoint_id = self.host.route.endpoint.to_string();
        let link = pairing.map(|it| it.link.as_str());
        let code = pairing.map(|it| it.code.as_str());
        let expires_at = pairing.map(|it| it.expires_at.as_str());
        if self.options.json {
            output::print(json!({
                "phase": phase,
                "transport": "iroh",
                "server_id": self.host.info.server_id,
                "iroh_endpoint_id": endpoint_id,
                "frontend_deep_link": link,
                "pairing_code": code,
                "pairing_expires_at": expires_at,
                "message": message,
            }));
        } else if self.options.is_interactive() {
            self.tell_person(phase, pairing, message);
        } else {
            let lines = [
                ("Phase", Some(phase)),
                ("Iroh Endpoint ID", Some(&endpoint_id)),
                ("Pairing code", code),
                ("Pairing expires", expires_at),
                ("Frontend", link),
                ("Status", message),
            ];
            for (name, value) in lines {
                value.inspect(|value| output::print(format_args!("{name}: {value}")));
            }
        }
    }

    fn tell_person(&self, phase: &str, pairing: Option<&Pairing>, message: Option<&str>) {
        match (phase, pairing) {
            ("starting", _) => output::remark("Connecting to the relay..."),
            ("ready", Some(pairing)) => {
                pair::show(pairing);
                if self.host.route.frontend_origin == DEFAULT_FRONTEND_ORIGIN {
                    output::remark(
                        "That site serves whichever app its owner deployed. `--self-host` serves this build's.",
                    );
                }
                output::remark("Regy is running. `regy-pc-agent pair` makes another link. Press q to stop.");
            }
            ("ready", None) => output::remark("The relay is back."),
            ("stopping", _) => output::remark("Stopping..."),
            _ => drop(message.map(output::remark)),
        }
    }
}
