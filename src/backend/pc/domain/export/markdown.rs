//! `transcript.md` and `verification.md`. A viewer finds no HTML and no image of the chat's making in them.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{
    EVIDENCE, NO_CLAIMS, Run, RunCapture, WHOSE_WORDS,
    rows::{remark, time, trouble},
};
use crate::domain::{
    chat::text,
    protocol::transcript::{Row, RowKind},
};

pub fn transcript_heading(task: &str) -> String {
    format!("# {}\n", inline(task))
}

/// `attachments` are the paths of the row's images.
pub fn row(row: &Row, attachments: &[String]) -> String {
    let mut blocks = match &row.kind {
        RowKind::Prompt { steer, .. } => {
            vec![
                format!("## {}, {}", if *steer { "Steer" } else { "Prompt" }, time(row.at)),
                fenced(&row.text, ""),
            ]
        }
        RowKind::Text => vec!["**Pi**".into(), quoted(&row.text)],
        RowKind::Thinking => vec!["**Thinking**".into(), fenced(&row.text, "")],
        RowKind::Notice { title, .. } => vec![format!("**{}**", inline(title)), fenced(&row.text, "")],
        RowKind::Step { outcome, .. } => {
            remark(*outcome).map(|it| vec![format!("*{it}*"), fenced(&row.text, "")]).unwrap_or_default()
        }
        RowKind::Tool(tool) => vec![
            format!(
                "**Tool: {}**{}",
                inline(&tool.name),
                trouble(tool).map(|it| format!(" ({it})")).unwrap_or_default()
            ),
            tool.arguments.as_ref().map_or_else(|| fenced(&tool.subject, ""), |it| fenced(&it.text, "json")),
            tool.diff.as_ref().map(|diff| fenced(&diff.text, "diff")).unwrap_or_default(),
            fenced(&row.text, ""),
        ],
    };
    blocks.extend(attachments.iter().map(|path| format!("![Image]({path})")));
    blocks.iter().filter(|block| !block.is_empty()).flat_map(|block| ["\n", block, "\n"]).collect()
}

pub fn verification(run: &Run) -> String {
    let mut lines = vec![format!("# Verification: {}\n", inline(&run.task))];
    lines.extend(run.facts().iter().map(|(name, value)| format!("- {name}: {}", inline(value))));
    lines.push("\n## Claims\n".into());
    if run.claims.is_empty() {
        lines.push(NO_CLAIMS.into());
    } else {
        lines.push(format!("{}. {WHOSE_WORDS}\n", run.summary.in_words()));
        lines.push("| Step | Expected | Observed | Result | Evidence |\n|---|---|---|---|---|".into());
    }
    for entry in &run.claims {
        let claim = &entry.checked.claim;
        let notes: String = entry.notes().map(|note| format!(" {}", inline(note))).collect();
        let files: Vec<_> = claim.captures.iter().filter_map(|it| run.capture(*it)).flat_map(links).collect();
        let [step, expected, observed] = [&claim.step, &claim.expected, &claim.observed].map(|it| inline(it));
        lines.push(format!(
            "| {step} | {expected} | {observed} | **{}**{notes} | {} |",
            entry.standing,
            files.join(", ")
        ));
    }
    if !run.captures.is_empty() {
        lines.push("\n## Captures\n\n| Capture | Target | Outcome | Files |\n|---|---|---|---|".into());
    }
    for entry in &run.captures {
        let capture = &entry.checked.capture;
        let notes: String = entry.notes().map(|note| format!(". {}", note.trim_end_matches('.'))).collect();
        let (target, outcome) = (inline(&text::preview(&capture.target)), inline(&entry.checked.outcome));
        lines.push(format!(
            "| {} | {target} | {outcome}{notes} | {} |",
            capture.number,
            links(entry).join(", ")
        ));
    }
    if !run.changes.notes.is_empty() {
        lines.push("\n## Not in the diff\n".into());
        lines.extend(run.changes.notes.iter().map(|note| format!("- {}", inline(note))));
    }
    lines.join("\n") + "\n"
}

fn links(capture: &RunCapture) -> Vec<String> {
    capture.files().iter().map(|file| format!("[{0}]({EVIDENCE}/{0})", file.path)).collect()
}

/// On one line, where it may stand in a table.
fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for word in text::plain(text).split_whitespace() {
        for it in word.chars() {
            escaped.extend(r"\`*_[]<>|&~#$".contains(it).then_some('\\').into_iter().chain([it]));
        }
        escaped.push(' ');
    }
    escaped.trim_end().into()
}

/// In a fence longer than any within. Empty for no text.
fn fenced(text: &str, language: &str) -> String {
    let text = text.trim_end_matches('\n');
    let runs = memchr::memchr_iter(b'`', text.as_bytes()).scan((0, 0), |(next, length), at| {
        (*next, *length) = (at + 1, if at == *next { *length + 1 } else { 1 });
        Some(*length)
    });
    let longest = runs.max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    if text.is_empty() { String::new() } else { format!("{fence}{language}\n{text}\n{fence}") }
}

/// As a quotation, so that it cannot pose as a prompt or a tool. With HTML or an image, as its source.
fn quoted(markdown: &str) -> String {
    let quoted: Vec<_> = markdown.trim_end().lines().map(|line| format!("> {line}")).collect();
    let quoted = quoted.join("\n");
    // Its definitions would hold for the other answers too, and could turn their text into images.
    let is_active = |options| {
        let mut parser = Parser::new_ext(&quoted, options);
        parser.reference_definitions().iter().next().is_some()
            || parser.any(|it| {
                matches!(it, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }))
            })
    };
    // Viewers differ on tables, in which a `|` ends a code span.
    let may_be_active = markdown.contains(['<', '[']);
    match may_be_active && [Options::empty(), Options::ENABLE_TABLES].into_iter().any(is_active) {
        true => fenced(markdown, "markdown"),
        false => quoted,
    }
}
