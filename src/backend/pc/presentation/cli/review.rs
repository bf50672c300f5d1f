//! `log`, `show`, `blame` and `undo`, for the workspace around the current folder. They need no daemon.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use clap::Subcommand;
use futures_util::StreamExt;
use serde_json::json;

use super::{Options, data_dir, output, steps, unexpected};
use crate::{
    domain::protocol::{
        Reply,
        chat::ChatRequest,
        merge::MergeChunk,
        review::{
            ReviewReply, ReviewRequest as Request, ReviewScope, ReviewStep, StepKind, UndoChoice, UndoFile,
        },
    },
    infrastructure::folders::Folders,
    operational::review::{Limits, Review},
    presentation::{
        client::{Client, ClientError},
        router::{self, Output},
    },
};

/// How far back `undo` looks for the last turn.
const RECENT_STEPS: u32 = 200;

#[derive(Subcommand)]
pub enum Command {
    /// List what changed in this workspace, newest first
    Log {
        /// How many steps to list
        #[arg(short = 'n', long, default_value_t = 20)]
        limit: u32,
    },
    /// Print a step's prompt and diff
    Show {
        /// A number from `log`
        step: u32,
    },
    /// Print the prompt behind each line of a file, or behind one
    Blame {
        #[arg(value_name = "PATH[:LINE]")]
        place: String,
    },
    /// Take back one turn's changes, and keep all others
    Undo(UndoArguments),
}

#[derive(clap::Args)]
pub struct UndoArguments {
    /// A number from `log` [default: the last turn that is not undone]
    step: Option<u32>,
    /// Leave this file as it is
    #[arg(long, value_name = "PATH")]
    keep: Vec<String>,
    /// Also take back what changed while another chat was at work
    #[arg(long)]
    uncertain: bool,
    /// Also move the chat back to before the turn's prompt
    #[arg(long)]
    rewind: bool,
}

struct Workspace<'a> {
    options: &'a Options,
    daemon: Client,
    /// Reads the store in this process when no daemon runs.
    alone: Option<Arc<Review>>,
    path: String,
}

pub async fn run(options: &Options, command: Command) -> Result<()> {
    let workspace = Workspace::find(options).await?;
    let outcome = match command {
        Command::Log { limit } => workspace.log(limit).await,
        Command::Show { step } => workspace.show(step).await,
        Command::Blame { place } => workspace.blame(&place).await,
        Command::Undo(arguments) => workspace.undo(arguments).await,
    };
    if let Some(review) = &workspace.alone {
        review.finish().await;
    }
    outcome
}

impl<'a> Workspace<'a> {
    async fn find(options: &'a Options) -> Result<Self> {
        let locate = Request::Locate { folder: current_folder()?.to_string_lossy().into() };
        let mut workspace =
            Self { options, daemon: Client::local(&data_dir()?), alone: None, path: String::new() };
        let mut located = workspace.ask(locate.clone()).await;
        if located.as_ref().is_err_and(|error| matches!(error.downcast_ref(), Some(ClientError::NotRunning)))
        {
            let settings = options.load_config()?.settings;
            workspace.alone =
                Some(Review::new(&settings, Arc::new(Folders::new(&settings)), Limits::default()));
            located = workspace.ask(locate).await;
        }
        let ReviewReply::Located { workspace: path } = located? else { return Err(unexpected()) };
        Ok(Self { path, ..workspace })
    }

    async fn ask(&self, request: Request) -> Result<ReviewReply> {
        let reply = match &self.alone {
            Some(review) => router::review::route(review, request).await?.next().await,
            None => Some(Output::Message(self.daemon.call(request).await?)),
        };
        let Some(Output::Message(Reply::Review(reply))) = reply else { return Err(unexpected()) };
        Ok(reply)
    }

    async fn steps(&self, limit: u32) -> Result<Vec<ReviewStep>> {
        let reply = self.ask(Request::Log { workspace: self.path.clone(), limit }).await?;
        let ReviewReply::Log { steps, notice } = reply else { return Err(unexpected()) };
        notice.iter().for_each(|notice| output::remark(format_args!("note: {notice}")));
        Ok(steps)
    }

