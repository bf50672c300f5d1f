//! Starts Pi, from a parked Node that has already loaded Pi's code whenever there is one.

mod inside;

use std::{
    env, io,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, SystemTime},
};

use serde_json::{Value, json};
use tokio::{process::Command, sync::Mutex, time::timeout};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use self::inside::Inside;
use super::process::{Output, PiProcess};
use crate::{
    domain::{
        chat::event::Event,
        digest,
        error::{Code, Error, Result},
        profile::Applied,
        settings::Settings,
    },
    infrastructure::{
        private_files,
        process::{Lifeline, usual_path},
        profiles::{PiPlan, Throwaway},
    },
};

const EXTENSION: &str = include_str!("../../../../pi-extension/generated/extension.js");
const LAUNCHER: &str = include_str!("../../../../pi-extension/generated/launcher.js");
/// A lock that an earlier Pi left behind can hold up a start for half a minute.
pub const START_DEADLINE: Duration = Duration::from_secs(60);
/// The next launcher loads only after a Pi that found none has started.
const PARKING_DELAY: Duration = Duration::from_millis(700);
/// A parked one starts sooner. The next is then loaded before a short prompt is typed, and takes no core from it.
const REPARKING_DELAY: Duration = Duration::from_millis(250);
/// Node compiles all of Pi while it is parked, not each function at its first call. That halves the time
/// from there to a first word, and costs 30 MB.
const COMPILE_AHEAD: &str = "--no-lazy";

pub struct Launcher {
    settings: Arc<Settings>,
    pub lifeline: Arc<Lifeline>,
    parked: Mutex<Option<Parked>>,
    has_compiled: AtomicBool,
    tasks: TaskTracker,
    closing: CancellationToken,
}

struct Parked {
    process: PiProcess,
    bundle: Bundle,
}

/// Pi's own code, when the configured command is Pi's entry point and no wrapper.
#[derive(PartialEq)]
struct Bundle {
    node: Vec<String>,
    index: PathBuf,
    /// Changes when Pi is upgraded under a parked launcher.
    installed: SystemTime,
    user_arguments: Vec<String>,
}

impl Launcher {
    pub fn start(settings: Arc<Settings>, lifeline: Arc<Lifeline>) -> Arc<Self> {
        let (parked, has_compiled, tasks, closing) = Default::default();
        let launcher = Arc::new(Self { settings, lifeline, parked, has_compiled, tasks, closing });
        launcher.park_after(Duration::ZERO);
        launcher
    }

    /// Starts Pi in RPC mode with our extension, and with `agent_dir` in place of the user's Pi folder.
    /// `plain` passes the parked launcher by.
    pub async fn launch_in(
        self: &Arc<Self>,
        agent_dir: Option<&Path>,
        workspace: &Path,
        arguments: Vec<String>,
        plain: bool,
    ) -> Result<PiProcess> {
        let all = [self.our_arguments(agent_dir).map_err(start_failure)?, arguments].concat();

        let parked = if plain { None } else { self.parked.lock().await.take() };
        let parked =
            parked.filter(|it| !it.process.has_ended() && Some(&it.bundle) == self.bundle().as_ref());
        self.park_after(if parked.is_some() { REPARKING_DELAY } else { PARKING_DELAY });
        match parked {
            Some(Parked { process, bundle }) => {
                let args = [bundle.user_arguments, all].concat();
                process.send(&json!({ "cwd": workspace, "args": args, "agentDir": agent_dir }));
                Ok(process)
            }
            None => {
                let mut command = self.command([self.settings.pi.command.clone(), all].concat()).await;
                command.envs(agent_dir.map(|folder| ("PI_CODING_AGENT_DIR", folder)));
                PiProcess::spawn(command.current_dir(workspace).env("PWD", workspace), &self.tasks)
                    .map_err(start_failure)
            }
        }
    }

