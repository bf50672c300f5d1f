//! Making text fit to show: cut without splitting a character, and without what a terminal would obey.

use std::borrow::Cow;

/// Titles, outline entries and inbox details are cut to this many bytes.
const PREVIEW_BYTES: usize = 200;

pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

pub fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// The start of a text, on one line.
pub fn preview(text: &str) -> String {
    let mut line = String::new();
    for word in text.split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(head(word, PREVIEW_BYTES + 4));
        if line.len() > PREVIEW_BYTES {
            return format!("{}…", head(&line, PREVIEW_BYTES).trim_end());
        }
    }
    line
}

/// Without colours, or anything else that a terminal would obey.
pub fn plain(text: &str) -> Cow<'_, str> {
    let is_control = |byte: u8| byte.is_ascii_control() && !matches!(byte, b'\n' | b'\t');
    if !text.bytes().any(is_control) {
        return text.into();
    }
    // By the line, so that a sequence that never ends hides no more than that.
    let strip = |line: &str| {
        anstream::adapter::strip_str(line.trim_end_matches('\r')).to_string().replace('\r', "\n")
    };
    text.split('\n').map(strip).collect::<Vec<_>>().join("\n").into()
}