    async fn log(&self, limit: u32) -> Result<()> {
        let all = self.steps(limit).await?;
        if all.is_empty() {
            output::remark("No step is on record.");
        }
        for step in &all {
            output::print(if self.options.json { steps::json(step).to_string() } else { steps::line(step) });
        }
        Ok(())
    }

    async fn show(&self, step: u32) -> Result<()> {
        let (workspace, scope) = (&self.path, ReviewScope::Step { step });
        let reply = self.ask(Request::Changes { workspace: workspace.clone(), scope: scope.clone() }).await?;
        let ReviewReply::Changes(changes) = reply else { return Err(unexpected()) };
        let step = changes.step.ok_or_else(unexpected)?;
        let mut files = Vec::new();
        for file in changes.files {
            let request =
                Request::Diff { workspace: workspace.clone(), scope: scope.clone(), path: file.path.clone() };
            let ReviewReply::Diff { diff } = self.ask(request).await? else { return Err(unexpected()) };
            files.push((file, diff));
        }
        if self.options.json {
            let mut shown = steps::json(&step);
            shown["files"] =
                files.iter().map(|(file, diff)| steps::file_json(file, diff.as_deref())).collect();
            shown["skipped"] = json!(changes.skipped);
            output::print(shown);
            return Ok(());
        }
        output::print(steps::heading(&step));
        files.iter().for_each(|(file, diff)| output::print(steps::patch(file, diff.as_deref())));
        changes.skipped.iter().for_each(|it| output::remark(steps::skipped(it)));
        if changes.unlisted > 0 {
            output::remark(format_args!("{} more files are not listed.", changes.unlisted));
        }
        Ok(())
    }

    async fn blame(&self, place: &str) -> Result<()> {
        let numbered =
            place.rsplit_once(':').and_then(|(path, line)| Some((path, Some(line.parse::<usize>().ok()?))));
        let (path, wanted) = numbered.filter(|_| !Path::new(place).exists()).unwrap_or((place, None));
        let reply =
            self.ask(Request::Blame { workspace: self.path.clone(), path: self.relative(path)? }).await?;
        let ReviewReply::Blame { runs, steps: all } = reply else { return Err(unexpected()) };
        let by_id: HashMap<_, _> = all.iter().map(|step| (step.id, step)).collect();
        let lines: Vec<_> =
            runs.iter().flat_map(|run| run.lines.iter().map(move |text| (run, text))).collect();
        if wanted.is_some_and(|line| !(1..=lines.len()).contains(&line)) {
            bail!("`{}` has {} lines; give one of them", output::inert(path), lines.len());
        }
        for (number, (run, text)) in
            (1..).zip(lines).filter(|(number, _)| wanted.is_none_or(|it| it == *number))
        {
            let step = run.step.and_then(|id| by_id.get(&id).copied());
            output::print(match wanted {
                _ if self.options.json => {
                    let step = step.map(steps::json);
                    json!({ "line": number, "text": text, "uncertain": run.is_uncertain, "step": step })
                        .to_string()
                }
                Some(_) => steps::origin(step, run.is_uncertain, text),
                None => steps::blamed_line(step, run.is_uncertain, number, text),
            });
        }
        Ok(())
    }

    async fn undo(&self, arguments: UndoArguments) -> Result<()> {
        let step = match arguments.step {
            Some(step) => step,
            None => {
                let is_open = |it: &ReviewStep| {
                    it.kind == StepKind::Turn && it.undone_by.is_none() && it.summary.file_count > 0
                };
                let last = self.steps(RECENT_STEPS).await?.into_iter().find(is_open);
                last.context("no turn is left to undo; `regy-pc-agent log` lists the steps")?.id
            }
        };
        let (workspace, scope) = (self.path.clone(), ReviewScope::Step { step });
        let reply = self
            .ask(Request::Preview { workspace: workspace.clone(), scope: scope.clone(), path: None })
            .await?;
        let ReviewReply::Preview(preview) = reply else { return Err(unexpected()) };
        let undone = preview.step.ok_or_else(unexpected)?;
        let rewind = arguments.rewind.then(|| self.rewind_request(&undone)).transpose()?;

        output::remark(steps::line(&undone));
        preview.skipped.iter().for_each(|it| output::remark(steps::skipped(it)));
        let files = self.choose(preview.files, &arguments)?;
        if !self.confirm(files.len())? {
            output::remark("Nothing was changed.");
            return Ok(());
        }
        let paths: Vec<_> = files.iter().map(|it| it.path.clone()).collect();
        let reply = self.ask(Request::Undo { workspace, scope, path: None, files }).await?;
        let ReviewReply::Undone { step: undo } = reply else { return Err(unexpected()) };
        output::print(match self.options.json {
            true => json!({ "undone": step, "step": undo, "files": paths }).to_string(),
            false => format!("Undid step {step}. `regy-pc-agent undo {undo}` brings it back."),
        });
        if let Some(rewind) = rewind {
            let rewound = self.daemon.call(rewind).await.map_err(|error| anyhow::anyhow!("{error}"));
            rewound.context("the files are back, but the chat was not rewound")?;
        }
        Ok(())
    }

