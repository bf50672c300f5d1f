//! The step behind each line of a file.

use similar::DiffTag;

use super::{Change, Content, Version, diff};
use crate::domain::protocol::review::BlameRun;

/// `changes` are the file's, oldest first. `None` for a file that is not text.
pub fn blame<E>(
    now: &Content,
    changes: &[Change],
    load: impl Fn(Version) -> Result<Content, E>,
) -> Result<Option<Vec<BlameRun>>, E> {
    let Some(lines) = bare_lines(Some(now)) else { return Ok(None) };
    let mut origins: Vec<Option<&Change>> = vec![None; lines.len()];
    // For each line of `later`, the line that it is today, while its origin is still sought.
    let mut today: Vec<Option<usize>> = (0..lines.len()).map(Some).collect();
    let mut later = Some(now.clone());
    for change in changes.iter().rev() {
        if today.iter().all(Option::is_none) {
            break;
        }
        // Lines that came after this change and before the next are on no record.
        for (version, origin) in [(change.after, None), (change.before, Some(change))] {
            // Two turns share a change that either may have made.
            if origin.is_none() && change.is_uncertain && later == change.before.map(&load).transpose()? {
                break;
            }
            let earlier = version.map(&load).transpose()?;
            if earlier == later {
                continue;
            }
            let [old, new] = [&earlier, &later].map(|it| bare_lines(it.as_ref()).unwrap_or_default());
            let mut carried = vec![None; old.len()];
            for op in diff::compare(&old, &new) {
                match op.tag() {
                    DiffTag::Equal => carried[op.old_range()].copy_from_slice(&today[op.new_range()]),
                    _ => today[op.new_range()].iter().flatten().for_each(|&line| origins[line] = origin),
                }
            }
            (today, later) = (carried, earlier);
        }
    }
    let mut runs: Vec<BlameRun> = Vec::new();
    for (line, origin) in lines.iter().zip(origins) {
        let (step, is_uncertain) = (origin.map(|it| it.step), origin.is_some_and(|it| it.is_uncertain));
        let text = String::from_utf8_lossy(line).into_owned();
        match runs.last_mut().filter(|run| (run.step, run.is_uncertain) == (step, is_uncertain)) {
            Some(run) => run.lines.push(text),
            None => runs.push(BlameRun { step, is_uncertain, lines: vec![text] }),
        }
    }
    Ok(Some(runs))
}

/// Without BOM and endings, so that saving a file another way takes no line from its author.
fn bare_lines(content: Option<&Content>) -> Option<Vec<&[u8]>> {
    let mut lines = diff::lines(content)?;
    for line in &mut lines {
        *line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        *line = line.strip_suffix(b"\n").unwrap_or(line);
        *line = line.strip_suffix(b"\r").unwrap_or(line);
    }
    Some(lines)
}
