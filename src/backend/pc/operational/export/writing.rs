//! Writes an export's files, in one pass over the conversation. All of it blocks.

use std::{
    borrow::Cow,
    io::{self, BufWriter, Seek, Write},
    sync::{Arc, mpsc},
    thread,
};

use jiff::Timestamp;

use crate::{
    domain::{
        chat::text::plain,
        evidence::{
            CAST, Record, SCREEN, Stored, dated_name,
            mask::Mask,
            tools::{self, CAPTURE, CLAIM},
        },
        export::{
            self, ATTACHMENTS, Changes, DIFF, EVIDENCE, PAGE, RUN, Run, RunCapture, RunClaim, SUMS,
            TRANSCRIPT, VERIFICATION, markdown, page, rows::whole_rows, verify,
        },
        history::UNTITLED,
        protocol::{
            chat::Activity,
            evidence::{CheckedCapture, CheckedClaim, Claim, Ending, ExportSummary, HashedFile},
            transcript::{Row, RowKind, ToolRow, ToolStatus},
        },
        settings::Settings,
    },
    infrastructure::{clock, evidence::secrets, export::folder::Draft},
    operational::{chat::WholeChat, evidence::Evidence},
};

/// What the page holds of the captures' files in all, and of one cast.
const PAGE_EVIDENCE_BYTES: usize = 64 << 20;
const PAGE_CAST_BYTES: usize = 1 << 20;
const GROUPS_AHEAD: usize = 64;

pub(super) struct Material {
    pub chat_id: String,
    pub chat: WholeChat,
    pub changes: Changes,
    pub evidence: Arc<Evidence>,
    pub settings: Arc<Settings>,
}

struct Writing<'a> {
    draft: &'a mut Draft,
    mask: &'a Mask,
    run: Run,
    /// Each with whether the chat's branch holds its call.
    records: Vec<(Stored, bool)>,
}

impl Material {
    pub fn write_to(self, draft: &mut Draft) -> io::Result<ExportSummary> {
        let Self { chat_id, chat, mut changes, evidence, settings } = self;
        let mask = Mask::new(&secrets::known(&settings)).map_err(io::Error::other)?;
        let paths_and_patches = changes.files.iter_mut().flat_map(|it| [&mut it.path, &mut it.patch]);
        paths_and_patches.chain(&mut changes.notes).for_each(|text| mask.in_place(text));
        let clean = |text: &str| mask.text(&plain(text)).into_owned();
        let run = Run {
            version: export::VERSION,
            generator: concat!("regy-pc-agent ", env!("CARGO_PKG_VERSION")).into(),
            exported_at: clock::whole_seconds(),
            chat_id: clean(&chat_id),
            task: clean(chat.totals.title().unwrap_or(UNTITLED)),
            workspace: clean(&chat.state.workspace),
            branch: chat.state.branch.as_deref().map(clean),
            was_running: chat.state.activity != Activity::Idle,
            cost: chat.totals.cost,
            changes,
            ..Run::default()
        };
        let records = evidence.store.records(&chat_id)?.into_iter().map(|it| (it, false)).collect();
        let mut writing = Writing { draft, mask: &mask, run, records };

        // The page starts with what is known last, so its long parts wait in files.
        let spool = || tempfile::tempfile_in(writing.draft.path()).map(BufWriter::new);
        let (mut rows, mut captures) = (spool()?, spool()?);
        writing.transcript(&chat, &mut rows)?;
        writing.evidence(&evidence, &chat_id, &mut captures)?;
        let Writing { draft, mut run, .. } = writing;

        let mut page = draft.create(PAGE)?;
        for (markup, spooled) in [(page::start(&run), captures), (page::middle(&run.changes), rows)] {
            page.write_all(markup.0.as_bytes())?;
            let mut spooled = spooled.into_inner()?;
            spooled.rewind()?;
            io::copy(&mut io::BufReader::with_capacity(1 << 18, spooled), &mut page)?;
        }
        page.write_all(page::END.as_bytes())?;
        draft.close(page)?;
        let mut diff = draft.create(DIFF)?;
        run.changes.files.iter().try_for_each(|file| diff.write_all(file.patch.as_bytes()))?;
        draft.close(diff)?;
        draft.add(VERIFICATION, markdown::verification(&run).as_bytes())?;

        run.files = draft.files.clone();
        run.files.sort_by(|a, b| a.path.cmp(&b.path));
        let json = serde_json::to_string_pretty(&run)? + "\n";
        let hashed = HashedFile::of(RUN.into(), json.as_bytes());
        draft.add(RUN, json.as_bytes())?;
        draft.add(SUMS, verify::sums(&run.files, &hashed).as_bytes())?;
        let name = dated_name(run.exported_at, &run.task, "chat");
        Ok(ExportSummary { name, fingerprint: hashed.sha256, claims: run.summary })
    }
}

