//! The one definition of a word, shared by the index, queries and snippets.

use std::{borrow::Cow, ops::Range};

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

/// Longer words are told apart by their start only; they are hashes and encoded data.
const WORD_BYTES: usize = 64;

/// Composes accents, so that a text splits the same however it was typed.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { ComposingNormalizerBorrowed::new_nfc().normalize(text) }
}

/// Where the words of a composed text are. In a script without spaces, each character is one.
pub fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut characters = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = characters.find(|&(_, it)| joins(it) || stands_alone(it))?;
        if !stands_alone(first) {
            while characters.next_if(|&(_, it)| joins(it)).is_some() {}
        }
        Some(start..characters.peek().map_or(text.len(), |&(end, _)| end))
    })
}

/// Appends a word without its case, width and accents.
pub fn push_folded(word: &str, to: &mut String) {
    let start = to.len();
    if word.is_ascii() {
        to.push_str(word);
        to[start..].make_ascii_lowercase();
    } else {
        let plain = DecomposingNormalizerBorrowed::new_nfkd().normalize_iter(word.chars());
        // Through upper case, so that ß meets ss and ς meets σ.
        let lower = plain.flat_map(char::to_uppercase).flat_map(char::to_lowercase);
        to.extend(lower.filter(|&it| !is_accent(it) && (!it.is_ascii() || it.is_ascii_alphanumeric())));
    }
    to.truncate(to.floor_char_boundary(start + WORD_BYTES));
}

/// The folded words of a text, each behind a space.
pub fn folded(text: &str) -> String {
    let text = composed(text);
    let mut words = String::with_capacity(text.len() + 1);
    for span in spans(&text) {
        words.push(' ');
        push_folded(&text[span], &mut words);
    }
    words
}

fn joins(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric();
    }
    is_accent(character) || (character.is_alphanumeric() && !stands_alone(character))
}

/// Marks that writers leave out at will: Latin, Greek and Cyrillic accents, Hebrew and Arabic vowels.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5c1}'..='\u{5c2}' | '\u{64b}'..='\u{65f}')
}

/// Korean has spaces, but its particles cling to the word, so it is treated alike.
pub fn stands_alone(character: char) -> bool {
    match character {
        '\0'..'\u{e00}' => false,
        // Thai, Lao, Tibetan, Myanmar and Khmer, with their marks.
        '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17d3}' => true,
        // Symbols and emoji.
        '\u{2600}'..='\u{27bf}' | '\u{1f300}'..='\u{1faff}' => true,
        // Kana, Han and Hangul.
        '\u{2e80}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7a3}'
        | '\u{f900}'..='\u{faff}'
        | '\u{ff66}'..='\u{ffdc}'
        | '\u{20000}'..='\u{3ffff}' => character.is_alphanumeric(),
        _ => false,
    }
}
