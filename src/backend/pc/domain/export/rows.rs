//! The transcript's rows with nothing left behind a reference.

use std::borrow::Cow;

use crate::domain::{
    chat::{
        blob::{Anchor, Part, unseal},
        entry::Entry,
        text::plain,
        transcript::Transcript,
    },
    evidence::{mask::Mask, tools::CAPTURE},
    protocol::transcript::{Blob, Outcome, Row, RowKind, ToolRow, ToolStatus},
};

/// What a browser shows as a picture and nothing else, with each one's extension.
const IMAGE_TYPES: [(&str, &str); 4] =
    [("image/png", "png"), ("image/jpeg", "jpg"), ("image/gif", "gif"), ("image/webp", "webp")];

pub struct WholeRow {
    pub row: Row,
    pub images: Vec<Picture>,
}

pub struct Picture {
    pub mime_type: &'static str,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

/// For consecutive entries that part no call from its result. All text is masked and plain.
pub fn whole_rows(entries: &[Entry], mask: &Mask) -> Vec<WholeRow> {
    let fetch = |blob: &Blob| {
        let (anchor, part): (Anchor, Part) = unseal(&blob.r#ref).ok()?;
        entries.iter().find(|entry| entry.offset == anchor.0)?.part(part)
    };
    let complete = |text: &mut String, more: Option<Blob>| {
        if let Some(whole) = more.as_ref().and_then(fetch).and_then(|it| String::from_utf8(it).ok()) {
            *text = whole;
        }
        if let Cow::Owned(stripped) = plain(text) {
            *text = stripped;
        }
        mask.in_place(text);
    };
    let picture = |blob: &Blob| {
        let (mime_type, extension) = IMAGE_TYPES.into_iter().find(|(known, _)| *known == blob.mime_type)?;
        Some(Picture { mime_type, extension, bytes: fetch(blob)? })
    };
    let whole = |mut row: Row| {
        complete(&mut row.text, row.more.take());
        let mut images = Vec::new();
        match &mut row.kind {
            RowKind::Prompt { images: blobs, .. } => images.extend(blobs.iter().filter_map(picture)),
            RowKind::Tool(tool) => {
                complete(&mut tool.name, None);
                complete(&mut tool.subject, None);
                for clip in tool.arguments.iter_mut().chain(&mut tool.diff) {
                    complete(&mut clip.text, clip.more.take());
                }
                // A screenshot is shown from the daemon's copy, which can be checked.
                images.extend(tool.images.iter().filter(|_| tool.name != CAPTURE).filter_map(picture));
            }
            RowKind::Notice { title: text, .. } | RowKind::Step { model: text, .. } => complete(text, None),
            RowKind::Text | RowKind::Thinking => {}
        }
        WholeRow { row, images }
    };
    Transcript::rows_of(entries).into_iter().map(whole).collect()
}

/// `None` for a call that went well.
pub(super) fn trouble(tool: &ToolRow) -> Option<&'static str> {
    match tool.status {
        ToolStatus::Succeeded => None,
        ToolStatus::Failed => Some("failed"),
        ToolStatus::Denied => Some("denied"),
        _ => Some("not finished"),
    }
}

/// `None` for a model call that went well.
pub(super) fn remark(outcome: Outcome) -> Option<&'static str> {
    match outcome {
        Outcome::Tools | Outcome::Done => None,
        Outcome::Length => Some("The answer reached the model's output limit."),
        Outcome::Stopped => Some("Stopped."),
        Outcome::Failed => Some("The model's call failed."),
        Outcome::Retried => Some("The model's call failed, and was tried again."),
    }
}

pub(super) fn time(at: u64) -> String {
    let at = i64::try_from(at).ok().and_then(|at| jiff::Timestamp::from_millisecond(at).ok());
    at.unwrap_or_default().strftime("%F %T UTC").to_string()
}
