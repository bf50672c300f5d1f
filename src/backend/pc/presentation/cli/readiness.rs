//! The checks that a start depends on. They write nothing and use no network.

use std::io;

use iroh::EndpointId;
use serde::Serialize;

use super::output;
use crate::{
    domain::address::DEFAULT_FRONTEND_ORIGIN,
    infrastructure::{
        config::Config,
        devices::{
            keys::{self, ServerKey},
            store::ClientStore,
        },
        private_files,
        tools::Tools,
    },
};

#[derive(Serialize)]
pub struct Report {
    checks: Vec<Check>,
    pub start_allowed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    iroh_endpoint_id: Option<String>,
    #[serde(skip)]
    pub tools: Option<Tools>,
}

#[derive(Serialize)]
struct Check {
    id: &'static str,
    #[serde(skip)]
    title: &'static str,
    status: &'static str,
    required: bool,
    detail: String,
    action: Option<String>,
}

impl Check {
    fn new(id: &'static str, title: &'static str, outcome: Result<String, (String, String)>) -> Self {
        let (status, detail, action) = match outcome {
            Ok(detail) => ("ready", detail, None),
            Err((cause, way_out)) => ("action_required", cause, Some(way_out)),
        };
        Self { id, title, status, required: true, detail, action }
    }
}

impl Report {
    pub async fn gather(config: &Config) -> Self {
        let tools = config.search.run().await;
        let pi = tools.as_ref().map(versions).map_err(|it| (it.cause.clone(), it.way_out.clone()));
        let identity = identity(config);
        let iroh_endpoint_id = identity.as_ref().ok().and_then(|(id, _)| id.map(|id| id.to_string()));
        let pairing = identity.map(|(_, devices)| format!("Paired devices: {devices}"));
        let origin = config.frontend_origin.as_deref().unwrap_or(DEFAULT_FRONTEND_ORIGIN);
        let checks = vec![
            Check::new("system", "System", folders(config).map_err(cause_and_way_out)),
            Check::new("pi", "Pi", pi),
            Check::new("pairing", "Pairing", pairing.map_err(cause_and_way_out)),
            Check::new("tunnel", "Connectivity", Ok(format!("Without `--self-host`, links open {origin}"))),
        ];
        let start_allowed = checks.iter().all(|check| check.action.is_none());
        Self { checks, start_allowed, iroh_endpoint_id, tools: tools.ok() }
    }

    pub fn print(&self) {
        for Check { title, detail, action, .. } in &self.checks {
            let mark = if action.is_some() { "FIX" } else { "ok" };
            output::print(format_args!("{mark:<4}{title:<14}{}", output::inert(detail)));
            if let Some(action) = action {
                output::print(format_args!("{:18}{action}", ""));
            }
        }
    }
}

fn versions(tools: &Tools) -> String {
    match &tools.node {
        Some(node) => format!("Pi {}, Node {}", tools.pi.version, node.version),
        None => format!("Pi {}", tools.pi.version),
    }
}

fn folders(config: &Config) -> io::Result<String> {
    for folder in [&config.settings.data_dir, &config.settings.cache_dir] {
        let nearest = folder.ancestors().find(|it| it.exists()).unwrap_or(folder);
        if !private_files::check_dir(folder)?
            && rustix::fs::access(nearest, rustix::fs::Access::WRITE_OK).is_err()
        {
            let (folder, nearest) = (folder.display(), nearest.display());
            return Err(io::Error::other(format!("`{folder}` cannot be created; make `{nearest}` writable")));
        }
    }
    Ok(format!("Data is kept in {}", config.settings.data_dir.display()))
}

fn identity(config: &Config) -> io::Result<(Option<EndpointId>, usize)> {
    let data_dir = &config.settings.data_dir;
    let devices = ClientStore::new(data_dir).read()?.len();
    ServerKey::read(data_dir)?;
    Ok((keys::read_iroh_key(data_dir)?.map(|key| key.public()), devices))
}

/// Our file errors read "cause; way out".
fn cause_and_way_out(error: io::Error) -> (String, String) {
    let text = error.to_string();
    let (cause, way_out) = text.rsplit_once("; ").unwrap_or((&text, "check that path and its permissions"));
    (format!("{cause}."), format!("To go on, {way_out}."))
}
