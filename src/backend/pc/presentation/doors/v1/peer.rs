//! One connected client: takes its requests, and decides who hears of each.

use std::sync::Arc;

use serde_json::Value;
use tokio::{sync::Semaphore, task::JoinSet};

use super::{
    Door,
    audience::Outbox,
    chat,
    failure::Failure,
    framing::Framing,
    queries,
    request::{Query, Request},
    terminals,
};
use crate::{domain::error::Error, operational::caller::Caller};

/// Over Iroh, a further chat request is refused.
const CHAT_REQUESTS: usize = 8;
/// Further requests wait unread.
const OPEN_REQUESTS: usize = 256;

pub struct Peer {
    door: Arc<Door>,
    caller: Caller,
    pub outbox: Arc<Outbox>,
    chat_turns: Arc<Semaphore>,
}

impl Peer {
    pub fn join(door: Arc<Door>, caller: Caller) -> Self {
        let turns = if door.audience.framing == Framing::Envelope { CHAT_REQUESTS } else { OPEN_REQUESTS };
        Self { outbox: door.audience.join(), door, caller, chat_turns: Arc::new(Semaphore::new(turns)) }
    }

    pub fn complain(&self, cause: &str) {
        self.outbox.push(self.door.audience.framing.complaint(cause));
    }

    /// Returns when the next request may be read.
    pub async fn ready(&self, requests: &mut JoinSet<()>) {
        while requests.try_join_next().is_some() {}
        if requests.len() >= OPEN_REQUESTS {
            requests.join_next().await;
        }
        self.door.audience.room_for_replies(&self.outbox).await;
    }

    /// Terminal requests are applied before this returns; the others go on in `requests`.
    pub async fn take(&self, message: Value, requests: &mut JoinSet<()>) {
        let request = match Request::parse(message) {
            Ok(request) => request,
            Err(cause) => return self.complain(&cause),
        };
        let (door, caller, outbox) = (self.door.clone(), self.caller.clone(), self.outbox.clone());
        let (framing, ids) = (door.audience.framing, request.ids());
        framing.echo(request.echo()).into_iter().for_each(|echo| outbox.push(echo));
        let checked = ids.blank().map_or(Ok(()), |name| Err(Failure::invalid(format!("`{name}` is blank."))));
        match request {
            Request::Chat { session_id, request_id, call } => {
                let turn = self.chat_turns.clone().try_acquire_owned();
                requests.spawn(async move {
                    let outcome = async {
                        checked?;
                        let _turn = turn.map_err(|_| busy())?;
                        chat::answer(&door, &caller, &session_id, &request_id, call).await
                    };
                    if let Some(reply) = outcome.await.unwrap_or_else(|it| Some(it.into_chat_message())) {
                        outbox.push(framing.encode(chat::measured(ids.on(reply))));
                    }
                });
            }
            Request::Query { query, .. } => {
                let refusal: fn(Failure) -> Value = match query {
                    Query::History {} | Query::Delete { .. } => Failure::into_chat_message,
                    Query::Directory { .. } if checked.is_ok() => |it| it.into_message("directory.error"),
                    _ => |it| it.into_message("error"),
                };
                requests.spawn(async move {
                    let outcome = async {
                        checked?;
                        queries::answer(&door, &caller, query).await
                    };
                    let reply = framing.encode(ids.on(outcome.await.unwrap_or_else(refusal)));
                    door.audience.broadcast(&reply, Some(&outbox));
                });
            }
            Request::Terminal { session_id, call } => {
                let outcome = async {
                    checked?;
                    terminals::apply(&door, &caller, session_id, call).await
                };
                if let Err(failure) = outcome.await {
                    door.audience
                        .broadcast(&framing.encode(ids.on(failure.into_message("error"))), Some(&outbox));
                }
            }
        }
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.door.audience.leave(&self.outbox);
        if self.door.audience.is_empty() {
            self.door.sessions.drop_borrowed();
        }
    }
}

fn busy() -> Failure {
    Failure::with_code("SNAPSHOT_BUSY", Error::invalid("Too many chat requests are open.").hint("Try again."))
}
