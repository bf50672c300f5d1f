//! What the user typed into the search box. Only quotation marks mean anything in it.

use super::words;
use crate::domain::error::{Code, Error, Result};

const QUERY_BYTES: usize = 1000;
/// A shorter word matches only itself: it begins too many others to be worth completing.
const PREFIX_CHARACTERS: usize = 3;
/// Only this many terms, the last ones, match longer forms. More have been pasted, and are whole.
const PREFIX_TERMS: usize = 8;

/// Every term has to be in one message.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Query {
    pub terms: Vec<Term>,
}

/// Folded words that follow each other, such as the two of `parse_header`. Never empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term {
    pub words: Vec<String>,
    /// The last word may go on.
    pub is_prefix: bool,
}

impl Query {
    pub fn parse(typed: &str) -> Result<Self> {
        if typed.len() > QUERY_BYTES {
            return Err(Error::new(
                Code::LimitExceeded,
                format!("A search can be {QUERY_BYTES} bytes long."),
            )
            .hint("Search for a few of its words."));
        }
        let mut terms = Vec::new();
        // Phones type curly quotes.
        for (index, part) in typed.split(['"', '“', '”', '„']).enumerate() {
            if index % 2 == 1 {
                terms.extend(Term::new(part, false));
            } else {
                terms.extend(part.split_whitespace().filter_map(|text| Term::new(text, true)));
            }
        }
        terms.iter_mut().rev().skip(PREFIX_TERMS).for_each(|term| term.is_prefix = false);
        Ok(Self { terms })
    }
}

impl Term {
    fn new(text: &str, may_go_on: bool) -> Option<Self> {
        let words: Vec<String> = words::folded(text).split_ascii_whitespace().map(str::to_owned).collect();
        let is_long = words.last()?.chars().count() >= PREFIX_CHARACTERS;
        let is_whole = text.chars().next_back().is_some_and(words::stands_alone);
        Some(Self { words, is_prefix: may_go_on && is_long && !is_whole })
    }

    /// Whether the term matches the last of these words, which come newest first.
    pub fn ends<'a>(&self, mut recent: impl Iterator<Item = &'a str>) -> bool {
        self.words.iter().rev().enumerate().all(|(back, word)| {
            recent
                .next()
                .is_some_and(|it| it == word || (back == 0 && self.is_prefix && it.starts_with(word)))
        })
    }
}
