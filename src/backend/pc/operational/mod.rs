//! The use cases, and the actors that own their state.

pub mod audit;
pub mod blocking;
pub mod caller;
pub mod chat;
pub mod devices;
pub mod evidence;
pub mod export;
pub mod files;
pub mod history;
pub mod host;
mod kept;
pub mod models;
pub mod panics;
pub mod parts;
pub mod profiles;
pub mod providers;
pub mod push;
pub mod review;
pub mod skills;
pub mod terminal;
pub mod workspaces;

use std::sync::Arc;

use tokio_util::task::AbortOnDropHandle;

use crate::{
    domain::{
        error::{Error, Result},
        settings::Settings,
    },
    infrastructure::{
        folders::Folders, pi::launcher::Launcher, process::Lifeline, profiles::Profiles, sandbox::Sandboxes,
    },
    operational::{
        audit::Audit,
        chat::{Chats, board::Board},
        devices::Devices,
        export::Exports,
        files::Files,
        history::History,
        host::{Host, Route},
        models::Models,
        providers::Providers,
        push::Push,
        review::{Limits, Review, repository::Repositories},
        skills::Skills,
        terminal::Terminals,
        workspaces::Workspaces,
    },
};

/// Every use case of a running daemon.
pub struct Services {
    pub settings: Arc<Settings>,
    pub folders: Arc<Folders>,

    pub audit: Audit,
    pub devices: Devices,
    pub host: Host,
    pub board: Board,
    pub history: History,
    pub launcher: Arc<Launcher>,
    pub chats: Arc<Chats>,
    pub models: Models,
    pub providers: Providers,
    pub push: Arc<Push>,
    pub workspaces: Workspaces,
    pub files: Files,
    pub exports: Arc<Exports>,
    pub terminals: Arc<Terminals>,
    pub skills: Arc<Skills>,
    pub review: Arc<Review>,
    pub repositories: Repositories,
    pruning: AbortOnDropHandle<()>,
}

impl Services {
    /// Returns at once: whatever is slow goes on in the background.
    pub fn start(settings: Settings, route: Route) -> Result<Arc<Self>> {
        let lifeline = Lifeline::open(&settings.data_dir).map_err(Error::storage)?;
        Self::start_on(lifeline, settings, route)
    }

    pub fn start_on(lifeline: Lifeline, settings: Settings, route: Route) -> Result<Arc<Self>> {
        let (lifeline, settings) = (Arc::new(lifeline), Arc::new(settings));
        let folders = Arc::new(Folders::new(&settings));
        let audit = Audit::new(&settings.data_dir);
        let sandboxes = Sandboxes::new(&settings);
        sandboxes.clear_leftovers();
        let devices = Devices::open(&settings.data_dir, audit.clone())?;
        let host = Host::new(&settings, route, devices.clone());
        let board = Board::default();
        let push = Push::start(&settings, devices.clone(), board.clone());
        let history = History::start(settings.clone(), folders.clone(), board.clone())?;
        let launcher = Launcher::start(settings.clone(), lifeline.clone());
        let review = Review::new(&settings, folders.clone(), Limits::default());
        review.prune_stores();
        let chats = Chats::start(
            settings.clone(),
            folders.clone(),
            launcher.clone(),
            history.clone(),
            board.clone(),
            review.clone(),
            audit.clone(),
        )?;
        chats.welcome_terminals(push.clone())?;
        let repositories = Repositories {
            folders: folders.clone(),
            lifeline: lifeline.clone(),
            sandboxes,
            chats: chats.clone(),
            board: board.clone(),
        };
        let pruning = profiles::pruning::forever(Profiles::new(&settings), history.clone(), chats.clone());
        let models = Models::new(settings.clone(), launcher.clone());
        let providers = Providers::new(&settings, launcher.clone());
        let workspaces = Workspaces::new(settings.clone(), folders.clone(), history.clone());
        let skills = Skills::new(settings.clone(), folders.clone(), launcher.clone(), chats.clone());
        let files = Files::new(folders.clone());
        let exports = Exports::new(settings.clone(), folders.clone(), chats.clone(), review.clone());
        let terminals = Terminals::new(settings.clone(), folders.clone(), lifeline, chats.clone());
        Ok(Arc::new(Self {
            settings,
            folders,
            audit,
            devices,
            host,
            board,
            history,
            launcher,
            chats,
            models,
            providers,
            push,
            workspaces,
            files,
            exports,
            terminals,
            skills,
            review,
            repositories,
            pruning: AbortOnDropHandle::new(tokio::spawn(pruning)),
        }))
    }

    /// Ends every process that the daemon started, and waits for them.
    pub async fn shut_down(&self) {
        self.pruning.abort();
        self.providers.shut_down();
        self.push.shut_down().await;
        tokio::join!(self.chats.shut_down(), self.launcher.shut_down(), self.terminals.shut_down());
        self.review.finish().await;
        self.history.stop().await;
    }
}