impl Writing<'_> {
    fn transcript(&mut self, chat: &WholeChat, page: &mut impl Write) -> io::Result<()> {
        let mut transcript = self.draft.create(TRANSCRIPT)?;
        transcript.write_all(markdown::transcript_heading(&self.run.task).as_bytes())?;
        let mut image_count = 0;
        let mask = self.mask;
        thread::scope(|scope| {
            // Reading and masking take about as long as writing and hashing, so they go side by side.
            let (sender, groups) = mpsc::sync_channel(GROUPS_AHEAD);
            let reading = scope.spawn(move || {
                chat.each_group(|it| {
                    sender.send(whole_rows(it, mask)).map_err(|_| io::ErrorKind::BrokenPipe.into())
                })
            });
            for whole in groups.into_iter().flatten() {
                let mut attachments = Vec::new();
                for image in &whole.images {
                    image_count += 1;
                    let path = format!("{ATTACHMENTS}/image-{image_count}.{}", image.extension);
                    self.draft.add(&path, &image.bytes)?;
                    attachments.push(path);
                }
                let captures = self.note(&whole.row);
                transcript.write_all(markdown::row(&whole.row, &attachments).as_bytes())?;
                page.write_all(page::row(&whole, &captures).0.as_bytes())?;
            }
            reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        self.draft.close(transcript)
    }

    /// Takes from a row what `run.json` tells. Gives the numbers of the captures that it made.
    fn note(&mut self, row: &Row) -> Vec<u32> {
        let at = Timestamp::from_millisecond(row.at.cast_signed()).ok().filter(|_| row.at > 0);
        (self.run.started_at, self.run.ended_at) = (self.run.started_at.or(at), self.run.ended_at.max(at));
        match &row.kind {
            RowKind::Step { model, .. } if !model.is_empty() => drop(self.run.models.insert(model.clone())),
            RowKind::Tool(tool) => return self.match_records(tool, row.at),
            _ => {}
        }
        Vec::new()
    }

    fn match_records(&mut self, tool: &ToolRow, at: u64) -> Vec<u32> {
        // A script may have made any number.
        let most = if [CAPTURE, CLAIM].contains(&tool.name.as_str()) { 1 } else { usize::MAX };
        let own = self.records.iter_mut().filter(|(it, is_taken)| !is_taken && it.follows(&tool.call_id, at));
        let mut numbers = Vec::new();
        for (stored, is_on_branch) in own.take(most) {
            *is_on_branch = true;
            numbers.push(stored.capture().map(|capture| capture.number));
        }
        // A claim that has left the ledger must not leave the table.
        if numbers.is_empty() && tool.name == CLAIM && tool.status == ToolStatus::Succeeded {
            let arguments = tool.arguments.as_ref().and_then(|it| serde_json::from_str(&it.text).ok());
            if let Ok(claim) = tools::claim(&arguments.unwrap_or_default()) {
                let record = Record::Claim(Claim { call_id: tool.call_id.clone(), at, ..claim });
                self.records.push((Stored { record, is_sealed: false }, true));
            }
        }
        numbers.into_iter().flatten().collect()
    }

    fn evidence(&mut self, evidence: &Evidence, chat_id: &str, page: &mut impl Write) -> io::Result<()> {
        let mut room = PAGE_EVIDENCE_BYTES;
        for (Stored { record, is_sealed }, is_on_branch) in std::mem::take(&mut self.records) {
            let mut capture = match record {
                Record::Capture(capture) => capture,
                Record::Claim(claim) => {
                    self.add_claim(claim, is_sealed, is_on_branch);
                    continue;
                }
            };
            // A line that was copied must not count, or be written, twice.
            if self.run.captures.iter().any(|it| it.checked.capture.number == capture.number) {
                continue;
            }
            let contents = evidence.store.contents(chat_id, &capture, is_sealed);
            let (is_intact, mut is_masked, mut shown) = (contents.is_some(), false, Vec::new());
            for (file, mut content) in capture.files.iter().zip(contents.unwrap_or_default()) {
                if let Some(masked) = self.masked(file, &content)? {
                    (content, is_masked) = (masked.into(), true);
                }
                self.draft.add(&format!("{EVIDENCE}/{}", file.path), &content)?;
                let fits =
                    content.len() <= if file.extension() == CAST { room.min(PAGE_CAST_BYTES) } else { room };
                room -= if fits { content.len() } else { 0 };
                shown.push(fits.then_some(content));
            }
            self.mask.in_place(&mut capture.target);
            if let Ending::Loaded { url: text, .. } | Ending::Failed { reason: text } = &mut capture.ending {
                self.mask.in_place(text);
            }
            let entry =
                RunCapture { checked: CheckedCapture::new(capture, is_intact), is_masked, is_on_branch };
            page.write_all(page::capture(&entry, &shown).0.as_bytes())?;
            self.run.captures.push(entry);
        }
        Ok(())
    }

    /// `None` for a file with no key in it.
    fn masked(&self, file: &HashedFile, content: &[u8]) -> io::Result<Option<String>> {
        let masked = match (file.extension(), str::from_utf8(content)) {
            (CAST, Ok(cast)) => self.mask.cast(cast)?,
            (SCREEN, Ok(screen)) => self.mask.text(screen),
            _ => return Ok(None),
        };
        Ok(if let Cow::Owned(masked) = masked { Some(masked) } else { None })
    }

    fn add_claim(&mut self, mut claim: Claim, is_sealed: bool, is_on_branch: bool) {
        [&mut claim.step, &mut claim.expected, &mut claim.observed]
            .into_iter()
            .for_each(|it| self.mask.in_place(it));
        let checked = CheckedClaim::new(claim, is_sealed, |number| {
            self.run.captures.iter().map(|it| &it.checked).find(|it| it.capture.number == number).cloned()
        });
        if is_on_branch {
            self.run.summary.add(&checked);
        }
        self.run.claims.push(RunClaim { standing: checked.standing(), checked, is_on_branch });
    }
}
