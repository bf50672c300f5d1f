//! Which folders may be workspaces and which paths may be touched. Paths here are canonical.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

/// System trees that are never a workspace. `/proc` holds our environment and memory.
/// macOS reaches the last three through links.
const SYSTEM_TREES: [&str; 9] = [
    "/etc",
    "/proc",
    "/sys",
    "/root",
    "/var/lib",
    "/var/root",
    "/private/etc",
    "/private/var/lib",
    "/private/var/root",
];

#[derive(Debug, Clone)]
pub struct Policy {
    /// The user's home, which is exempt from `SYSTEM_TREES` (it may be `/root`).
    pub user_home: PathBuf,
    /// Empty allows every folder that is not denied.
    pub allowed: Vec<PathBuf>,
    /// Our own folders and Pi's credentials.
    pub secrets: Vec<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("it is the root of the file system")]
    Root,
    #[error("it is a system folder")]
    System,
    #[error("it holds keys or credentials")]
    Secret,
    #[error("it is outside the allowed workspaces")]
    NotAllowed,
}

impl Denial {
    pub fn hint(self) -> &'static str {
        match self {
            Self::NotAllowed => {
                "Choose an allowed folder, or add this one to `server.allowed_workdirs` on the computer."
            }
            _ => "Choose a project folder instead.",
        }
    }
}

impl Policy {
    pub fn judge(&self, path: &Path) -> Result<(), Denial> {
        let in_home = self.user_home.parent().is_some() && path.starts_with(&self.user_home);
        if path.parent().is_none() {
            Err(Denial::Root)
        } else if path.iter().any(is_ssh) || self.secrets.iter().any(|it| path.starts_with(it)) {
            Err(Denial::Secret)
        } else if !in_home && SYSTEM_TREES.iter().any(|tree| path.starts_with(tree)) {
            Err(Denial::System)
        } else if !self.allowed.is_empty() && !self.allowed.iter().any(|it| path.starts_with(it)) {
            Err(Denial::NotAllowed)
        } else {
            Ok(())
        }
    }

    /// For a walk: allows what `judge` does, of entries whose folder is allowed, and most by their name alone.
    pub fn for_entries(&self) -> impl Fn(&Path) -> bool + Send + Sync + use<> {
        let trees = self.secrets.iter().map(PathBuf::as_path).chain(SYSTEM_TREES.map(Path::new));
        let names: Vec<_> = trees.filter_map(Path::file_name).map(OsStr::to_owned).collect();
        let policy = self.clone();
        move |path| {
            path.file_name().is_some_and(|name| !is_ssh(name) && !names.iter().any(|it| it == name))
                || policy.judge(path).is_ok()
        }
    }
}

fn is_ssh(name: &OsStr) -> bool {
    name.eq_ignore_ascii_case(".ssh")
}
