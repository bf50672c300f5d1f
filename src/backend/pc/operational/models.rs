//! The models that Pi can use, asked once and kept until Pi's files change.

use std::{
    sync::Arc,
    time::{Duration, Instant, SystemTime},
};

use serde::Deserialize;
use tokio::sync::Mutex;

use crate::{
    domain::{
        error::{Code, Error, Result},
        protocol::model::{Level, Model, ModelRef},
        settings::Settings,
    },
    infrastructure::pi::launcher::Launcher,
};

/// The files of Pi's folder that decide the list.
const SOURCES: [&str; 4] = ["auth.json", "models.json", "settings.json", "extensions"];
/// Extensions and local servers can change it without touching those.
const KEPT: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Catalog {
    pub models: Vec<Model>,
    pub default_model: Option<ModelRef>,
    pub default_thinking_level: Level,
}

pub struct Models {
    settings: Arc<Settings>,
    launcher: Arc<Launcher>,
    known: Mutex<Option<Known>>,
}

struct Known {
    catalog: Catalog,
    at: Instant,
    sources: [Option<SystemTime>; SOURCES.len()],
}

impl Models {
    pub fn new(settings: Arc<Settings>, launcher: Arc<Launcher>) -> Self {
        Self { settings, launcher, known: Mutex::default() }
    }

    pub async fn list(&self) -> Result<Catalog> {
        let mut known = self.known.lock().await;
        if let Some(known) =
            known.as_ref().filter(|it| it.at.elapsed() < KEPT && it.sources == self.sources())
        {
            return Ok(known.catalog.clone());
        }
        let before = self.sources();
        let answers =
            self.launcher.ask(&self.settings.home_dir, &["get_available_models", "get_state"]).await;
        let answers = answers.map_err(|error| Error { code: Code::CatalogUnavailable, ..error })?;
        let (listed, state) = (answers[0]["models"].as_array(), &answers[1]);
        let listed =
            listed.ok_or_else(|| Error::new(Code::CatalogResponseInvalid, "Pi sent no list of models."))?;
        let catalog = Catalog {
            models: listed.iter().filter_map(Model::from_pi).collect(),
            default_model: ModelRef::from_pi(&state["model"]),
            default_thinking_level: Level::deserialize(&state["thinkingLevel"]).unwrap_or_default(),
        };
        // Pi creates an empty `auth.json` at its first start, which changes nothing.
        let after = self.sources();
        let sources = std::array::from_fn(|index| before[index].or(after[index]));
        *known = Some(Known { catalog: catalog.clone(), at: Instant::now(), sources });
        Ok(catalog)
    }

    fn sources(&self) -> [Option<SystemTime>; SOURCES.len()] {
        SOURCES.map(|name| self.settings.pi.agent_dir.join(name).metadata().and_then(|it| it.modified()).ok())
    }
}
