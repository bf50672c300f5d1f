//! Cutting text to a size without splitting a character.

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
