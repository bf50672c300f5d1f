//! The use cases, and the actors that own their state.

pub mod caller;
pub mod chat;
pub mod files;
pub mod history;
pub mod terminal;

use std::sync::Arc;

use crate::{
    domain::{
        error::{Error, Result},
        settings::Settings,
    },
    infrastructure::{folders::Folders, process::Lifeline},
    operational::{chat::board::Board, files::Files, history::History, terminal::Terminals},
};

/// Every use case of a running daemon.
pub struct Services {
    pub settings: Arc<Settings>,
    pub folders: Arc<Folders>,
    pub lifeline: Arc<Lifeline>,
    pub board: Board,
    pub history: History,
    pub files: Files,
    pub terminals: Arc<Terminals>,
}

impl Services {
    /// Returns at once: whatever is slow goes on in the background.
    pub fn start(settings: Settings) -> Result<Arc<Self>> {
        let settings = Arc::new(settings);
        let folders = Arc::new(Folders::new(&settings));
        let lifeline = Arc::new(Lifeline::open(&settings.data_dir).map_err(Error::storage)?);
        let board = Board::default();
        let history = History::start(settings.clone(), folders.clone(), board.clone())?;
        let files = Files::new(folders.clone());
        let terminals = Terminals::new(settings.clone(), folders.clone(), lifeline.clone());
        Ok(Arc::new(Self { settings, folders, lifeline, board, history, files, terminals }))
    }

    /// Ends every process that the daemon started, and waits for them.
    pub async fn shut_down(&self) {
        self.terminals.shut_down().await;
    }
}
