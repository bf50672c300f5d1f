//! Reads that no request of `regy/ui/2` offers: chats in Pi's own JSON, and whole lists.
//! Everything that changes something is a `Request`.

use std::{path::PathBuf, sync::Arc};

use super::Router;
use crate::{
    domain::{error::Result, history::StoredChat},
    operational::{
        caller::Caller,
        chat::raw::{Observing, RawChat},
        workspaces::Listing,
    },
};

impl Router {
    /// With `workspace`, a chat that does not exist is opened empty there, with no Pi.
    pub async fn observe(
        &self,
        _: &Caller,
        chat_id: &str,
        workspace: Option<&str>,
    ) -> Result<(RawChat, Observing)> {
        let chat = match workspace {
            Some(workspace) => self.services.chats.create(chat_id, workspace).await?,
            None => self.services.chats.open(chat_id).await?,
        };
        chat.observe().await
    }

    pub async fn awake_chats(&self, _: &Caller) -> Vec<String> {
        self.services.chats.awake().await
    }

    /// Newest first, each with its file's path in its session folder.
    pub async fn stored_chats(&self, _: &Caller) -> Result<Vec<(StoredChat, PathBuf)>> {
        self.services.history.all().await
    }

    pub async fn workspace_files(&self, _: &Caller, workspace: &str) -> Result<Arc<Listing>> {
        self.services.workspaces.listing(workspace).await
    }
}