    /// The `data` of each command's response, from a Pi that lives only for these.
    pub async fn ask(
        self: &Arc<Self>,
        workspace: &Path,
        arguments: Vec<String>,
        commands: &[&str],
    ) -> Result<Vec<Value>> {
        answers(&mut self.errand(None, workspace, arguments).await?, commands).await
    }

    /// As `ask`, with no session and under these profiles. No MCP server starts: it might belong in a sandbox.
    pub async fn ask_in(
        self: &Arc<Self>,
        profiles: &Applied,
        workspace: &Path,
        commands: &[&str],
    ) -> Result<Vec<Value>> {
        if profiles.layers.is_empty() {
            return self.ask(workspace, vec!["--no-session".into()], commands).await;
        }
        let mut plan = PiPlan::of(&self.settings, profiles)?;
        plan.files.remove("mcp.json");
        let folder = Throwaway::make(&plan, &self.settings, &uuid::Uuid::new_v4().to_string())
            .map_err(Error::storage)?;
        let mut pi = self.errand(Some(folder.path()), workspace, vec!["--no-session".into()]).await?;
        let answers = answers(&mut pi, commands).await;
        // It may be writing a refreshed login through the folder.
        self.tasks.spawn(async move {
            pi.stop();
            while !matches!(pi.next().await, Output::Exited { .. }) {}
            drop(folder);
        });
        answers
    }

    async fn errand(
        self: &Arc<Self>,
        agent_dir: Option<&Path>,
        folder: &Path,
        arguments: Vec<String>,
    ) -> Result<PiProcess> {
        let pi = self.launch_in(agent_dir, &self.errand_folder(folder)?, arguments, false).await?;
        self.park_after(Duration::ZERO);
        Ok(pi)
    }

    /// A Pi with no session that also loads this extension of ours, for one errand.
    pub(super) async fn launch_with(
        self: &Arc<Self>,
        agent_dir: Option<&Path>,
        name: &str,
        source: &str,
    ) -> Result<PiProcess> {
        let extension = self.script(name, source).map_err(Error::storage)?.display().to_string();
        let arguments = vec!["--no-session".into(), "-e".into(), extension];
        self.errand(agent_dir, &self.settings.home_dir, arguments).await
    }

    /// Waits until every Pi has gone. Their owners stop them.
    pub async fn shut_down(&self) {
        self.closing.cancel();
        self.parked.lock().await.take();
        self.tasks.close();
        let _ = timeout(Duration::from_secs(8), self.tasks.wait()).await;
    }

    fn park_after(self: &Arc<Self>, delay: Duration) {
        let launcher = self.clone();
        self.tasks.spawn(self.closing.clone().run_until_cancelled_owned(async move {
            tokio::time::sleep(delay).await;
            if let Err(error) = launcher.park().await {
                tracing::warn!(%error, "no launcher is parked, so Pi will start more slowly");
            }
        }));
    }

    async fn park(&self) -> io::Result<()> {
        let mut parked = self.parked.lock().await;
        let Some(bundle) = self.bundle().filter(|_| parked.is_none()) else { return Ok(()) };
        let mut command = self.launcher_command(&bundle, &[COMPILE_AHEAD]).await?;
        *parked = Some(Parked { process: PiProcess::spawn(&mut command, &self.tasks)?, bundle });
        Ok(())
    }

    async fn launcher_command(&self, bundle: &Bundle, node_options: &[&str]) -> io::Result<Command> {
        let scripts =
            [self.script("launcher", LAUNCHER)?, bundle.index.clone(), self.script("extension", EXTENSION)?];
        let scripts = scripts.iter().map(|path| path.display().to_string());
        let node = bundle.node.iter().cloned().chain(node_options.iter().map(|&option| option.into()));
        let mut command = self.command(node.chain(scripts).collect()).await;
        command.current_dir("/");
        Ok(command)
    }

