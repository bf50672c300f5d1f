//! The use cases, and the actors that own their state.

pub mod caller;

use std::sync::Arc;

use crate::{
    domain::{error::Result, settings::Settings},
    infrastructure::folders::Folders,
};

/// Every use case of a running daemon.
pub struct Services {
    pub settings: Arc<Settings>,
    pub folders: Arc<Folders>,
}

impl Services {
    /// Returns at once: whatever is slow goes on in the background.
    pub fn start(settings: Settings) -> Result<Arc<Self>> {
        let settings = Arc::new(settings);
        let folders = Arc::new(Folders::new(&settings));
        Ok(Arc::new(Self { settings, folders }))
    }

    /// Ends every process that the daemon started, and waits for them.
    pub async fn shut_down(&self) {}
}
