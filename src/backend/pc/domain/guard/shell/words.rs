//! What a word stands for, once quotes, variables and substitutions have had their effect.

use brush_parser::{
    ast::{Assignment, AssignmentName, AssignmentValue},
    word::{Parameter, ParameterExpr, SpecialParameter, TildeExpr, WordPiece, WordPieceWithSource},
};

use super::{Flow, Walk, syntax};
use crate::domain::guard::step::{SOME, UNKNOWN, among};

/// Separates the words in a value that holds several: an array's, or those that a variable may have.
pub const BREAK: char = '\u{10fff2}';

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Word {
    pub text: String,
    pub is_glob: bool,
    pub is_download: bool,
    /// One of the values that a variable may have after a branch.
    pub is_choice: bool,
}

impl Word {
    pub fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    pub fn unknown() -> Self {
        Self::plain(UNKNOWN)
    }

    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_glob: self.is_glob,
            is_download: self.is_download,
            is_choice: self.is_choice,
        }
    }

    pub fn joined(words: &[Self], separator: char) -> Self {
        let mut all = Self::default();
        for (index, word) in words.iter().enumerate() {
            all.text.extend((index > 0).then_some(separator));
            all.push(word);
        }
        all
    }

    pub fn fields(&self) -> Vec<Self> {
        self.text.split(BREAK).filter(|it| !it.is_empty()).map(|it| self.with_text(it)).collect()
    }

    pub fn is_known(&self) -> bool {
        !self.text.contains([UNKNOWN, SOME])
    }

    fn push(&mut self, other: &Self) {
        self.text.push_str(&other.text);
        self.is_glob |= other.is_glob;
        self.is_download |= other.is_download;
        self.is_choice |= other.is_choice;
    }
}

impl From<Word> for Flow {
    fn from(word: Word) -> Self {
        if word.is_download { Self::Download } else { Self::Words([word].into()) }
    }
}

