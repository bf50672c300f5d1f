//! Resolves the paths that clients name and holds them against the policy.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::domain::{
    error::{Code, Error, Result},
    paths::is_plain_absolute,
    policy::Policy,
    settings::Settings,
};

/// The only way from a client's text to a path that may be used.
#[derive(Debug, Clone)]
pub struct Folders {
    policy: Policy,
}

impl Folders {
    pub fn new(settings: &Settings) -> Self {
        let credentials =
            [settings.pi.agent_dir.join("auth.json"), settings.user_home.join(".pi/agent/auth.json")];
        let secrets = [&settings.data_dir, &settings.cache_dir].into_iter().chain(&credentials);
        Self {
            policy: Policy {
                user_home: canonical(&settings.user_home),
                allowed: settings.allowed_workdirs.iter().map(|path| canonical(path)).collect(),
                secrets: secrets.map(|path| canonical(path)).collect(),
            },
        }
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    /// The canonical form of a folder that may be a workspace.
    pub fn workspace(&self, path: impl AsRef<Path>) -> Result<PathBuf> {
        self.directory(path.as_ref(), Code::CwdDenied)
    }

    /// As `workspace`, refusing with the given code.
    pub fn directory(&self, path: &Path, denied: Code) -> Result<PathBuf> {
        let shown = path.display();
        if !is_plain_absolute(path) {
            return Err(Error::new(denied, format!("`{shown}` is not a plain absolute path."))
                .hint("Give the folder's whole path, without `..`."));
        }
        let canonical = path.canonicalize().map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::new(Code::DirectoryNotFound, format!("`{shown}` does not exist."))
                .hint("It may have been moved or removed. Check the path, or choose another folder."),
            _ => Error::new(denied, format!("`{shown}` cannot be opened: {error}.")),
        })?;
        self.check(&canonical, denied)?;
        if !canonical.is_dir() {
            return Err(Error::new(Code::NotADirectory, format!("`{shown}` is not a folder.")));
        }
        Ok(canonical)
    }

    /// Holds a path that is already canonical against the policy.
    pub fn check(&self, canonical: &Path, denied: Code) -> Result<()> {
        self.policy.judge(canonical).map_err(|denial| {
            Error::new(denied, format!("`{}` cannot be used: {denial}.", canonical.display()))
                .hint(denial.hint())
        })
    }
}

/// Resolves as much of the path as exists, so that a rule also holds for what is made there later.
pub fn canonical(path: &Path) -> PathBuf {
    let resolve = |head: &Path| {
        let tail = path.strip_prefix(head).ok()?;
        Some(head.canonicalize().ok()?.components().chain(tail.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned())
}
