//! References to content that is too big to travel with its row.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};

use super::{
    entry::{Body, Entry},
    message::BlockKind,
    text, tool,
};
use crate::domain::{
    error::{Error, Result},
    protocol::transcript::{Blob, Clip},
};

/// An entry's place in its file. The id tells when the file has been rewritten since.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor(pub u64, pub String);

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub enum Part {
    /// The prompt, the output or the summary.
    Text,
    Block(usize),
    Arguments(usize),
    Written(usize),
    Patch,
}

/// Which rows a page cursor stands for: those before its entry, or those from it on.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum PageCursor {
    Before(Anchor),
    From(Anchor),
}

/// Cursors and references are stateless, so they outlive connections and restarts.
pub fn seal(token: &impl Serialize) -> String {
    serde_json::to_string(token).unwrap_or_default()
}

pub fn unseal<T: serde::de::DeserializeOwned>(token: &str) -> Result<T> {
    serde_json::from_str(token)
        .map_err(|_| Error::invalid("That is no cursor or reference of this chat.").hint("Reload the chat."))
}

/// The stored entry that a row is made from. A message that still streams has none.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a>(pub Option<&'a Entry>);

impl Origin<'_> {
    pub fn blob(self, part: Part, mime_type: &str, bytes: usize) -> Option<Blob> {
        let r#ref = seal(&(self.0?.anchor(), part));
        Some(Blob { r#ref, mime_type: mime_type.into(), bytes: bytes as u64 })
    }

    pub fn head(self, part: Part, whole: &str, limit: usize) -> Clip {
        self.clip(part, whole, text::head(whole, limit))
    }

    pub fn clip(self, part: Part, whole: &str, shown: &str) -> Clip {
        let more = (shown.len() < whole.len()).then(|| self.blob(part, "text/plain", whole.len()));
        Clip { text: shown.into(), more: more.flatten() }
    }

    pub fn images(self) -> Vec<Blob> {
        let blocks = self.0.and_then(Entry::message).into_iter().flat_map(|it| it.content.iter().enumerate());
        let images = blocks.filter(|(_, block)| block.kind == BlockKind::Image);
        images
            .filter_map(|(index, image)| {
                self.blob(Part::Block(index), &image.mime_type, image.text.len() / 4 * 3)
            })
            .collect()
    }
}

impl Entry {
    pub fn anchor(&self) -> Anchor {
        Anchor(self.offset, self.id.clone())
    }

    pub fn part(&self, part: Part) -> Option<Vec<u8>> {
        let message = match &self.body {
            Body::Compaction(summary) | Body::BranchSummary(summary) => return Some(summary.clone().into()),
            _ => self.message()?,
        };
        let text = match part {
            Part::Text => message.output.clone().unwrap_or_else(|| message.prompt_text()),
            Part::Block(index) => match message.content.get(index)? {
                image if image.kind == BlockKind::Image => return STANDARD.decode(&image.text).ok(),
                block => block.text.clone(),
            },
            Part::Arguments(index) => format!("{:#}", message.content.get(index)?.arguments),
            Part::Written(index) => tool::written_diff(message.content.get(index)?)?,
            Part::Patch => message.details.patch.clone()?,
        };
        Some(text.into())
    }
}
