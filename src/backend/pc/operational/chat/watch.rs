//! Following a chat. Each watcher has its own cursor, so a slow one holds nobody up.

use std::time::Duration;

use futures_util::{Stream, stream};
use tokio::{
    sync::watch,
    time::{Instant, sleep_until},
};

use super::{Chat, actor::Command};
use crate::domain::{
    chat::changes::Changes,
    error::Result,
    protocol::{chat::ChatReply, transcript::Cursor},
};

struct Watcher {
    chat: Chat,
    changes: watch::Receiver<Changes>,
    seq: Option<u64>,
    pace: Duration,
    last_sent: Option<Instant>,
}

impl Chat {
    /// Ends with an error when the chat is deleted or the daemon stops.
    pub fn watch(self, cursor: Option<Cursor>, pace: Duration) -> impl Stream<Item = Result<ChatReply>> {
        let seq = cursor.filter(|cursor| cursor.epoch == self.shared.epoch).map(|cursor| cursor.seq);
        let watcher =
            Watcher { changes: self.shared.changes.clone(), chat: self, seq, pace, last_sent: None };
        stream::try_unfold(watcher, async |mut watcher| {
            let reply = watcher.next().await?;
            watcher.last_sent = Some(Instant::now());
            Ok(Some((reply, watcher)))
        })
    }
}

impl Watcher {
    async fn next(&mut self) -> Result<ChatReply> {
        if let (Some(seq), Some(last_sent)) = (self.seq, self.last_sent) {
            let has_ended = self.changes.wait_for(|changes| changes.seq() != seq).await.is_err();
            if has_ended {
                return Err(self.chat.gone());
            }
            // The timer has a millisecond's grain, which a delta that is due must not wait for.
            if last_sent.elapsed() < self.pace {
                sleep_until(last_sent + self.pace).await;
            }
        }
        let missed = self.seq.and_then(|seq| self.changes.borrow().since(seq));
        if let Some((seq, patches)) = missed {
            self.seq = Some(seq);
            return Ok(ChatReply::Patches { seq, patches });
        }
        let moment = self.chat.ask(Command::Moment).await?;
        let mut page = self.chat.reader().tail(moment.file_end).await?;
        moment.transcript.complete(&mut page.rows);
        self.seq = Some(moment.seq);
        let cursor = Cursor { epoch: self.chat.shared.epoch.clone(), seq: moment.seq };
        Ok(ChatReply::Snapshot { cursor, state: Box::new(moment.state), page })
    }
}
