//! JSON that remembers where each value came from. Keys keep their order: in Pi, the first pattern wins.

use std::{path::Path, sync::Arc};

use indexmap::IndexMap;
use jsonc_parser::{CollectOptions, ParseOptions, ast, common::Ranged};
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Fault;

pub type Fields = IndexMap<String, Node>;

#[derive(Debug, Clone)]
pub struct Node {
    pub content: Content,
    pub file: Arc<Path>,
    pub line: usize,
}

#[derive(Debug, Clone)]
pub enum Content {
    Object(Fields),
    List(Vec<Node>),
    Scalar(Value),
}

/// The fields of a file that holds one object, or nothing. Pi allows comments in `models.json` alone.
pub fn parse(file: &Path, text: &str) -> Result<Fields, Fault> {
    let is_relaxed = file.ends_with("models.json");
    let options = ParseOptions {
        allow_comments: is_relaxed,
        allow_trailing_commas: is_relaxed,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let parsed =
        jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| Fault {
            file: file.into(),
            line: Some(error.line_display()),
            complaint: format!("this is not valid JSON ({})", error.kind().to_string().to_lowercase()),
        })?;
    let Some(value) = parsed.value else { return Ok(Fields::new()) };
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', text.as_bytes()).collect();
    Node::read(value, &file.into(), &line_ends).into_fields("the file")
}

impl Node {
    fn read(value: ast::Value, file: &Arc<Path>, line_ends: &[usize]) -> Self {
        let line = 1 + line_ends.partition_point(|&end| end < value.start());
        let read = |value| Self::read(value, file, line_ends);
        let content = match value {
            ast::Value::Object(it) => Content::Object(
                it.properties
                    .into_iter()
                    .map(|field| (field.name.into_string(), read(field.value)))
                    .collect(),
            ),
            ast::Value::Array(it) => Content::List(it.elements.into_iter().map(read).collect()),
            ast::Value::StringLit(it) => Content::Scalar(it.value.into()),
            ast::Value::NumberLit(it) => Content::Scalar(it.value.parse().unwrap_or_default()),
            ast::Value::BooleanLit(it) => Content::Scalar(it.value.into()),
            ast::Value::NullKeyword(_) => Content::Scalar(Value::Null),
        };
        Self { content, file: file.clone(), line }
    }

    /// A text that stands for a whole file or folder.
    pub fn implied(text: String, by: &Path) -> Self {
        Self { content: Content::Scalar(text.into()), file: by.into(), line: 1 }
    }

    /// Another value from the same place.
    pub fn with(&self, content: Content) -> Self {
        Self { content, file: self.file.clone(), line: self.line }
    }

    pub fn with_text(&self, text: String) -> Self {
        self.with(Content::Scalar(text.into()))
    }

    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Scalar(value) => value.as_str(),
            _ => None,
        }
    }

    pub fn boolean(&self) -> Option<bool> {
        match &self.content {
            Content::Scalar(value) => value.as_bool(),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        match &self.content {
            Content::Object(fields) => fields.get(key),
            _ => None,
        }
    }

    pub fn into_fields(self, name: &str) -> Result<Fields, Fault> {
        match self.content {
            Content::Object(fields) => Ok(fields),
            _ => Err(self.fault(format!("{name} must be an object, in `{{` and `}}`"))),
        }
    }

    pub fn into_list(self, key: &str) -> Result<Vec<Self>, Fault> {
        match self.content {
            Content::List(entries) => Ok(entries),
            Content::Scalar(Value::Null) => Ok(Vec::new()),
            _ => Err(self.fault(format!("`{key}` must be a list, in `[` and `]`"))),
        }
    }

    pub fn fault(&self, complaint: impl Into<String>) -> Fault {
        Fault { file: self.file.to_path_buf(), line: Some(self.line), complaint: complaint.into() }
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.content {
            Content::Object(fields) => to.collect_map(fields),
            Content::List(entries) => entries.serialize(to),
            Content::Scalar(value) => value.serialize(to),
        }
    }
}

pub fn to_bytes(fields: &Fields) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Text keys and finite numbers, into memory: it cannot fail.
    let _ = serde_json::Serializer::pretty(&mut bytes).collect_map(fields);
    bytes
}
