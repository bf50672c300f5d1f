//! `export CHAT`, which needs a daemon, and `export --verify DIR`, which needs none.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::Args;
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::sync::mpsc;
use tokio_util::io::{StreamReader, SyncIoBridge};

use super::{
    Options,
    computer::{Computer, Target},
    output::{self, inert},
    unexpected,
};
use crate::{
    domain::{
        export::{RUN, RUNS, verify::Kind},
        protocol::{
            Reply,
            evidence::{EvidenceReply, EvidenceRequest, ExportForm},
        },
    },
    infrastructure::export::{
        folder::Draft,
        verify::{Verdict, exports_in, verify},
    },
    operational::blocking::blocking,
};

const PARTS_AHEAD: usize = 16;
const CAVEAT: &str = "This shows that the files match the export's own lists, which anyone who edits the files can \
    rewrite too. To rule that out, compare the fingerprint with the one that the export printed.";

#[derive(Args)]
pub struct Arguments {
    /// The chat's id, the start of it, or its address in the app
    #[arg(required_unless_present = "verify")]
    chat: Option<String>,
    /// Make the export's folder in here, not in `artifacts/runs`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Recheck the hashes of this export, or of each export in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["chat", "out", "host"])]
    verify: Option<PathBuf>,
    #[command(flatten)]
    target: Target,
}

pub async fn run(options: &Options, Arguments { chat, out, verify, target }: Arguments) -> Result<()> {
    if let Some(folder) = verify {
        return verify_all(options, &folder);
    }
    let parent = std::path::absolute(out.unwrap_or(RUNS.into())).context("`--out` names no folder")?;
    let (computer, chat_id) = Computer::with_chat(&target, &chat.unwrap_or_default()).await?;
    let outcome = export(options, &computer, chat_id, &parent).await;
    computer.close().await;
    outcome
}

async fn export(options: &Options, computer: &Computer, chat_id: String, parent: &Path) -> Result<()> {
    let form = if computer.name().is_none() { ExportForm::PlainArchive } else { ExportForm::Archive };
    let reply = computer.ask(EvidenceRequest::Prepare { chat_id: chat_id.clone(), form }).await?;
    let Reply::Evidence(EvidenceReply::Prepared { export_id, export, .. }) = reply else {
        return Err(unexpected());
    };
    let path = fetch(computer, &export_id, &export.name, parent).await?;
    if options.json {
        let (path, fingerprint) = (path.to_string_lossy(), export.fingerprint);
        output::json(
            &json!({ "chat_id": chat_id, "path": path, "fingerprint": fingerprint, "claims": export.claims }),
        );
    } else {
        output::print(path.display());
        output::remark(format_args!(
            "{}. Fingerprint: {}",
            export.claims.in_words(),
            inert(&export.fingerprint)
        ));
    }
    Ok(())
}

/// Unpacks the archive while it arrives.
async fn fetch(computer: &Computer, export_id: &str, name: &str, parent: &Path) -> Result<PathBuf> {
    let (parts, mut arriving) = mpsc::channel(PARTS_AHEAD);
    let arriving = stream::poll_fn(move |context| arriving.poll_recv(context)).map(io::Result::Ok);
    let (archive, name, folder) =
        (SyncIoBridge::new(StreamReader::new(arriving)), name.to_owned(), parent.to_owned());
    let from =
        |offset| EvidenceRequest::ReadExport { export_id: export_id.into(), offset: Some(offset) }.into();
    let (downloaded, unpacked) =
        tokio::join!(computer.download(from, parts), blocking(move || Draft::unzip(archive, &name, &folder)));
    downloaded?;
    unpacked.with_context(|| {
        format!("the export cannot be written in `{}`; name another folder with `--out`", parent.display())
    })
}

fn verify_all(options: &Options, folder: &Path) -> Result<()> {
    let shown = folder.display();
    if !folder.is_dir() {
        bail!("`{shown}` is not a folder; name the one that holds `{RUN}`, after unpacking a zip");
    }
    let exports = exports_in(folder)?;
    if exports.is_empty() {
        bail!("`{shown}` is no export and holds none; name the folder that holds `{RUN}`");
    }
    let mut problem_count = 0;
    for export in &exports {
        let verdict = verify(export).with_context(|| format!("`{}` cannot be checked", export.display()))?;
        problem_count += verdict.problems.len();
        report(options, &export.to_string_lossy(), &verdict);
    }
    match problem_count {
        0 if options.json => {}
        0 => output::remark(CAVEAT),
        1 => bail!("1 file is not as it was exported"),
        count => bail!("{count} files are not as they were exported"),
    }
    Ok(())
}

fn report(options: &Options, path: &str, Verdict { file_count, fingerprint, problems }: &Verdict) {
    if options.json {
        let intact = problems.is_empty();
        return output::json(
            &json!({ "path": path, "intact": intact, "file_count": file_count, "fingerprint": fingerprint, "problems": problems }),
        );
    }
    if let Some(fingerprint) = fingerprint.as_ref().filter(|_| problems.is_empty()) {
        return output::print(format_args!(
            "{}: all {file_count} files match. Fingerprint: {fingerprint}",
            inert(path)
        ));
    }
    output::print(format_args!("{}: FAILED", inert(path)));
    for problem in problems {
        let kind = match problem.problem {
            Kind::Changed => "changed",
            Kind::Missing => "missing",
            Kind::Added => "added",
        };
        output::print(format_args!("  {kind:8} {}", inert(&problem.path)));
    }
}
