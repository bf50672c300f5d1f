//! Finds a Node and a Pi that are new enough: the configured one, then the `PATH`, then the managed copy.

pub mod install;
mod memo;
pub mod pins;
mod version;

use std::{
    env,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
};

use semver::Version;

use self::{
    install::Npm,
    memo::Memo,
    pins::{OLDEST_NODE, OLDEST_PI},
};
use crate::infrastructure::config::ConfigFile;

/// What the user said about a tool.
#[derive(Debug, Clone, Default)]
pub enum Choice {
    #[default]
    Unset,
    File(Vec<String>),
    Variable(Vec<String>),
}

#[derive(Debug, Clone, Default)]
pub struct Search {
    pub node: Choice,
    pub pi: Choice,
    pub path: OsString,
    pub managed_dir: PathBuf,
    pub memo_file: PathBuf,
}

#[derive(Debug, Clone)]
pub struct Tool {
    /// Starts with an absolute path.
    pub command: Vec<String>,
    pub version: Version,
    /// Found by us, not named by the user.
    discovered: bool,
}

#[derive(Debug)]
pub struct Tools {
    /// `None` when there is none and Pi's command does without.
    pub node: Option<Tool>,
    pub pi: Tool,

    memo: Memo,
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("{cause} {way_out}")]
pub struct Missing {
    pub cause: String,
    pub way_out: String,
    pub needs: Needs,
}

/// What the managed install would have to add.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Needs {
    pub node: bool,
    pub pi: bool,
}

struct Wanted {
    title: &'static str,
    program: &'static str,
    oldest: Version,
}

impl Search {
    /// Writes nothing; `Tools::remember` does.
    pub async fn run(&self) -> Result<Tools, Missing> {
        let mut memo = Memo::read(&self.memo_file);
        let node = self.node().await;
        if let (Err(missing), Choice::Variable(_)) = (&node, &self.node) {
            return Err(missing.clone());
        }

        match self.pi(&node, &self.path_with(node.as_ref().ok()), &mut memo).await {
            Ok(pi) => Ok(Tools { node: node.ok(), pi, memo }),
            Err(mut missing) => {
                // Some systems ship Node without npm; the managed Node brings one.
                let lacks_npm =
                    missing.needs.pi && node.is_ok_and(|it| Npm::find(it.command, &self.path).is_none());
                missing.needs.node |= lacks_npm;
                Err(missing)
            }
        }
    }

    async fn npm(&self) -> Option<Npm> {
        Npm::find(self.node().await.ok()?.command, &self.path)
    }

    async fn node(&self) -> Result<Tool, Missing> {
        let wanted = Wanted { title: "Node", program: "node", oldest: OLDEST_NODE };
        let probe = async |command: Vec<String>| Ok((version::ask(&command, &self.path).await?, command));
        self.first_usable(&wanted, &self.node, probe).await
    }

    async fn pi(
        &self,
        node: &Result<Tool, Missing>,
        path: &OsString,
        memo: &mut Memo,
    ) -> Result<Tool, Missing> {
        let wanted = Wanted { title: "Pi", program: "pi", oldest: OLDEST_PI };
        let mut lacks_node = false;
        let probe = async |command: Vec<String>| {
            let script_at = usize::from(command.len() > 1 && is_named(&command[0], "node"));
            let Some((script, version)) = version::of_pi_package(Path::new(&command[script_at])) else {
                return Ok((memo.version_of(&command, path).await?, command));
            };
            let own_node = &command[..script_at];
            let mut whole = match node {
                Ok(node) if own_node.is_empty() || own_node == node.command => node.command.clone(),
                _ if !own_node.is_empty() => match version::ask(own_node, path).await? {
                    version if version >= OLDEST_NODE => own_node.to_vec(),
                    version => return Err(format!("is Node {version}, and Pi needs {OLDEST_NODE} or newer")),
                },
                _ if version < OLDEST_PI => return Err(format!("is {version}")),
                _ => {
                    lacks_node = true;
                    return Err("needs Node".to_owned());
                }
            };
            whole.push(script.to_string_lossy().into_owned());
            whole.extend_from_slice(&command[script_at + 1..]);
            Ok((version, whole))
        };
        match (self.first_usable(&wanted, &self.pi, probe).await, node) {
            (Err(_), Err(node)) if lacks_node => Err(node.clone()),
            (Err(pi), Err(node)) if !is_binding(&self.pi) => Err(Missing {
                cause: format!("{} {}", node.cause, pi.cause),
                way_out: match is_binding(&self.node) {
                    true => format!("{} {}", node.way_out, pi.way_out),
                    false => "Run `regy-pc-agent setup`, which installs both.".into(),
                },
                needs: Needs { node: node.needs.node, pi: true },
            }),
            // The user's wrapper may have failed for want of Node.
            (Err(pi), Err(node)) => Err(Missing { needs: node.needs, ..pi }),
            (found, _) => found,
        }
    }

