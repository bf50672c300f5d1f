//! The user's own repository, through their `git`. Names are arguments or input, and never patterns.

mod confined;
mod working_tree;
mod worktrees;

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    process::Stdio,
    sync::Arc,
    time::Duration,
};

use tokio::{io::AsyncWriteExt, process::Command};

use self::confined::Confinement;
use crate::{
    domain::{
        chat::text,
        error::{Code, Error, Result},
        protocol::git::Repository,
    },
    infrastructure::{
        process::{self, Lifeline, usual_path},
        sandbox::Sandboxes,
    },
};

/// Hooks may run a project's tests, and a push may be large.
const DEADLINE: Duration = Duration::from_secs(600);
const SHOWN_ERROR_BYTES: usize = 2000;
const ONLY_LOOKING: [&str; 3] = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
/// Inherited, they would point git at another repository.
const PLACE_VARIABLES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

#[derive(Clone)]
pub struct Git {
    folder: PathBuf,
    /// Set for commands that change something, and so may run hooks and `ssh`.
    lifeline: Option<Arc<Lifeline>>,
    confinement: Arc<Confinement>,
}

impl Git {
    /// For looking only. It takes no lock and leaves the index as it is.
    pub fn reading(sandboxes: &Sandboxes, folder: &Path) -> Self {
        Self { folder: folder.into(), lifeline: None, confinement: Confinement::new(sandboxes, folder) }
    }

    pub fn writing(sandboxes: &Sandboxes, folder: &Path, lifeline: Arc<Lifeline>) -> Self {
        Self { lifeline: Some(lifeline), ..Self::reading(sandboxes, folder) }
    }

    /// `None` outside a repository, or without git.
    pub async fn repository(&self) -> Option<Repository> {
        let (top, branch, head, remotes, unpushed) = tokio::join!(
            self.top(),
            self.line(&["symbolic-ref", "--short", "--quiet", "HEAD"]),
            self.head(),
            self.line(&["remote"]),
            self.line(&["rev-list", "--count", "HEAD", "--not", "--remotes"]),
        );
        Some(Repository {
            is_own_worktree: worktrees::home_of(&top.ok()?).is_some(),
            branch: branch.ok(),
            has_commits: head.is_some(),
            unpushed: remotes.is_ok_and(|it| !it.is_empty()).then(|| unpushed.ok()?.parse().ok()).flatten(),
        })
    }

    /// Gives the new commit's short id. After a failure, the index is as it was.
    pub async fn commit(&self, paths: &[String], message: &str) -> Result<String> {
        let untracked = self.untracked().await?;
        let chosen: std::collections::HashSet<_> = paths.iter().collect();
        let new: Vec<_> = untracked.into_iter().filter(|path| chosen.contains(path)).collect();
        // Git commits only files that it has heard of.
        self.with_paths(&["add", "--intent-to-add"], &new).await?;
        let mut commit = vec!["commit", "--only", "--quiet", "--message", message];
        commit.extend(self.is_confined().then_some("--no-gpg-sign"));
        let committed = self.with_paths(&commit, paths).await;
        if committed.is_err() {
            self.with_paths(&["rm", "--cached", "--quiet"], &new).await.ok();
        }
        committed?;
        if self.is_confined() {
            self.sign_outside().await?;
        }
        self.line(&["rev-parse", "--short", "HEAD"]).await
    }

    pub async fn push(&self) -> Result<()> {
        let push = ["-c", "push.autoSetupRemote=true", "push", "--quiet"];
        match self.is_confined() {
            true => self.push_outside(&push).await,
            false => self.run(&push, &[]).await.map(drop),
        }
    }

    async fn top(&self) -> Result<PathBuf> {
        Ok(self.line(&["rev-parse", "--show-toplevel"]).await?.into())
    }

    async fn head(&self) -> Option<String> {
        self.line(&["rev-parse", "--verify", "--quiet", "HEAD"]).await.ok()
    }

    /// Does nothing for no paths, which git would take as all.
    async fn with_paths(&self, arguments: &[&str], paths: &[String]) -> Result<()> {
        // The global switch for literal paths would be inherited by the user's hooks.
        let input: String = paths.iter().map(|path| format!("{}\0", literal(path))).collect();
        if !input.is_empty() {
            self.run(
                &[arguments, &["--pathspec-from-file=-", "--pathspec-file-nul"]].concat(),
                input.as_bytes(),
            )
            .await?;
        }
        Ok(())
    }

    async fn line(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run(arguments, &[]).await?).trim_end_matches('\n').into())
    }

    /// For output whose fields each end in a zero byte.
    async fn fields(&self, arguments: &[&str]) -> Result<Vec<String>> {
        Ok(String::from_utf8_lossy(&self.run(arguments, &[]).await?)
            .split_terminator('\0')
            .map(Into::into)
            .collect())
    }

    async fn bare_command(&self) -> Command {
        let mut command = match &self.lifeline {
            Some(lifeline) => {
                let mut command = lifeline.command(["git"]);
                command.env("PATH", std::env::join_paths(usual_path(lifeline).await).unwrap_or_default());
                command
            }
            None => {
                let mut command = process::command("git");
                command.args(ONLY_LOOKING).kill_on_drop(true);
                command
            }
        };
        for name in PLACE_VARIABLES {
            command.env_remove(name);
        }
        command.current_dir(&self.folder);
        command
    }

    async fn run(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        let command = match self.confined_command().await? {
            Some(command) => command,
            None => self.bare_command().await,
        };
        Self::finish(command, arguments, input).await
    }

    async fn finish(mut command: Command, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        let failed = |cause: &str| Error::new(Code::GitFailed, cause);
        command.env("GIT_TERMINAL_PROMPT", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.args(arguments).spawn().map_err(|error| match error.kind() {
            ErrorKind::NotFound => failed("Git is not installed on the computer.").hint("Install it there."),
            _ => failed(&format!("Git could not be started: {error}.")),
        })?;
        let (stdin, pid) = (child.stdin.take(), child.id());
        let feed = async { stdin?.write_all(input).await.ok() };
        let ran =
            tokio::time::timeout(DEADLINE, async { tokio::join!(feed, child.wait_with_output()).1 }).await;
        let Ok(output) = ran else {
            // Git removes its locks, and the supervisor ends the hooks.
            process::terminate(pid);
            return Err(failed("Git did not finish in ten minutes.").hint("Run it in a terminal."));
        };
        let output = output.map_err(|error| failed(&format!("Git broke off: {error}.")))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = [output.stdout, output.stderr].concat();
        let said = text::plain(&String::from_utf8_lossy(&said)).trim().to_owned();
        let said = if said.is_empty() { output.status.to_string() } else { said };
        Err(failed(&format!("Git refused: {}", text::tail(&said, SHOWN_ERROR_BYTES))))
    }
}

fn literal(path: &str) -> String {
    format!(":(literal){path}")
}
