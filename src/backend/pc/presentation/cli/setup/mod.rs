//! `setup`: makes this computer ready. It starts nothing.

mod connectivity;
mod install;
mod wizard;

use std::process::ExitCode;

use anyhow::Result;

use super::{NOT_READY, Options, output, readiness::Report, remember};
use crate::infrastructure::{config::Config, private_files};

pub async fn run(options: &Options) -> Result<ExitCode> {
    let mut config = options.load_config()?;
    if options.is_interactive() {
        return wizard::run(options, config).await;
    }
    let mut report = examine(&config).await;
    if let Some(needs) = report.installable() {
        if options.yes {
            install::run(options, &config, needs).await?;
            report = examine(&config).await;
        } else if !options.json {
            output::remark(format_args!(
                "With `--yes`, this installs {}.",
                install::describe(&config, needs)
            ));
        }
    }
    if let Some(tools) = report.usable_tools() {
        remember(tools, &mut config)?;
    }
    report.show(options)?;
    Ok(if report.start_allowed { ExitCode::SUCCESS } else { NOT_READY.into() })
}

async fn examine(config: &Config) -> Report {
    for folder in [&config.settings.data_dir, &config.settings.cache_dir] {
        // The report names a failure, with its fix.
        private_files::create_dir(folder).ok();
    }
    Report::gather(config).await.with_writes_probed(config)
}
