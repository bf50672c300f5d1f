//! The text of the systemd user unit.

use super::Job;

pub const UNIT: &str = "regy-pc-agent.service";

pub fn render(job: &Job) -> String {
    let command: Vec<_> = job.command.iter().map(|word| quoted(word)).collect();
    let variable = |(name, value)| format!("Environment={}\n", quoted(&format!("{name}={value}")));
    // The colon turns `$` expansion off. `mixed` lets the daemon stop each Pi in order.
    format!(
        "# Written by `regy-pc-agent service install`, which replaces it.
[Unit]
Description=Regy: the Pi coding agent from any browser

[Service]
ExecStart=:{}
{}Restart=on-failure
RestartSec=5
KillMode=mixed
TimeoutStopSec=20

[Install]
WantedBy=default.target
",
        command.join(" "),
        job.environment.iter().map(variable).collect::<String>(),
    )
}

pub fn parse(text: &str) -> Job {
    let words = |value: &str| shlex::split(&value.replace("%%", "%")).unwrap_or_default();
    let mut job = Job::default();
    for (key, value) in text.lines().filter_map(|line| line.split_once('=')) {
        match key.trim() {
            "ExecStart" => job.command = words(value.trim().trim_start_matches(':')),
            "Environment" => job.environment.extend(
                words(value).iter().filter_map(|it| it.split_once('=')).map(|(a, b)| (a.into(), b.into())),
            ),
            _ => {}
        }
    }
    job
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('%', "%%"))
}
