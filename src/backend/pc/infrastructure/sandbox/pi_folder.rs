//! The private folder of a sandboxed Pi. It is writable inside, so nothing is ever read back from it.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde_json::{Map, Value, json};

use super::{Sandbox, layout::Layout};
use crate::{
    domain::settings::Settings,
    infrastructure::{
        disk,
        pi::{
            accounts::Loan,
            names::{DOWNLOADS, INSTRUCTIONS},
        },
        profiles::PiPlan,
    },
};

/// Always the same, as paths in it reach the system prompt, which providers cache.
pub const INSIDE: &str = "/run/regy/pi";
const COPIED_FILES: [&str; 1] = ["models-store.json"];
const LINKS_DEPTH: usize = 3;

#[derive(Debug, Clone)]
pub struct PiFolder(PathBuf);

/// All that a Pi outside would load too: its extensions, skills, prompts and packages, and where links
/// among them lead.
pub(super) fn resources(settings: &Settings, plan: &PiPlan) -> Vec<PathBuf> {
    let Settings { pi, skills, user_home, .. } = settings;
    let flags = ["-e", "--extension", "--skill", "--prompt-template", "--theme"];
    let named = pi.command.windows(2).filter(|pair| flags.contains(&pair[0].as_str()));
    let mut all = plan.resources.clone();
    all.extend([skills.global_dir.clone(), user_home.join(".agents/skills")]);
    all.extend(named.map(|pair| PathBuf::from(&pair[1])).filter(|path| path.is_absolute()));
    let links: Vec<_> = all.iter().flat_map(|resource| links_in(resource)).collect();
    all.extend(links.into_iter().chain(DOWNLOADS.map(|name| pi.agent_dir.join(name))));
    all
}

fn links_in(folder: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(folder).min_depth(1).max_depth(LINKS_DEPTH).into_iter();
    let entries =
        walk.filter_entry(|it| it.file_name() != ".git" && it.file_name() != "node_modules").flatten();
    entries.filter(walkdir::DirEntry::path_is_symlink).map(walkdir::DirEntry::into_path).collect()
}

impl Sandbox {
    /// This sandbox as a Pi needs it, with a new folder that holds no credential yet.
    pub fn for_pi(&self, settings: &Settings, plan: &PiPlan) -> io::Result<(Self, PiFolder)> {
        let (mut sandbox, own) = (self.clone(), &settings.pi.agent_dir);
        let folder = tempfile::tempdir_in(self.scratch.path())?.keep();
        plan.for_sandbox(settings).write(&folder)?;
        for name in DOWNLOADS.iter().filter(|name| own.join(name).exists()) {
            fs_err::os::unix::fs::symlink(own.join(name), folder.join(name))?;
        }
        for name in COPIED_FILES.iter().filter(|name| own.join(name).is_file()) {
            fs_err::copy(own.join(name), folder.join(name))?;
        }
        show_above(&mut sandbox.layout, &self.workspace);
        sandbox.layout.substitute(Path::new(INSIDE), &folder);
        sandbox.variables.insert("PI_CODING_AGENT_DIR".into(), INSIDE.into());
        let folder = PiFolder(folder);
        // The plan's `models.json` has every provider's key.
        folder.lend("", &Loan::default())?;
        Ok((sandbox, folder))
    }

    /// Shows a file of ours.
    pub fn show(&mut self, file: &Path) -> io::Result<()> {
        self.layout.show(file)
    }

    /// Also names it in a variable.
    pub fn show_as(&mut self, variable: &str, folder: &Path) -> io::Result<()> {
        self.variables.insert(variable.into(), folder.into());
        self.show(folder)
    }

    pub fn lend_variables(&mut self, loan: &Loan) {
        self.variables.extend(loan.variables.iter().map(|(name, value)| (name.into(), value.into())));
    }
}

/// What Pi looks for in each folder above the workspace.
fn show_above(layout: &mut Layout, workspace: &Path) {
    for folder in workspace.ancestors().skip(1) {
        INSTRUCTIONS
            .iter()
            .chain(&[".agents/skills"])
            .for_each(|name| layout.show_if_safe(&folder.join(name)));
    }
}

impl PiFolder {
    /// A running Pi uses the new credential from its next request.
    pub fn lend(&self, provider: &str, loan: &Loan) -> io::Result<()> {
        let entry = |value: &Option<Value>| -> Map<_, _> {
            value.iter().map(|value| (provider.to_owned(), value.clone())).collect()
        };
        self.replace("models.json", &json!({ "providers": entry(&loan.config) }))?;
        self.replace("auth.json", &entry(&loan.credential).into())
    }

    /// By renaming, which follows no link that was put in its place.
    fn replace(&self, name: &str, content: &Value) -> io::Result<()> {
        disk::replace_unsynced(&self.0.join(name), |draft| draft.write_all(content.to_string().as_bytes()))
    }
}
