//! The daemon's services on the test's own runtime, so that the test can stop their clock.

use std::sync::Arc;

use iroh::SecretKey;
use regy::{
    infrastructure::{config::Config, private_files, process::Lifeline},
    operational::{Services, host::Route},
};

use super::{Home, home::tools};

pub struct InProcess {
    pub services: Arc<Services>,
    pub home: Home,
}

impl InProcess {
    pub fn start(home: Home) -> Self {
        let variables = home.variables().clone();
        let mut settings = Config::load(&variables.clone().into_iter().collect(), None).unwrap().settings;
        // Pi would otherwise inherit the real home from this process.
        let variables =
            variables.iter().map(|(name, value)| format!("{}={}", name.display(), value.display()));
        let env = ["env", "-i"].map(String::from).into_iter().chain(variables);
        settings.pi.command = env.chain(tools().pi.command.clone()).collect();
        for folder in [&settings.data_dir, &settings.cache_dir] {
            private_files::create_dir(folder).unwrap();
        }
        let lifeline = Lifeline::open(&settings.data_dir).unwrap().supervised_by(home.program.clone());
        let endpoint = SecretKey::from([1; 32]).public();
        let route = Route { endpoint, frontend_origin: "http://127.0.0.1:1".into(), own_relay: None };
        Self { services: Services::start_on(lifeline, settings, route).unwrap(), home }
    }
}
