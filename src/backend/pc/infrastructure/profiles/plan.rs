//! The user's Pi folder with the profiles laid over it. Resources stay where they are, named by path.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

use super::{read_bytes, read_text};
use crate::{
    domain::{
        profile::{
            Applied, Fault,
            json::{self, Content, Fields, Node},
            merging,
            resources::{self, KINDS, Share},
        },
        settings::Settings,
    },
    infrastructure::pi::names::{IGNORE_FILES, INSTRUCTIONS},
};

/// Pi does not combine these, so the nearest wins.
const SYSTEM_PROMPTS: [&str; 2] = ["SYSTEM.md", "APPEND_SYSTEM.md"];
/// Pi takes these from no project, or is given the profile's on its command line.
const NOT_A_PROJECTS: [&str; 4] = ["defaultProjectTrust", "httpProxy", "selfUpdateCommand", "sessionDir"];

type Merge = fn(&mut Fields, Fields) -> Result<(), Fault>;

#[derive(Debug, Clone, Default)]
pub struct PiPlan {
    /// By name. It never holds the login or the trust file.
    pub files: BTreeMap<&'static str, Vec<u8>>,
    /// The extensions, skills, prompts, themes and local packages that the settings name. Some may not exist.
    pub resources: Vec<PathBuf>,
    /// The JSON among `files`, with the origin of each value.
    pub merged: BTreeMap<&'static str, Fields>,
    /// The texts among `files`, each with the files that it is made of.
    pub texts: BTreeMap<&'static str, Vec<PathBuf>>,
}

impl PiPlan {
    pub fn of(settings: &Settings, applied: &Applied) -> Result<Self, Fault> {
        let profiles = applied.layers.iter().map(|layer| layer.folder.as_path());
        if let Some(login) = profiles.clone().map(|it| it.join("auth.json")).find(|it| it.exists()) {
            return Err(Fault::of_file(
                &login,
                "profiles share your login and would not use this one; remove it",
            ));
        }
        let folders: Vec<_> = [settings.pi.agent_dir.as_path()].into_iter().chain(profiles).collect();
        let mut plan = Self::default();
        plan.merge_settings(&folders, &settings.user_home)?;
        plan.merge("mcp.json", layers_of("mcp.json", &folders)?, merging::mcp)?;
        plan.merge("models.json", layers_of("models.json", &folders)?, merging::models)?;
        plan.stack_instructions(&folders)?;
        for name in SYSTEM_PROMPTS {
            if let Some(file) = folders.iter().map(|folder| folder.join(name)).rfind(|file| file.is_file()) {
                plan.files.extend(read_bytes(&file)?.map(|content| (name, content)));
                plan.texts.insert(name, vec![file]);
            }
        }
        Ok(plan)
    }

