//! Starting Pi in a sandbox, for which the parked launcher cannot stand in.

use std::{
    path::{Path, PathBuf},
    process::Stdio,
    sync::{Arc, atomic::Ordering},
};

use serde_json::Value;

use super::{EXTENSION, Launcher, PARKING_DELAY, answers, start_failure};
use crate::{
    domain::{error::Result, profile::Applied},
    infrastructure::{
        pi::{accounts::Loan, process::PiProcess, trust},
        private_files,
        profiles::PiPlan,
        sandbox::{
            Access, Sandbox, Sandboxes,
            pi_folder::{INSIDE, PiFolder},
        },
    },
};

pub struct Inside<'a> {
    pub sandbox: &'a Sandbox,
    pub plan: &'a PiPlan,
    /// With the provider's id.
    pub loan: Option<(&'a str, &'a Loan)>,
}

impl Launcher {
    pub async fn launch_inside(
        self: &Arc<Self>,
        inside: Inside<'_>,
        arguments: Vec<String>,
    ) -> Result<(PiProcess, PiFolder)> {
        let (mut sandbox, folder) =
            inside.sandbox.for_pi(&self.settings, inside.plan).map_err(start_failure)?;
        if let Some((provider, loan)) = inside.loan {
            folder.lend(provider, loan).map_err(start_failure)?;
            sandbox.lend_variables(loan);
        }
        self.script("extension", EXTENSION).and_then(|file| sandbox.show(&file)).map_err(start_failure)?;
        if let Some(folder) = self.compiled_code() {
            sandbox.show_as("NODE_COMPILE_CACHE", &folder).map_err(start_failure)?;
        }
        // The trust file is not inside.
        let is_trusted = trust::is_trusted(&self.settings.pi.agent_dir, &sandbox.workspace);
        let trust = vec![if is_trusted { "--approve" } else { "--no-approve" }.into()];
        let ours = self.our_arguments(Some(Path::new(INSIDE))).map_err(start_failure)?;
        let argv = [self.settings.pi.command.clone(), ours, trust, arguments].concat();
        let mut command = sandbox.command(&self.lifeline, argv, &sandbox.workspace);
        let process = PiProcess::spawn_in(Some(sandbox), &mut command, &self.tasks).map_err(start_failure)?;
        Ok((process, folder))
    }

    /// As `ask_in`, for what depends on the project's own resources and needs no credential. Those may
    /// load any file of the workspace, so where a sandbox could write, this Pi runs in one.
    pub async fn ask_in_project(
        self: &Arc<Self>,
        profile: &Applied,
        workspace: &Path,
        commands: &[&str],
    ) -> Result<Vec<Value>> {
        let sandboxes = Sandboxes::new(&self.settings);
        if !sandboxes.has_touched(workspace)? {
            return self.ask_in(profile, workspace, commands).await;
        }
        let mut plan = PiPlan::of(&self.settings, profile)?;
        plan.files.remove("mcp.json");
        let access = Access::of_pi(&self.settings, workspace, profile, &plan);
        let sandbox = sandboxes.open_read_only(access, &self.path().await).await?;
        let inside = Inside { sandbox: &sandbox, plan: &plan, loan: None };
        answers(&mut self.launch_inside(inside, vec!["--no-session".into()]).await?.0, commands).await
    }

    /// Node's compile cache for Pi, which saves a quarter of its start. The usual one also holds the code
    /// of other projects, and one that a sandbox wrote could not be shared. So a launcher fills this.
    fn compiled_code(self: &Arc<Self>) -> Option<PathBuf> {
        let (bundle, folder) = (self.bundle()?, self.settings.cache_dir.join("pi/compiled"));
        private_files::create_dir(&folder).ok()?;
        if !self.has_compiled.swap(true, Ordering::Relaxed) {
            let (launcher, folder) = (self.clone(), folder.clone());
            self.tasks.spawn(self.closing.clone().run_until_cancelled_owned(async move {
                tokio::time::sleep(PARKING_DELAY * 2).await;
                let mut command = launcher.launcher_command(&bundle, &[]).await?;
                // With no line to wait for, it ends once it has loaded Pi.
                command.env("NODE_COMPILE_CACHE", folder).stdin(Stdio::null()).output().await
            }));
        }
        Some(folder)
    }

    /// Where a bare Pi may do an errand for `folder`. No sandbox can write in the user's home itself.
    pub(super) fn errand_folder(&self, folder: &Path) -> Result<PathBuf> {
        let is_touched = Sandboxes::new(&self.settings).has_touched(folder)?;
        Ok(if is_touched { self.settings.user_home.clone() } else { folder.into() })
    }
}
