//! Merges the lines of one text file. How an editor saved it is merged apart from what it says,
//! so that a BOM, CRLF or a missing last newline conflicts with nothing.

use std::ops::Range;

use similar::{DiffTag, DiffableStr, MergeResolution as Region, TextDiff};

use super::{Unsettled, changed_side};
use crate::domain::protocol::merge::{MergeChoice, MergeChunk};

/// Unchanged lines shown on each side of a change.
const CONTEXT_LINES: usize = 3;
/// Beyond this, nobody would read the changes or answer the conflicts one by one.
const MAX_CHUNKS: usize = 1000;
const BOM: char = '\u{feff}';

pub(super) struct TextMerge {
    chunks: Vec<MergeChunk>,
    form: Form,
}

/// How a text was saved.
#[derive(Clone, Copy)]
struct Form {
    bom: bool,
    crlf: bool,
    open_ended: bool,
}

impl TextMerge {
    pub(super) fn three_way(base: &str, ours: &str, theirs: &str) -> Self {
        let ([base, ours, theirs], form) = normalise([base, ours, theirs]);
        let merge = similar::TextMerge::from_lines(&base, &ours, &theirs);
        let [base, ours, theirs] = [&base, &ours, &theirs].map(|text| text.tokenize_lines());
        let chunks = merge.regions().iter().map(|region| {
            let ours = join(&ours, region.ours_range());
            let theirs = || join(&theirs, region.theirs_range());
            match region.resolution() {
                Region::Unchanged | Region::Both => MergeChunk::Same { text: ours },
                Region::Ours => MergeChunk::Kept { text: ours },
                Region::Theirs => MergeChunk::Incoming { before: ours, after: theirs() },
                _ => MergeChunk::Conflict { base: join(&base, region.base_range()), ours, theirs: theirs() },
            }
        });
        Self { chunks: chunks.collect(), form }
    }

    /// With no common ancestor nobody knows who changed what, so every difference is a conflict.
    pub(super) fn two_way(ours: &str, theirs: &str) -> Self {
        let ([_, ours, theirs], form) = normalise([theirs, ours, theirs]);
        let diff = TextDiff::from_lines(&ours, &theirs);
        let [ours, theirs] = [&ours, &theirs].map(|text| text.tokenize_lines());
        let chunks = diff.ops().iter().map(|op| match op.tag() {
            DiffTag::Equal => MergeChunk::Same { text: join(&ours, op.old_range()) },
            _ => MergeChunk::Conflict {
                base: String::new(),
                ours: join(&ours, op.old_range()),
                theirs: join(&theirs, op.new_range()),
            },
        });
        Self { chunks: chunks.collect(), form }
    }

    /// Whether it has conflicts, and too many chunks to show them.
    pub(super) fn is_overwhelming(&self) -> bool {
        self.chunks.len() > MAX_CHUNKS
            && self.chunks.iter().any(|it| matches!(it, MergeChunk::Conflict { .. }))
    }

    /// The chunks, with long unchanged runs cut down to their ends. None if there are too many.
    pub(super) fn view(&self) -> Vec<MergeChunk> {
        let mut shown = Vec::new();
        if self.chunks.len() > MAX_CHUNKS {
            return shown;
        }
        for (index, chunk) in self.chunks.iter().enumerate() {
            let MergeChunk::Same { text } = chunk else {
                shown.push(chunk.clone());
                continue;
            };
            let lines = text.tokenize_lines();
            let head = if index == 0 { 0 } else { CONTEXT_LINES };
            let tail = if index + 1 == self.chunks.len() { 0 } else { CONTEXT_LINES };
            // A gap takes a line itself, so it must stand for at least two.
            if lines.len() < head + tail + 2 {
                shown.push(chunk.clone());
                continue;
            }
            let same = |range: Range<usize>| {
                (!range.is_empty()).then(|| MergeChunk::Same { text: join(&lines, range) })
            };
            shown.extend(same(0..head));
            shown.push(MergeChunk::Gap { lines: lines.len() - head - tail });
            shown.extend(same(lines.len() - tail..lines.len()));
        }
        shown
    }

    pub(super) fn settle(&self, path: &str, choices: &[MergeChoice]) -> Result<String, Unsettled> {
        let mut choices = choices.iter();
        let mut merged = String::new();
        for chunk in &self.chunks {
            match chunk {
                MergeChunk::Same { text } | MergeChunk::Kept { text } => merged += text,
                MergeChunk::Incoming { after, .. } => merged += after,
                MergeChunk::Gap { .. } => {}
                MergeChunk::Conflict { ours, theirs, .. } => match choices.next() {
                    None => return Err(Unsettled::Open(path.to_owned())),
                    Some(MergeChoice::Ours) => merged += ours,
                    Some(MergeChoice::Theirs) => merged += theirs,
                    Some(MergeChoice::Both) => merged.extend([ours.as_str(), theirs]),
                    // A text about git may show markers on purpose.
                    Some(MergeChoice::Text { text })
                        if has_markers(text) && !has_markers(ours) && !has_markers(theirs) =>
                    {
                        return Err(Unsettled::Markers(path.to_owned()));
                    }
                    Some(MergeChoice::Text { text }) => {
                        merged.extend(text.lines().flat_map(|line| [line, "\n"]));
                    }
                },
            }
        }
        match choices.next() {
            Some(_) => Err(Unsettled::Mismatch(path.to_owned())),
            None => Ok(self.form.restore(merged)),
        }
    }
}

impl Form {
    fn restore(self, mut text: String) -> String {
        if self.open_ended && text.ends_with('\n') {
            text.pop();
        }
        if self.crlf {
            text = text.replace('\n', "\r\n");
        }
        if self.bom {
            text.insert(0, BOM);
        }
        text
    }
}

/// Base, ours and theirs in one form, and the form that the result should take.
fn normalise(texts: [&str; 3]) -> ([String; 3], Form) {
    let endings = texts.map(|text| (text.matches("\r\n").count(), text.matches('\n').count()));
    // Converting a file with mixed endings could not be undone, so then all are compared as they are.
    let convert = endings.iter().all(|(crlf, all)| *crlf == 0 || crlf == all);
    let [base, ours, theirs] = endings.map(|(crlf, all)| (all > 0).then_some(convert && crlf > 0));
    // A base with no line ending has no say, and then ours prevails.
    let base = base.or(theirs).or(ours).unwrap_or(false);
    let crlf = changed_side(base, ours.unwrap_or(base), theirs.unwrap_or(base));

    let merged = |has: fn(&str) -> bool| changed_side(has(texts[0]), has(texts[1]), has(texts[2]));
    let bom = merged(|text| text.starts_with(BOM));
    let open_ended = merged(|text| is_open_ended(without_bom(text)));
    let plain = texts.map(|text| {
        let text = without_bom(text);
        let lines = if convert { text.replace("\r\n", "\n") } else { text.to_owned() };
        if is_open_ended(&lines) { lines + "\n" } else { lines }
    });
    (plain, Form { bom, crlf, open_ended })
}

fn without_bom(text: &str) -> &str {
    text.strip_prefix(BOM).unwrap_or(text)
}

fn is_open_ended(text: &str) -> bool {
    !text.is_empty() && !text.ends_with('\n')
}

/// A row of `=` alone is a Markdown heading's underline, so it does not count.
fn has_markers(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>"))
}

fn join(lines: &[&str], range: Range<usize>) -> String {
    lines[range].concat()
}
