//! Resolves the paths that clients name and holds them against the policy.

use std::{
    io::ErrorKind,
    path::{Component, Path, PathBuf},
};

use crate::domain::{
    error::{Code, Error, Result},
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
        // A listed folder that does not exist yet still counts, under the name it was given.
        let canonical = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        let auth = canonical(&settings.pi.agent_dir).join("auth.json");
        let secrets = [&settings.data_dir, &settings.cache_dir, &auth];
        Self {
            policy: Policy {
                user_home: canonical(&settings.user_home),
                allowed: settings.allowed_workdirs.iter().map(canonical).collect(),
                secrets: secrets.into_iter().map(canonical).collect(),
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
        if !path.is_absolute() || path.components().any(|part| part == Component::ParentDir) {
            return Err(Error::new(denied, format!("`{shown}` is not a plain absolute path."))
                .hint("Give the folder's whole path, without `..`."));
        }
        let canonical = path.canonicalize().map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::new(Code::DirectoryNotFound, format!("`{shown}` does not exist."))
                .hint("Check the spelling, or choose another folder."),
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
