//! Checkpoints and undo on real files, with the test in the place of Pi's tools.

mod attribution;
mod interleaving;
mod limits;
mod lines;
mod odd_files;
mod undo;

use std::{
    collections::BTreeMap,
    fs,
    os::unix::{ffi::OsStringExt, fs::MetadataExt},
    path::PathBuf,
    process::Command,
    sync::Arc,
};

use regy::{
    domain::{
        chat::call::ToolCall,
        error::Result,
        protocol::review::{ChangeList, ReviewReply, ReviewScope, ReviewStep, UndoChoice, UndoPreview},
    },
    infrastructure::folders::Folders,
    operational::review::{Limits, Recorder, Review},
};
use serde_json::json;

use crate::{history::scene::Scene, support::write};

struct Project {
    scene: Scene,
    review: Arc<Review>,
}

fn call(tool: &str, path: &str) -> ToolCall {
    let id = uuid::Uuid::new_v4().to_string();
    ToolCall { id, parent_id: None, tool: tool.into(), input: json!({ "path": path }) }
}

fn scope(step: u32) -> ReviewScope {
    ReviewScope::Step { step }
}

async fn open(chat: &Recorder, tool: &str, path: &str) -> String {
    let call = call(tool, path);
    chat.expect(&call);
    chat.before(&call, true).await;
    call.id
}

impl Project {
    fn new() -> Self {
        Self::limited(Limits::default())
    }

    fn limited(limits: Limits) -> Self {
        let scene = Scene::new();
        Self { review: Review::new(&scene.settings, Arc::new(Folders::new(&scene.settings)), limits), scene }
    }

    fn root(&self) -> &str {
        self.scene.project.to_str().unwrap()
    }

    fn turn(&self, chat_id: &str, prompt: &str) -> Recorder {
        let recorder = Recorder::new(self.review.clone(), chat_id, &self.scene.project);
        recorder.begin_turn(prompt, prompt);
        recorder
    }

    fn sh(&self, script: &str) {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.root()).env("HOME", &self.scene.home);
        shell.env("STORES", self.scene.settings.data_dir.join("checkpoints"));
        assert!(shell.status().unwrap().success(), "{script}");
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        write(&self.scene.project.join(path), content);
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.scene.project.join(path)).unwrap()
    }

    async fn pi_writes(&self, chat: &Recorder, path: &str, content: &str) {
        let id = open(chat, "write", path).await;
        self.write(path, content);
        chat.after(&id).await;
    }

    async fn pi_runs(&self, chat: &Recorder, script: &str) {
        let id = open(chat, "bash", "").await;
        self.sh(script);
        chat.after(&id).await;
    }

    /// A whole turn of one command. Gives its step.
    async fn command_turn(&self, script: &str) -> u32 {
        self.pi_runs(&self.turn("chat", script), script).await;
        self.step(script).await
    }

    async fn log(&self) -> Vec<ReviewStep> {
        let Ok(ReviewReply::Log { steps, .. }) = self.review.log(self.root(), 1000).await else { panic!() };
        steps
    }

    async fn step(&self, prompt: &str) -> u32 {
        self.log().await.iter().find(|it| it.prompt == prompt).expect("no such turn").id
    }

    async fn changes(&self, step: u32) -> ChangeList {
        self.review.changes(self.root(), scope(step)).await.unwrap()
    }

    /// Paths, with a `?` behind the uncertain.
    async fn changed(&self, step: u32) -> Vec<String> {
        let files = self.changes(step).await.files.into_iter();
        files.map(|it| it.path + if it.is_uncertain { "?" } else { "" }).collect()
    }

    async fn preview(&self, step: u32) -> UndoPreview {
        self.review.preview(self.root(), scope(step), None).await.unwrap()
    }

    async fn undo(&self, step: u32) -> Result<u32> {
        self.review.undo(self.root(), scope(step), None, all_of(self.preview(step).await)).await
    }

    /// Every file and link, with its mode and bytes.
    fn picture(&self) -> BTreeMap<PathBuf, (u32, Vec<u8>)> {
        let entries = walkdir::WalkDir::new(self.root()).into_iter().map(|it| it.unwrap());
        let describe = |entry: walkdir::DirEntry| {
            let bytes = match entry.path_is_symlink() {
                true => entry.path().read_link().unwrap().into_os_string().into_vec(),
                false => fs::read(entry.path()).unwrap(),
            };
            (entry.path().to_owned(), (entry.metadata().unwrap().mode(), bytes))
        };
        entries.filter(|it| !it.file_type().is_dir()).map(describe).collect()
    }
}

fn all_of(preview: UndoPreview) -> Vec<UndoChoice> {
    let files = preview.files.into_iter();
    files.map(|it| UndoChoice { path: it.merge.path, stamp: it.stamp, choices: Vec::new() }).collect()
}

/// Lets file times move on, as they do between a user's work and Pi's.
async fn later() {
    tokio::time::sleep(std::time::Duration::from_millis(80)).await;
}
