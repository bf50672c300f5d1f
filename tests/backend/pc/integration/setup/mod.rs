//! From nothing to a daemon that stays up: the wizard, the managed install, `doctor`, services and shipping.

mod checkouts;
mod detach;
mod doctor;
mod first_run;
mod install;
mod service;
mod shipping;
mod wizard;

use std::{
    env,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::Mutex,
};

use crate::support::Home;

/// Serves the real Node that the tests run on; see `node-mirror.mjs`.
struct Mirror {
    url: String,
    sha256: String,
    process: Child,
}

impl Mirror {
    fn start() -> Self {
        // The first one packs the archive for all.
        static PACKING: Mutex<()> = Mutex::new(());
        let _packing = PACKING.lock();
        let mut node = Command::new(Home::node());
        node.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/node-mirror.mjs"));
        node.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("node-mirror"));
        let mut process = node.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let (url, sha256) = line.trim().split_once(' ').expect("the mirror did not start");
        Self { url: url.into(), sha256: sha256.into(), process }
    }

    /// A home with nothing on its `PATH`.
    fn empty_home(&self) -> Home {
        self.supply(Home::without_model())
    }

    fn supply(&self, home: Home) -> Home {
        let home = with_npm_settings(home);
        let nothing = home.scratch().join("nothing");
        home.env("PATH", nothing)
            .env("PC_AGENT_NODE_MIRROR", &self.url)
            .env("PC_AGENT_NODE_SHA256", &self.sha256)
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// This computer's way to npm's registry, and its cache, which has Pi if `ops/dev` installed it.
fn with_npm_settings(home: Home) -> Home {
    let real_home = env::home_dir().unwrap();
    let mut home = (home.env("npm_config_prefer_offline", "true"))
        .env("npm_config_cache", real_home.join(".npm"))
        .env("npm_config_userconfig", real_home.join(".npmrc"));
    for (name, value) in env::vars() {
        let lower = name.to_lowercase();
        if lower.starts_with("npm_config_") || lower == "node_extra_ca_certs" || lower == "https_proxy" {
            home.set_env(&name, value);
        }
    }
    home
}

/// Stops the home's detached daemon when dropped, also after a failure.
struct Stopper(Command);

impl Stopper {
    fn of(home: &Home) -> Self {
        Self(home.command(&["stop"]))
    }
}

impl Drop for Stopper {
    fn drop(&mut self) {
        self.0.output().ok();
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