    /// Prints what happens to each file.
    fn choose(&self, files: Vec<UndoFile>, arguments: &UndoArguments) -> Result<Vec<UndoChoice>> {
        let kept = arguments.keep.iter().map(|path| self.relative(path)).collect::<Result<Vec<_>>>()?;
        if let Some(stray) = kept.iter().find(|path| !files.iter().any(|it| it.merge.path == **path)) {
            bail!("the undo would not change `{}`; check the path after `--keep`", output::inert(stray));
        }
        let (mut chosen, mut has_conflict) = (Vec::new(), false);
        for UndoFile { merge, is_uncertain, stamp } in files {
            let path = output::inert(&merge.path);
            if kept.contains(&merge.path) {
                output::remark(format_args!("  keep      {path}"));
            } else if is_uncertain && !arguments.uncertain {
                output::remark(format_args!(
                    "  keep      {path} (it may be another chat's; add `--uncertain`)"
                ));
            } else if merge.contested
                || merge.chunks.iter().any(|it| matches!(it, MergeChunk::Conflict { .. }))
            {
                output::remark(format_args!("  conflict  {path}"));
                has_conflict = true;
            } else {
                output::remark(format_args!(
                    "  {:10}{path}",
                    if merge.theirs.is_some() { "restore" } else { "delete" }
                ));
                chosen.push(UndoChoice { path: merge.path, stamp, choices: Vec::new() });
            }
        }
        if has_conflict {
            bail!(
                "later edits conflict with this undo, so nothing was changed; settle them in the app, or add `--keep PATH`"
            );
        }
        if chosen.is_empty() {
            bail!("nothing of that step is left to take back");
        }
        Ok(chosen)
    }

    fn confirm(&self, count: usize) -> Result<bool> {
        if !self.options.yes && !self.options.is_interactive() {
            bail!("an undo needs a confirmation; add `--yes`");
        }
        let question = format!("Change {}?", steps::files(count));
        Ok(self.options.yes || dialoguer::Confirm::new().with_prompt(question).default(false).interact()?)
    }

    fn rewind_request(&self, step: &ReviewStep) -> Result<ChatRequest> {
        if self.alone.is_some() {
            bail!("`--rewind` needs Regy to run; start it with `regy-pc-agent start`");
        }
        let turn = step.chat_id.clone().zip(step.row_id.clone());
        let (chat_id, row_id) =
            turn.context("that step is no turn, so there is nothing to rewind; drop `--rewind`")?;
        Ok(ChatRequest::Rewind { chat_id, row_id })
    }

    /// A path as typed, from the workspace's folder. Its last part may be gone, or a link.
    fn relative(&self, typed: &str) -> Result<String> {
        let whole = current_folder()?.join(typed);
        let real = whole.parent().and_then(|it| it.canonicalize().ok()).zip(whole.file_name());
        let whole = real.map_or(whole.clone(), |(folder, name)| folder.join(name));
        let relative = whole.strip_prefix(&self.path).ok().and_then(Path::to_str);
        relative
            .map(Into::into)
            .with_context(|| format!("`{}` is not in `{}`", output::inert(typed), self.path))
    }
}

fn current_folder() -> Result<PathBuf> {
    std::env::current_dir().context("the current folder is gone")
}