    /// Into a folder that exists and has none of them. They may hold secrets.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let mut options = fs_err::OpenOptions::new();
        options.write(true).create_new(true).options_mut().mode(0o600);
        self.files.iter().try_for_each(|(name, content)| options.open(folder.join(name))?.write_all(content))
    }

    /// Any program in a sandbox can read `mcp.json`, and a token may stand anywhere in a server's entry.
    /// So this keeps only the servers that a profile defines or switches on.
    pub fn for_sandbox(&self, settings: &Settings) -> Self {
        let mut plan = self.clone();
        let is_a_profiles = |node: &Node| node.file.parent() != Some(&settings.pi.agent_dir);
        let is_asked_for = |server: &Node| match server.get("enabled") {
            Some(switch) => switch.boolean() == Some(true) && is_a_profiles(switch),
            None => is_a_profiles(server),
        };
        if let (Some(file), Some(fields)) = (plan.files.get_mut("mcp.json"), plan.merged.get_mut("mcp.json"))
        {
            // Pi ignores other keys, under which another client's servers may stand.
            fields.retain(|key, node| match &mut node.content {
                Content::Object(servers) if key == "mcpServers" => {
                    servers.retain(|_, server| is_asked_for(server));
                    true
                }
                _ => node.boolean().is_some(),
            });
            *file = json::to_bytes(fields);
        }
        plan
    }

    /// Only to explain: what Pi itself lays on top from a trusted project's `.pi`. Gives its prompts.
    pub fn add_project(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Fault> {
        let mut own = layers_of("settings.json", &[folder])?.remove(0);
        own.retain(|key, _| !NOT_A_PROJECTS.contains(&key.as_str()));
        let settings = self.merged.entry("settings.json").or_default();
        for kind in KINDS.into_iter().chain(["packages"]) {
            if let (Some(Content::List(first)), Some(rest)) =
                (own.get_mut(kind).map(|it| &mut it.content), settings.get(kind))
            {
                first.extend(rest.clone().into_list(kind)?);
            }
        }
        merging::settings(settings, own)?;
        merging::mcp(
            self.merged.entry("mcp.json").or_default(),
            layers_of("mcp.json", &[folder])?.remove(0),
        )?;
        let texts = SYSTEM_PROMPTS.into_iter().map(|name| (name, vec![folder.join(name)]));
        self.texts.extend(texts.filter(|(_, files)| files[0].is_file()));
        Ok(found_in(folder, "prompts", false))
    }

    fn merge(&mut self, name: &'static str, layers: Vec<Fields>, merge: Merge) -> Result<(), Fault> {
        let mut layers = layers.into_iter();
        let mut merged = layers.next().unwrap_or_default();
        layers.try_for_each(|layer| merge(&mut merged, layer))?;
        if !merged.is_empty() {
            self.files.insert(name, json::to_bytes(&merged));
            self.merged.insert(name, merged);
        }
        Ok(())
    }

    fn merge_settings(&mut self, folders: &[&Path], home: &Path) -> Result<(), Fault> {
        let mut layers = layers_of("settings.json", folders)?;
        for kind in KINDS.into_iter().chain(["packages"]) {
            let mut shares = Vec::new();
            for (depth, (folder, fields)) in folders.iter().zip(&mut layers).enumerate().rev() {
                shares.push(Share {
                    base: folder.to_path_buf(),
                    listed: fields
                        .shift_remove(kind)
                        .map(|it| it.into_list(kind))
                        .transpose()?
                        .unwrap_or_default(),
                    found: found_in(folder, kind, depth == 0),
                    beside: (depth == 0 && kind == "skills").then(|| home.join(".agents")),
                });
            }
            let join = if kind == "packages" { resources::join_packages } else { resources::join };
            let joined = join(&shares, home)?;
            self.resources.extend(joined.iter().filter_map(resources::path_of).map(Path::to_owned));
            if let Some(list) = joined.first().map(|first: &Node| first.with(Content::List(joined.clone()))) {
                layers[0].insert(kind.into(), list);
            }
        }
        self.merge("settings.json", layers, merging::settings)
    }

    fn stack_instructions(&mut self, folders: &[&Path]) -> Result<(), Fault> {
        let first_in =
            |folder: &&Path| INSTRUCTIONS.iter().map(|name| folder.join(name)).find(|it| it.is_file());
        for file in folders.iter().filter_map(first_in) {
            let text = read_text(&file)?.unwrap_or_default().replace("\r\n", "\n");
            // The model needs the path to follow a relative link.
            let part = format!("<!-- From {} -->\n{}\n\n", file.display(), text.trim_end());
            self.files.entry("AGENTS.md").or_default().extend(part.bytes());
            self.texts.entry("AGENTS.md").or_default().push(file);
        }
        Ok(())
    }
}

fn layers_of(name: &str, folders: &[&Path]) -> Result<Vec<Fields>, Fault> {
    let read = |file: PathBuf| json::parse(&file, &read_text(&file)?.unwrap_or_default());
    folders.iter().map(|folder| read(folder.join(name))).collect()
}

/// What Pi would find by itself in a folder of its own.
fn found_in(folder: &Path, kind: &str, is_users: bool) -> Vec<PathBuf> {
    let place = folder.join(kind);
    let extension = match kind {
        "prompts" => "md",
        "themes" => "json",
        "packages" => return Vec::new(),
        // The app may install the user's first skill while Pi runs.
        _ => {
            return (place.is_dir() || (is_users && kind == "skills")).then_some(place).into_iter().collect();
        }
    };
    // Pi would search the subfolders of a folder that the settings name.
    let mut walk = ignore::WalkBuilder::new(&place);
    walk.standard_filters(false).hidden(true).max_depth(Some(1)).sort_by_file_name(Ord::cmp);
    for name in IGNORE_FILES {
        walk.add_custom_ignore_filename(name);
    }
    let is_one = |file: &PathBuf| {
        file.extension().is_some_and(|it| it == extension) && !resources::is_pattern(&file.to_string_lossy())
    };
    walk.build().flatten().map(ignore::DirEntry::into_path).filter(is_one).collect()
}
