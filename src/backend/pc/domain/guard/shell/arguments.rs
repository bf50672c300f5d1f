//! A program's options and operands, told apart as `getopt` does. Lists of options are separated by spaces.

use super::words::Word;
use crate::domain::guard::step::among;

/// `--har` is the shortest that is taken for `--hard`.
const SHORTEST_ABBREVIATION: usize = 5;

#[derive(Default)]
pub struct Arguments {
    options: Vec<(String, Option<Word>)>,
    pub operands: Vec<Word>,
}

impl Arguments {
    /// `valued` lists the options that take a value.
    pub fn parse(words: &[Word], valued: &str) -> Self {
        Self::read(words, valued, false)
    }

    /// For a program that starts another: the options end at the first operand.
    pub fn leading(words: &[Word], valued: &str) -> Self {
        Self::read(words, valued, true)
    }

    fn read(words: &[Word], valued: &str, stops: bool) -> Self {
        let (mut all, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let text = word.text.as_str();
            if text == "--" {
                break;
            } else if text.starts_with("--") {
                all.options.push(match text.split_once('=') {
                    Some((name, value)) => (name.into(), Some(word.with_text(value))),
                    None => (text.into(), among(text, valued).then(|| words.next().cloned()).flatten()),
                });
            } else if let Some(letters) = text.strip_prefix('-').filter(|it| !it.is_empty()) {
                for (at, letter) in letters.char_indices() {
                    let (name, rest) = (format!("-{letter}"), &letters[at + letter.len_utf8()..]);
                    if among(&name, valued) {
                        let value =
                            if rest.is_empty() { words.next().cloned() } else { Some(word.with_text(rest)) };
                        all.options.push((name, value));
                        break;
                    }
                    all.options.push((name, None));
                }
            } else {
                all.operands.push(word.clone());
                if stops {
                    break;
                }
            }
        }
        all.operands.extend(words.cloned());
        all
    }

    pub fn has(&self, names: &str) -> bool {
        let abbreviates = |given: &str| {
            given.len() >= SHORTEST_ABBREVIATION && names.split(' ').any(|name| name.starts_with(given))
        };
        self.options.iter().any(|(given, _)| among(given, names) || abbreviates(given))
    }

    pub fn values(&self, names: &str) -> Vec<Word> {
        self.values_where(|name| among(name, names))
    }

    pub fn values_where(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Word> {
        self.options
            .iter()
            .filter(|(name, _)| is_wanted(name))
            .filter_map(|(_, value)| value.clone())
            .collect()
    }

    /// The operands but the first `count`.
    pub fn after(&self, count: usize) -> &[Word] {
        self.operands.get(count..).unwrap_or_default()
    }

    pub fn first(&self) -> &str {
        self.operands.first().map_or("", |word| &word.text)
    }
}