    fn bundle(&self) -> Option<Bundle> {
        let pi = &self.settings.pi;
        let node = pi.node.clone()?;
        let command = pi.command.strip_prefix(node.as_slice()).unwrap_or(&pi.command);
        let (entry, user_arguments) = command.split_first()?;
        let entry = Path::new(entry).canonicalize().ok()?;
        let is_entry = |path: &&str| entry.ends_with(Path::new("pi-coding-agent").join(path));
        let depth =
            Path::new(["dist/cli.js", "dist/bundle/cli.js"].into_iter().find(is_entry)?).iter().count();
        let index = entry.ancestors().nth(depth)?.join("dist/bundle/index.js");
        let installed = index.parent()?.metadata().ok()?.modified().ok().filter(|_| index.exists())?;
        Some(Bundle { node, index, installed, user_arguments: user_arguments.to_vec() })
    }

    fn our_arguments(&self, agent_dir: Option<&Path>) -> io::Result<Vec<String>> {
        let mut all = vec!["--mode".into(), "rpc".into(), "-e".into()];
        all.push(self.script("extension", EXTENSION)?.display().to_string());
        let skills = &self.settings.skills.global_dir;
        if *skills != self.settings.pi.agent_dir.join("skills") && skills.exists() {
            all.extend(["--skill".into(), skills.display().to_string()]);
        }
        // The user's own flag would beat the variable, and the last one counts.
        if let Some(folder) =
            agent_dir.filter(|_| self.settings.pi.command.iter().any(|it| it == "--agent-dir"))
        {
            all.extend(["--agent-dir".into(), folder.display().to_string()]);
        }
        Ok(all)
    }

    /// The `PATH` of Pi and its tools.
    pub async fn path(&self) -> Vec<PathBuf> {
        let usual = usual_path(&self.lifeline).await.iter().map(PathBuf::as_path);
        // Last, so that Pi's own helpers find a Node without hiding the user's from tools.
        let node = self.settings.pi.node.iter().filter_map(|argv| Path::new(argv.first()?).parent());
        let node = node.filter(|folder| folder.is_absolute() && !usual.clone().any(|it| it == *folder));
        usual.clone().chain(node).map(Into::into).collect()
    }

    async fn command(&self, argv: Vec<String>) -> Command {
        let mut command = self.lifeline.command(argv);
        if let Ok(path) = env::join_paths(self.path().await) {
            command.env("PATH", path);
        }
        command
    }

    /// Its name holds its digest, so that a Pi reloads the very file that it started with.
    fn script(&self, name: &str, source: &str) -> io::Result<PathBuf> {
        let folder = self.settings.cache_dir.join("pi");
        let path = folder.join(format!("regy-{name}-{}.mjs", digest::sha256_start(source, 12)));
        if !std::fs::read(&path).is_ok_and(|stored| stored == source.as_bytes()) {
            private_files::create_dir(&folder)?;
            private_files::write(&path, source.as_bytes())?;
        }
        Ok(path)
    }
}

fn start_failure(error: io::Error) -> Error {
    Error::new(Code::BackendDisconnected, format!("Pi could not be started: {error}."))
        .hint("Run `regy-pc-agent doctor` on the computer.")
}

async fn answers(pi: &mut PiProcess, commands: &[&str]) -> Result<Vec<Value>> {
    let failed = |cause: &str| Error::new(Code::BackendDisconnected, format!("Pi did not answer: {cause}"));
    let mut answers = Vec::new();
    for command in commands {
        pi.send(&json!({ "type": command, "id": command }));
        answers.push(loop {
            match timeout(START_DEADLINE, pi.next()).await.map_err(|_| failed("it took over a minute."))? {
                Output::Event(Event::Response { outcome, .. }) => {
                    break outcome.map_err(|it| failed(&it))?;
                }
                Output::Event(_) => {}
                Output::Exited { stderr, .. } => return Err(failed(&stderr)),
            }
        });
    }
    Ok(answers)
}
