//! The stretch of a message that shows why it was found.

use std::{collections::VecDeque, ops::Range};

use super::{query::Query, words};
use crate::domain::protocol::history::SnippetPart;

/// Little comes before the match, so that it stays in sight on a phone.
const BYTES_BEFORE: usize = 48;
const BYTES_AFTER: usize = 200;
/// The best stretch is chosen among the first matches, so a long message costs no more than a short one.
const MATCHES_WEIGHED: usize = 64;

struct Match {
    span: Range<usize>,
    term: usize,
}

/// `None` when nothing in the text matches.
pub fn snippet(text: &str, query: &Query) -> Option<Vec<SnippetPart>> {
    let text = words::composed(text);
    let matches = find(&text, query);
    let terms_near = |first: &Match| {
        let reach = first.span.start..first.span.end + BYTES_AFTER;
        let is_near = |term| matches.iter().any(|it| it.term == term && reach.contains(&it.span.start));
        (0..query.terms.len()).filter(|&term| is_near(term)).count()
    };
    let anchor = &matches.iter().rev().max_by_key(|it| terms_near(it))?.span;
    let shown = around(&text, anchor);

    let mut parts = Vec::new();
    let mut done = shown.start;
    push(&mut parts, if shown.start > 0 { "…" } else { "" }, false);
    for Match { span, .. } in &matches {
        let (start, end) = (span.start.max(done), span.end.min(shown.end));
        if start < end {
            push(&mut parts, &text[done..start], false);
            push(&mut parts, &text[start..end], true);
            done = end;
        }
    }
    push(&mut parts, &text[done..shown.end], false);
    push(&mut parts, if shown.end < text.len() { "…" } else { "" }, false);
    Some(parts)
}

fn find(text: &str, query: &Query) -> Vec<Match> {
    let longest = query.terms.iter().map(|term| term.words.len()).max().unwrap_or(1);
    let mut recent = VecDeque::<(usize, String)>::new();
    let mut matches = Vec::new();
    for span in words::spans(text) {
        let mut word = String::new();
        words::push_folded(&text[span.clone()], &mut word);
        if word.is_empty() {
            continue;
        }
        recent.truncate(longest - 1);
        recent.push_front((span.start, word));
        for (index, term) in query.terms.iter().enumerate() {
            if term.ends(recent.iter().map(|(_, word)| word.as_str())) {
                matches.push(Match { span: recent[term.words.len() - 1].0..span.end, term: index });
            }
        }
        if matches.len() >= MATCHES_WEIGHED {
            break;
        }
    }
    matches.sort_by_key(|it| it.span.start);
    matches
}

/// Cut between words where there is a space to cut at.
fn around(text: &str, anchor: &Range<usize>) -> Range<usize> {
    let mut start = text.ceil_char_boundary(anchor.start.saturating_sub(BYTES_BEFORE));
    if start > 0 {
        start += text[start..anchor.start].find([' ', '\n']).map_or(0, |space| space + 1);
    }
    // A match can be one endless word.
    let matched_end = text.floor_char_boundary(anchor.end.min(anchor.start + 5 * BYTES_AFTER));
    let mut end = text.floor_char_boundary(matched_end + BYTES_AFTER);
    if end < text.len() {
        end = text[matched_end..end].rfind([' ', '\n']).map_or(end, |space| matched_end + space);
    }
    start..end
}

/// Adds text on one line, joining it to the part before where they are alike.
fn push(parts: &mut Vec<SnippetPart>, text: &str, matched: bool) {
    for character in text.chars().map(|it| if it.is_whitespace() || it.is_control() { ' ' } else { it }) {
        if character == ' ' && parts.last().is_none_or(|last| last.text.ends_with(' ')) {
            continue;
        }
        match parts.last_mut().filter(|last| last.matched == matched) {
            Some(last) => last.text.push(character),
            None => parts.push(SnippetPart { text: character.into(), matched }),
        }
    }
}