    async fn first_usable(
        &self,
        wanted: &Wanted,
        choice: &Choice,
        mut probe: impl AsyncFnMut(Vec<String>) -> Result<(Version, Vec<String>), String>,
    ) -> Result<Tool, Missing> {
        let Wanted { title, program, oldest } = wanted;
        let mut candidates = match choice {
            Choice::Unset => Vec::new(),
            Choice::File(command) | Choice::Variable(command) => vec![(command.clone(), false)],
        };
        if !is_binding(choice) {
            let managed = self.managed_dir.join(format!("{program}-current/bin"));
            // A relative entry would run whatever the folder that we start in holds.
            let folders = env::split_paths(&self.path).filter(|it| it.is_absolute()).chain([managed]);
            let present = folders.map(|folder| folder.join(program)).filter(|file| file.is_file());
            candidates.extend(present.map(|file| (vec![file.to_string_lossy().into_owned()], true)));
        }

        let mut faults: Vec<String> = Vec::new();
        for (command, discovered) in candidates {
            let outcome = match self.with_absolute_program(&command) {
                Some(command) => probe(command).await,
                None => Err("is not a program that exists here".into()),
            };
            let fault = match outcome {
                Ok((version, command)) if version >= *oldest => {
                    return Ok(Tool { command, version, discovered });
                }
                Ok((version, _)) => format!("is {version}"),
                Err(fault) => fault,
            };
            // Arguments may hold a key.
            faults.push(format!("`{}` {fault}", command[0]));
        }
        let found = if faults.is_empty() { "none is on the PATH".into() } else { faults.join(", and ") };
        let variable = format!("PC_AGENT_{}_COMMAND", program.to_uppercase());
        Err(Missing {
            cause: format!("{title} {oldest} or newer is needed, but {found}."),
            way_out: match choice {
                Choice::Variable(_) => format!("Correct or unset `{variable}`."),
                _ if is_binding(choice) => {
                    format!("Correct or remove `tools.{program}_command` in the configuration.")
                }
                _ => format!("Run `regy-pc-agent setup` to install it, or name yours in `{variable}`."),
            },
            needs: Needs {
                node: !is_binding(choice) && *program == "node",
                pi: !is_binding(choice) && *program == "pi",
            },
        })
    }

    fn with_absolute_program(&self, command: &[String]) -> Option<Vec<String>> {
        let here = env::current_dir().unwrap_or_else(|_| "/".into());
        let program = which::which_in(&command[0], Some(&self.path), here).ok()?;
        let program = std::path::absolute(program).ok()?.to_string_lossy().into_owned();
        Some([&[program], &command[1..]].concat())
    }

    /// The managed Pi is saved by its link, so that the next install takes its place.
    fn through_current_link(&self, command: &[String]) -> Vec<String> {
        let link = self.managed_dir.join("pi-current");
        let linked = |word: &String| {
            let rest = Path::new(word).strip_prefix(link.canonicalize().ok()?).ok()?;
            Some(link.join(rest).to_string_lossy().into_owned())
        };
        command.iter().map(|word| linked(word).unwrap_or_else(|| word.clone())).collect()
    }

    /// A wrapper around Pi may need Node, which a service manager's `PATH` lacks.
    fn path_with(&self, node: Option<&Tool>) -> OsString {
        let node_dir = node.and_then(|node| Path::new(&node.command[0]).parent()).map(Path::to_owned);
        env::join_paths(node_dir.into_iter().chain(env::split_paths(&self.path))).unwrap_or_default()
    }
}

impl Tools {
    /// Saves what was found, so that a start with a bare `PATH` finds it again.
    pub fn remember(&self, search: &Search, file: &mut ConfigFile) -> io::Result<()> {
        if let Some(node) = self.node.as_ref().filter(|node| node.discovered) {
            file.set_list("tools.node_command", &node.command);
        }
        // A variable holds for one run, and Pi's command would carry its Node into the file.
        if self.pi.discovered && !matches!(search.node, Choice::Variable(_)) {
            file.set_list("tools.pi_command", &search.through_current_link(&self.pi.command));
        }
        self.memo.save(&search.memo_file)?;
        file.save()
    }
}

/// Whether a failure of this command is final. What we saved may go stale and is then looked for
/// again; a wrapper of the user's, perhaps a sandbox, is never silently passed over.
fn is_binding(choice: &Choice) -> bool {
    match choice {
        Choice::Unset => false,
        Choice::Variable(_) => true,
        Choice::File(command) => match command.as_slice() {
            [program] => !is_named(program, "node") && !is_named(program, "pi"),
            [node, script] => !is_named(node, "node") || !is_named(script, "cli.js"),
            _ => true,
        },
    }
}

fn is_named(path: &str, name: &str) -> bool {
    Path::new(path).file_name().is_some_and(|it| it == name)
}
