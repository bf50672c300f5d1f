//! Comparing two contents line by line.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use similar::{Algorithm, DiffOp, DiffTag};

use super::Content;

/// A larger file, or diff, is not shown. It holds 50,000 long lines.
pub const MAX_SHOWN_BYTES: usize = 6 << 20;
const CONTEXT_LINES: usize = 3;
/// After this, the diff is still right but no longer the shortest.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct LineDiff<'a> {
    old: Vec<&'a [u8]>,
    new: Vec<&'a [u8]>,
    ops: Vec<DiffOp>,
}

/// With their endings. `None` for what is binary or too large; no file has no lines.
pub fn lines(content: Option<&Content>) -> Option<Vec<&[u8]>> {
    let bytes = content.map_or(&[][..], |content| &content.bytes);
    let is_text = bytes.len() <= MAX_SHOWN_BYTES && memchr::memchr(0, bytes).is_none();
    is_text.then(|| bytes.split_inclusive(|byte| *byte == b'\n').collect())
}

pub fn compare(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(Instant::now() + PATIENCE))
}

impl<'a> LineDiff<'a> {
    pub fn new(before: Option<&'a Content>, after: Option<&'a Content>) -> Option<Self> {
        let (old, new) = (lines(before)?, lines(after)?);
        Some(Self { ops: compare(&old, &new), old, new })
    }

    /// Lines added and lines removed.
    pub fn counts(&self) -> (usize, usize) {
        let changed = self.ops.iter().filter(|op| op.tag() != DiffTag::Equal);
        changed.fold((0, 0), |(added, removed), op| {
            (added + op.new_range().len(), removed + op.old_range().len())
        })
    }

    pub fn hunks(&self) -> String {
        let mut text = String::new();
        for hunk in similar::group_diff_ops(self.ops.clone(), CONTEXT_LINES) {
            let _ = writeln!(text, "{}", similar::udiff::UnifiedHunkHeader::new(&hunk));
            for op in hunk {
                if op.tag() == DiffTag::Equal {
                    push_lines(&mut text, ' ', &self.old[op.old_range()]);
                } else {
                    push_lines(&mut text, '-', &self.old[op.old_range()]);
                    push_lines(&mut text, '+', &self.new[op.new_range()]);
                }
            }
        }
        text
    }
}

fn push_lines(text: &mut String, sign: char, lines: &[&[u8]]) {
    for line in lines {
        text.push(sign);
        text.push_str(&String::from_utf8_lossy(line));
        if !line.ends_with(b"\n") {
            text.push_str("\n\\ No newline at end of file\n");
        }
    }
}
