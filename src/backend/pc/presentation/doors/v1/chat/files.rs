//! File names for the composer, ranked as v1 prescribes.

use std::cmp::Reverse;

use serde_json::{Value, json};

use crate::{domain::protocol::workspace::FileMatch, operational::workspaces::Listing};

const MATCHES: usize = 20;

pub fn search(listing: &Listing, query: &str) -> Value {
    let wanted = query.to_lowercase();
    let mut found: Vec<_> =
        listing.files.iter().filter_map(|file| Some((score(file, &wanted)?, file))).collect();
    found.sort_unstable_by_key(|(score, file)| (Reverse(*score), &file.path));
    let matches: Vec<_> = found.iter().take(MATCHES).map(|(_, file)| file).collect();
    let truncated = listing.truncated || found.len() > MATCHES;
    json!({ "type": "chat.files.searched", "query": query, "matches": matches, "truncated": truncated })
}

fn score(file: &FileMatch, wanted: &str) -> Option<u8> {
    let score = match file.name.to_lowercase() {
        name if name == wanted => 100,
        name if name.starts_with(wanted) => 80,
        name if name.contains(wanted) => 50,
        _ if file.path.to_lowercase().contains(wanted) => 30,
        _ => return None,
    };
    Some(score + if file.is_directory { 10 } else { 0 })
}
