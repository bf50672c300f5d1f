//! The built-in rules about paths.

use std::path::{Path, PathBuf};

use super::{
    rule::Rule,
    step::{Access, FRESH, SOME, Touch, among, legible},
};

const KEY_EXTENSIONS: &str = "key pem p12 pfx p8 ppk jks keystore";
const SECRET_NAMES: &str = ".envrc .netrc .pgpass .pypirc .git-credentials id_rsa id_dsa id_ecdsa id_ed25519 id_ecdsa_sk id_ed25519_sk";
/// A part of a name that marks it as holding no secret, as in `.env.example` or `ca-cert.pem`.
const HARMLESS_PARTS: &str = "example sample template dist pub public";
const CERTIFICATE_PARTS: &str = "ca cert cacert certificate certs chain fullchain";
const HARMLESS_IN_SSH: &str = "config known_hosts";
/// Relative to the home folder.
const SECRET_PLACES: &str = ".ssh .gnupg .aws .azure .kube/config .docker/config.json .npmrc .config/gcloud \
    .config/gh/hosts.yml .cargo/credentials.toml .cargo/credentials";

/// All paths are free of links.
#[derive(Debug, Clone)]
pub struct Places {
    pub workspace: PathBuf,
    pub home: PathBuf,
    /// Our folders and configuration, and Pi's credentials.
    pub own: Vec<PathBuf>,
    /// Within `own`: where we install Pi, which reads its own manual there.
    pub tools: PathBuf,
    /// Within `own`: the folders of profiled Pis, whose links count by where they lead.
    pub pi_folders: PathBuf,
    /// The skills and other resources of the chat's profiles, which may lie within `own`.
    pub resources: Vec<PathBuf>,
    /// The `write` folders of the chat's profiles.
    pub writable: Vec<PathBuf>,
    pub temporary: Vec<PathBuf>,
}

impl Places {
    /// For what does not depend on the place.
    pub fn nowhere() -> Self {
        let path = |name| Path::new("/nowhere").join(name);
        let (own, resources, writable, temporary) = Default::default();
        Self {
            workspace: path("workspace"),
            home: path("home"),
            tools: path("tools"),
            pi_folders: path("pi"),
            own,
            resources,
            writable,
            temporary,
        }
    }

    pub(super) fn judge(&self, touch: &Touch) -> Option<Rule> {
        let Touch { access, named, real } = touch;
        if self.is_own(real, *access) || (self.is_own(named, *access) && !named.starts_with(&self.pi_folders))
        {
            return Some(Rule::OwnFiles);
        }
        if *access != Access::List && [named, real].iter().any(|path| self.is_secret(path)) {
            return Some(Rule::Secrets);
        }
        let is_inside = real.starts_with(&self.workspace);
        let holds_own = self.own.iter().any(|own| own.starts_with(real));
        match access {
            Access::Search if holds_own && !is_inside => Some(Rule::OwnFiles),
            Access::List | Access::Read | Access::Search => None,
            _ if real.is_relative() => Some(Rule::UnknownPath),
            Access::Delete | Access::Move if self.is_broad(real) => Some(Rule::BroadDelete),
            Access::Delete | Access::Move if holds_own => Some(Rule::OwnFiles),
            _ if self.writable.iter().any(|folder| real.starts_with(folder) && real != folder) => None,
            _ if is_inside || self.is_scratch(real, *access) => None,
            Access::Delete => Some(Rule::OutsideDelete),
            _ => Some(Rule::OutsideWrite),
        }
    }

    fn is_own(&self, path: &Path, access: Access) -> bool {
        if path.is_relative() {
            return path.ends_with("auth.json") || path.iter().any(|part| part == "pc-agent");
        }
        self.own.iter().any(|own| path.starts_with(own))
            && (access.changes()
                || !self.resources.iter().chain([&self.tools]).any(|it| path.starts_with(it)))
    }

    fn is_secret(&self, path: &Path) -> bool {
        let name = judged_name(path);
        let in_ssh = path.iter().any(|part| part.eq_ignore_ascii_case(".ssh"));
        let in_home = path.strip_prefix(&self.home).unwrap_or(Path::new(""));
        let by_place = SECRET_PLACES.split_ascii_whitespace().any(|place| in_home.starts_with(place))
            || (path.starts_with("/proc") && name == "environ");
        let is_harmless = has_part(&name, HARMLESS_PARTS) || (in_ssh && among(&name, HARMLESS_IN_SSH));
        (has_secret_name(path) || in_ssh || by_place) && !is_harmless
    }

    fn is_broad(&self, path: &Path) -> bool {
        let is_in_home = self.home.starts_with(&self.workspace) && path.parent() == Some(&self.home);
        let is_history = path.starts_with(&self.workspace) && path.ends_with(".git");
        self.workspace.starts_with(path) || self.home.starts_with(path) || is_in_home || is_history
    }

    /// A temporary folder that holds the workspace or the home folder holds the user's other files too.
    fn is_scratch(&self, path: &Path, access: Access) -> bool {
        let holds = |folder: &PathBuf| {
            let is_lived_in = self.workspace.starts_with(folder) || self.home.starts_with(folder);
            !is_lived_in && path.starts_with(folder) && (access == Access::Write || path != folder)
        };
        self.temporary.iter().any(holds) || path.iter().any(|part| part == FRESH)
    }

    /// What "for this chat" covers after a write outside: the file's folder, unless that is a vast one.
    pub(super) fn surroundings<'a>(&self, path: &'a Path) -> &'a Path {
        let is_modest =
            |folder: &&Path| !self.home.starts_with(folder) && !self.workspace.starts_with(folder);
        path.parent().filter(is_modest).unwrap_or(path)
    }

    /// A path as a person would write it in the workspace.
    pub(super) fn show(&self, path: &Path) -> String {
        let short = match (path.strip_prefix(&self.workspace), path.strip_prefix(&self.home)) {
            (Ok(inside), _) if inside != Path::new("") => inside.to_owned(),
            (_, Ok(inside)) => Path::new("~").iter().chain(inside).collect(),
            _ => path.to_owned(),
        };
        legible(&short.to_string_lossy())
    }
}

/// Whether files of this name usually hold a secret, wherever they lie.
pub fn has_secret_name(path: impl AsRef<Path>) -> bool {
    let name = judged_name(path.as_ref());
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_key = among(extension, KEY_EXTENSIONS)
        && (extension != "pem" || name.contains("key") || !has_part(&name, CERTIFICATE_PARTS));
    // With a space it is more likely a sentence that ends in such a word.
    !name.contains(' ')
        && !has_part(&name, HARMLESS_PARTS)
        && (extension == "env" || name.starts_with(".env.") || is_key || among(&name, SECRET_NAMES))
}

fn judged_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().trim_end_matches(['*', SOME]).to_lowercase()
}

fn has_part(name: &str, list: &str) -> bool {
    name.split(['.', '-', '_']).any(|part| among(part, list))
}
