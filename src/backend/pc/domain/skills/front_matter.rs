//! The YAML block at the top of a skill's file, cut and read as Pi does.

use serde_json::Value;

const MAX_NAME_CHARS: usize = 64;
pub const MAX_DESCRIPTION_CHARS: usize = 1024;
const MAX_COMPATIBILITY_CHARS: usize = 500;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FrontMatter {
    /// Without one, Pi names the skill after its folder.
    pub name: Option<String>,
    pub description: String,
    pub compatibility: Option<String>,
}

/// Each completes the sentence "`SKILL.md` …".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("is not saved as UTF-8")]
    Encoding,
    #[error("does not have `---` as its very first line")]
    NoOpening,
    #[error("has no `---` line to close its front matter")]
    NoClosing,
    #[error("has front matter that is not valid YAML ({0})")]
    Yaml(String),
    #[error("has no `{0}` text in its front matter")]
    Missing(&'static str),
    #[error("needs a `name` of 1 to 64 lowercase letters, digits and single inner hyphens, not `{0:.80}`")]
    Name(String),
    #[error("has a `{0}` of more than {1} characters")]
    TooLong(&'static str, usize),
}

impl FrontMatter {
    /// Succeeds for a file that Pi would load.
    pub fn parse(file: &[u8]) -> Result<Self, Flaw> {
        let text = String::from_utf8_lossy(file);
        let text = text.strip_prefix('\u{feff}').unwrap_or(&text).replace("\r\n", "\n").replace('\r', "\n");
        let opened = text.strip_prefix("---").ok_or_else(|| match str::from_utf8(file) {
            Ok(_) => Flaw::NoOpening,
            Err(_) => Flaw::Encoding,
        })?;
        let (yaml, _) = opened.split_once("\n---").ok_or(Flaw::NoClosing)?;
        // YAML 1.2, as in Pi: `no` is text. A snippet would put the file's lines in an error.
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        let fields: Value =
            serde_saphyr::from_str_with_options(yaml, options).map_err(|it| Flaw::Yaml(it.to_string()))?;
        let field = |key: &str| fields.get(key)?.as_str().filter(|it| !it.trim().is_empty());
        Ok(Self {
            name: field("name").map(str::to_owned),
            description: field("description").ok_or(Flaw::Missing("description"))?.trim().to_owned(),
            compatibility: field("compatibility").map(|it| it.trim().to_owned()),
        })
    }

    /// The name, if the skill keeps the rules of the Agent Skills specification, which Pi only warns of.
    pub fn portable_name(&self) -> Result<&str, Flaw> {
        let name = self.name.as_deref().ok_or(Flaw::Missing("name"))?;
        let exceeds = |text: &str, limit: usize| text.chars().count() > limit;
        if !is_portable_name(name) {
            Err(Flaw::Name(name.to_owned()))
        } else if exceeds(&self.description, MAX_DESCRIPTION_CHARS) {
            Err(Flaw::TooLong("description", MAX_DESCRIPTION_CHARS))
        } else if self.compatibility.as_deref().is_some_and(|it| exceeds(it, MAX_COMPATIBILITY_CHARS)) {
            Err(Flaw::TooLong("compatibility", MAX_COMPATIBILITY_CHARS))
        } else {
            Ok(name)
        }
    }
}

pub fn is_portable_name(name: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit())
    };
    name.len() <= MAX_NAME_CHARS && name.split('-').all(is_word)
}