impl Walk<'_> {
    /// The arguments that a word becomes.
    pub(super) fn expand(&mut self, source: &str) -> Vec<Word> {
        let Some(variants) = syntax::braces(source) else { return self.give_up().words() };
        let expand = |variant: String| {
            let word = self.evaluate(&variant, syntax::word, false);
            // An empty word is an argument only in quotes.
            if word.text.is_empty() && variant.contains(['"', '\'']) { vec![word] } else { word.fields() }
        };
        variants.into_iter().flat_map(expand).collect()
    }

    /// A word that is never split, such as the value in an assignment.
    pub(super) fn join(&mut self, source: &str) -> Word {
        self.evaluate(source, syntax::word, true)
    }

    pub(super) fn document(&mut self, source: &str) -> Word {
        self.evaluate(source, syntax::document, true)
    }

    pub(super) fn assigned(&mut self, assignment: &Assignment) -> (String, Word) {
        let (value, separator) = match &assignment.value {
            AssignmentValue::Scalar(word) => (self.join(&word.value), None),
            AssignmentValue::Array(items) => {
                let items: Vec<_> = items.iter().flat_map(|(_, item)| self.expand(&item.value)).collect();
                (Word::joined(&items, BREAK), Some(BREAK))
            }
        };
        let (name, separator) = match &assignment.name {
            AssignmentName::VariableName(name) if !assignment.append => return (name.clone(), value),
            AssignmentName::VariableName(name) => (name, separator),
            AssignmentName::ArrayElementName(name, index) => {
                self.document(index);
                (name, Some(BREAK))
            }
        };
        let mut whole = self.scope.variables.get(name).cloned().unwrap_or_default();
        self.spend(whole.text.len());
        whole.text.extend(separator);
        whole.push(&value);
        (name.clone(), whole)
    }

    /// The counter of `for ((i = 0; …))` is a number.
    pub(super) fn count_with(&mut self, arithmetic: &str) {
        if let Some((name, _)) = arithmetic.split_once('=') {
            self.scope.variables.insert(name.trim().into(), Word::plain(SOME));
        }
    }

    pub(super) fn variable(&self, name: &str) -> Word {
        self.known(name).unwrap_or_else(Word::unknown)
    }

    fn known(&self, name: &str) -> Option<Word> {
        self.scope.variables.get(name).cloned().or_else(|| match name {
            "HOME" => Some(Word::plain(self.places.home.to_string_lossy())),
            "PWD" => Some(Word::plain(&self.scope.folder)),
            "OLDPWD" => Some(Word::plain(&self.scope.previous)),
            "TMPDIR" => Some(Word::plain(self.places.temporary.first()?.to_string_lossy())),
            _ => among(name, "RANDOM SECONDS UID PPID USER HOSTNAME").then(|| Word::plain(SOME)),
        })
    }

    fn evaluate(
        &mut self,
        source: &str,
        parse: fn(&str) -> Option<Vec<WordPieceWithSource>>,
        is_whole: bool,
    ) -> Word {
        let mut word = Word::unknown();
        self.deeper(source.len(), |walk| {
            let Some(pieces) = parse(source) else { return walk.give_up() };
            word = walk.pieces(&pieces, source, is_whole);
            Flow::Nothing
        });
        word
    }

    fn pieces(&mut self, pieces: &[WordPieceWithSource], source: &str, is_quoted: bool) -> Word {
        let mut word = Word::default();
        for WordPieceWithSource { piece, start_index, end_index } in pieces {
            let inside = source.get(start_index + 2..end_index.saturating_sub(1)).unwrap_or_default();
            let (mut part, is_expansion) = match piece {
                WordPiece::Text(text) => {
                    (Word { is_glob: !is_quoted && has_glob(text), ..Word::plain(text) }, false)
                }
                WordPiece::SingleQuotedText(text) => (Word::plain(text), false),
                // Escapes by number could spell anything.
                WordPiece::AnsiCQuotedText(text) => {
                    let text = text.replace("\\n", "\n").replace("\\t", "\t");
                    (if text.contains('\\') { Word::unknown() } else { Word::plain(text) }, false)
                }
                WordPiece::EscapeSequence(escape) => {
                    (Word::plain(escape.get(1..).filter(|it| *it != "\n").unwrap_or_default()), false)
                }
                WordPiece::DoubleQuotedSequence(inner) | WordPiece::GettextDoubleQuotedSequence(inner) => {
                    (self.pieces(inner, source, true), false)
                }
                WordPiece::TildeExpansion(tilde) => (self.tilde(tilde), false),
                WordPiece::ArithmeticExpression(arithmetic) => {
                    self.document(&arithmetic.value);
                    (Word::plain(SOME), false)
                }
                WordPiece::ParameterExpansion(expression) => (self.parameter(expression, inside), true),
                WordPiece::CommandSubstitution(_) => (self.substitute(inside), true),
                WordPiece::BackquotedCommandSubstitution(script) => (self.substitute(script), true),
            };
            if is_expansion && !self.spend(part.text.len()) {
                return Word::unknown();
            }
            if is_expansion && !is_quoted {
                part.is_glob |= has_glob(&part.text);
                part.text = part.text.replace([' ', '\t', '\n'], BREAK.encode_utf8(&mut [0; 4]));
            }
            word.push(&part);
        }
        word
    }

    fn substitute(&mut self, script: &str) -> Word {
        let output = self.in_subshell(|walk| walk.script(script, &Flow::Nothing));
        let mut word = Word::joined(&output.words(), '\n');
        word.text.truncate(word.text.trim_end_matches('\n').len());
        word
    }

    fn tilde(&self, tilde: &TildeExpr) -> Word {
        match tilde {
            TildeExpr::Home => self.variable("HOME"),
            TildeExpr::UserHome(user) => Word::plain(self.places.home.with_file_name(user).to_string_lossy()),
            TildeExpr::WorkingDir => self.variable("PWD"),
            _ => Word::unknown(),
        }
    }

    /// `inside` is what stands between `${` and `}`.
    fn parameter(&mut self, expression: &ParameterExpr, inside: &str) -> Word {
        use ParameterExpr as E;
        if inside.contains(['$', '`']) {
            self.document(inside);
        }
        let value = |parameter: &Parameter| match parameter {
            Parameter::Named(name)
            | Parameter::NamedWithIndex { name, .. }
            | Parameter::NamedWithAllIndices { name, .. } => self.known(name),
            Parameter::Positional(number) => self.known(&number.to_string()),
            Parameter::Special(SpecialParameter::AllPositionalParameters { .. }) => self.known("@"),
            Parameter::Special(SpecialParameter::ShellName) => self.known("0"),
            Parameter::Special(_) => Some(Word::plain(SOME)),
        };
        let found = match expression {
            E::Parameter { parameter, indirect: false }
            | E::IndicateErrorIfNullOrUnset { parameter, indirect: false, .. } => value(parameter),
            E::UseDefaultValues { parameter, indirect: false, default_value, .. }
            | E::AssignDefaultValues { parameter, indirect: false, default_value, .. } => {
                let set = value(parameter).filter(|it| !it.text.is_empty());
                set.or_else(|| Some(self.join(default_value.as_deref()?)))
            }
            // Another name in the same folder, as in `${file%.txt}.md`.
            E::RemoveSmallestSuffixPattern { parameter, indirect: false, .. }
            | E::RemoveLargestSuffixPattern { parameter, indirect: false, .. }
            | E::ReplaceSubstring { parameter, indirect: false, .. }
            | E::RemoveSmallestPrefixPattern { parameter, indirect: false, .. }
            | E::RemoveLargestPrefixPattern { parameter, indirect: false, .. }
            | E::LowercasePattern { parameter, indirect: false, .. }
            | E::UppercasePattern { parameter, indirect: false, .. } => {
                value(parameter).map(|it| Word::plain(format!("{}{SOME}", it.text)))
            }
            E::ParameterLength { .. } => Some(Word::plain(SOME)),
            _ => None,
        };
        found.unwrap_or_else(Word::unknown)
    }
}

fn has_glob(text: &str) -> bool {
    text.contains(['*', '?']) || (text.contains('[') && text.contains(']'))
}
