//! A chat's recent patches, numbered, so that each watcher can follow at its own pace.

use std::collections::VecDeque;

use crate::domain::protocol::transcript::{Patch, Row, RowKind};

/// A watcher that is further behind than this gets a snapshot instead.
const KEPT_BYTES: usize = 2 << 20;
/// One message carries about this much, so that a slow link shows progress.
const BATCH_BYTES: usize = 128 << 10;
/// Roughly what a patch costs besides its text.
const OVERHEAD_BYTES: usize = 64;

#[derive(Debug, Default)]
pub struct Changes {
    patches: VecDeque<Patch>,
    bytes: usize,
    /// The number of the newest patch.
    seq: u64,
}

impl Changes {
    pub fn seq(&self) -> u64 {
        self.seq
    }

    pub fn push(&mut self, patch: Patch) {
        while self.bytes > KEPT_BYTES
            && let Some(oldest) = self.patches.pop_front()
        {
            self.bytes -= weight(&oldest);
        }
        self.bytes += weight(&patch);
        self.seq += 1;
        self.patches.push_back(patch);
    }

    /// Voids every cursor, for a change that patches cannot express.
    pub fn reset(&mut self) {
        *self = Self { seq: self.seq + 1, ..Self::default() };
    }

    /// The next batch after `seq`, merged, and the number that it leads to. `None` when it is gone.
    pub fn since(&self, mut seq: u64) -> Option<(u64, Vec<Patch>)> {
        let missed = usize::try_from(self.seq.checked_sub(seq)?).ok()?;
        let mut batch: Vec<Patch> = Vec::new();
        let mut bytes = 0;
        for patch in self.patches.range(self.patches.len().checked_sub(missed)?..) {
            if bytes > BATCH_BYTES {
                break;
            }
            seq += 1;
            match (batch.last_mut(), patch) {
                (Some(Patch::Append { id, text }), Patch::Append { id: next_id, text: next })
                    if id == next_id =>
                {
                    text.push_str(next);
                    bytes += next.len();
                    continue;
                }
                (_, Patch::State { .. }) => batch.retain(|earlier| !matches!(earlier, Patch::State { .. })),
                _ => {}
            }
            bytes += weight(patch);
            batch.push(patch.clone());
        }
        Some((seq, batch))
    }
}

fn weight(patch: &Patch) -> usize {
    OVERHEAD_BYTES
        + match patch {
            Patch::Put { row, .. } => row_weight(row),
            Patch::Append { text, .. } => text.len(),
            Patch::Drop { .. } => 0,
            Patch::State { state } => serde_json::to_string(state).map_or(0, |json| json.len()),
        }
}

fn row_weight(row: &Row) -> usize {
    let RowKind::Tool(tool) = &row.kind else { return row.text.len() };
    let clips = tool.diff.iter().chain(&tool.arguments).map(|clip| clip.text.len());
    row.text.len() + tool.subject.len() + clips.sum::<usize>()
}
