//! What the guard needs from this computer. All of it blocks.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::domain::{
    guard::{Disk, Names, Places},
    policy::Policy,
    settings::Settings,
};

/// A larger file's change is shown without the lines around it.
const COMPARED_BYTES: u64 = 4 << 20;

pub const DISK: Disk<'static> = Disk { link: &|path| fs::read_link(path).ok(), names: &names };

fn names(folder: &Path) -> Option<Names> {
    let entries = fs::read_dir(folder).ok()?.flatten();
    Some(Box::new(entries.map(|entry| entry.file_name().to_string_lossy().into_owned())))
}

pub fn places(settings: &Settings, policy: &Policy, workspace: &Path) -> Places {
    let temporary = [std::env::temp_dir(), "/tmp".into(), "/var/tmp".into()];
    let resolved = |paths: &[PathBuf]| paths.iter().map(|path| DISK.resolve(path)).collect::<Vec<_>>();
    Places {
        workspace: workspace.into(),
        home: policy.user_home.clone(),
        own: [policy.secrets.clone(), resolved(&settings.approvals.configuration)].concat(),
        tools: DISK.resolve(&settings.data_dir.join("tools")),
        temporary: resolved(&temporary),
    }
}

/// The text of a file that a call would change, unless no request could read it either.
pub fn current_text(path: &Path, policy: &Policy) -> Option<String> {
    let real = DISK.resolve(path);
    policy.judge(&real).ok()?;
    fs::metadata(&real).ok().filter(|file| file.is_file() && file.len() <= COMPARED_BYTES)?;
    fs::read_to_string(real).ok()
}
