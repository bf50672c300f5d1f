//! Turns the operating system's file events into work for the indexer.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::mpsc,
};

use notify::{
    Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::{CreateKind, ModifyKind, RemoveKind},
};
use tokio::sync::broadcast;

use super::{
    messages::Command,
    sources::{Layout, Roots, is_session_name},
};

pub struct Watcher {
    system: Option<RecommendedWatcher>,
    /// The roots that exist, and whether the system agreed to watch each.
    tried: BTreeMap<PathBuf, bool>,
}

impl Watcher {
    pub fn new(commands: mpsc::Sender<Command>, changes: broadcast::Sender<PathBuf>) -> Self {
        let on_event = move |event: notify::Result<Event>| {
            let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
                let _ = commands.send(Command::Rescan);
                return;
            };
            let may_be_folder = matches!(
                event.kind,
                EventKind::Create(CreateKind::Folder)
                    | EventKind::Remove(RemoveKind::Folder | RemoveKind::Other)
                    | EventKind::Modify(ModifyKind::Name(_))
            );
            for path in event.paths {
                if is_session_name(&path) {
                    // Straight from here, so that an open chat never waits for the indexer.
                    let _ = changes.send(path.clone());
                    let _ = commands.send(Command::File(path));
                } else if may_be_folder {
                    let _ = commands.send(Command::Folder(path));
                }
            }
        };
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(on_event, config)
            .inspect_err(|error| tracing::warn!("Session folders cannot be watched and are polled: {error}"));
        Self { system: system.ok(), tried: BTreeMap::new() }
    }

    /// Watches the roots that have come to exist. Whether there were any.
    pub fn follow(&mut self, roots: &Roots) -> bool {
        let before = self.tried.len();
        for (root, layout) in &roots.0 {
            if self.tried.contains_key(root) || !root.is_dir() {
                continue;
            }
            let mode = match layout {
                Layout::Flat => RecursiveMode::NonRecursive,
                Layout::Nested => RecursiveMode::Recursive,
            };
            let watch = self.system.as_mut().map(|system| system.watch(root, mode));
            if let Some(Err(error)) = &watch {
                tracing::warn!("`{}` cannot be watched and is polled: {error}", root.display());
            }
            self.tried.insert(root.clone(), matches!(watch, Some(Ok(()))));
        }
        self.tried.len() > before
    }

    /// A watch ends with its folder, so one of the same name needs a new watch.
    pub fn forget(&mut self, folder: &Path) {
        if let (Some(_), Some(system)) = (self.tried.remove(folder), &mut self.system) {
            let _ = system.unwatch(folder);
        }
    }

    pub fn misses_events(&self) -> bool {
        self.tried.values().any(|watched| !watched)
    }
}
