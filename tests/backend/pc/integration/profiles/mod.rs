mod changes;
mod commands;
mod history;
mod layers;

use std::{fs, path::PathBuf};

use regy::domain::protocol::transcript::RowKind;
use serde_json::json;

use crate::support::{
    Daemon, Home,
    chat::{ChatView, scripted},
};

impl Home {
    /// `path` starts with a profile's name.
    pub fn write_profile(&self, path: &str, content: impl AsRef<[u8]>) -> PathBuf {
        self.write(self.config_file().with_file_name("profiles").join(path), content)
    }

    /// Makes the workspace too, and gives the profile's folder.
    pub fn profile(&self, name: &str, in_home: &str, rest: &str) -> PathBuf {
        fs::create_dir_all(self.path.join(in_home)).unwrap();
        let text = format!("workspaces = [\"~/{in_home}\"]\n{rest}");
        self.write_profile(&format!("{name}/profile.toml"), text).with_file_name("")
    }
}

async fn chat_in(daemon: &Daemon, in_home: &str) -> ChatView {
    ChatView::create(&daemon.local(), daemon.home.path.join(in_home).to_str().unwrap()).await
}

/// The system prompt and the tools that reach the model with the next prompt.
async fn told_to_model(chat: &mut ChatView) -> String {
    chat.turn(&scripted("what were you told?", json!([{ "system": true }]))).await;
    chat.rows.iter().rfind(|row| row.kind == RowKind::Text).unwrap().text.clone()
}

fn skill(name: &str, description: &str) -> String {
    format!("---\nname: {name}\ndescription: {description}\n---\nDo it.\n")
}
