//! Reading Pi's model objects.

use serde::Deserialize;
use serde_json::Value;

use crate::domain::protocol::model::{Level, Model, ModelRef};

const LEVELS: [(Level, &str); 7] = [
    (Level::Off, "off"),
    (Level::Minimal, "minimal"),
    (Level::Low, "low"),
    (Level::Medium, "medium"),
    (Level::High, "high"),
    (Level::Xhigh, "xhigh"),
    (Level::Max, "max"),
];

impl ModelRef {
    /// With no usable model, Pi reports one whose provider is `unknown`.
    pub fn from_pi(model: &Value) -> Option<Self> {
        Self::deserialize(model).ok().filter(|model| model.provider != "unknown")
    }
}

impl Model {
    pub fn from_pi(model: &Value) -> Option<Self> {
        let ModelRef { provider, id } = ModelRef::from_pi(model)?;
        let is_offered = |&(level, name): &(Level, &str)| match model["thinkingLevelMap"].get(name) {
            _ if model["reasoning"] != true => level == Level::Off,
            Some(mapped) => !mapped.is_null(),
            None => !matches!(level, Level::Xhigh | Level::Max),
        };
        Some(Self {
            name: model["name"].as_str().unwrap_or(&id).into(),
            thinking_levels: LEVELS.into_iter().filter(is_offered).map(|(level, _)| level).collect(),
            context_window: model["contextWindow"].as_u64().unwrap_or_default(),
            input_price: model["cost"]["input"].as_f64().unwrap_or_default(),
            output_price: model["cost"]["output"].as_f64().unwrap_or_default(),
            takes_images: model["input"]
                .as_array()
                .is_some_and(|kinds| kinds.iter().any(|kind| kind == "image")),
            provider,
            id,
        })
    }
}
