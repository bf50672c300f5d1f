//! Routes `terminal.*`.

use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt};
use tokio_util::task::AbortOnDropHandle;

use super::{Inputs, Output, Outputs, many, ok, one};
use crate::{
    domain::{
        error::Result,
        protocol::terminal::{TerminalReply, TerminalRequest},
    },
    operational::terminal::{Attachment, Event, Terminals},
};

pub(super) async fn route(
    terminals: &Arc<Terminals>,
    request: TerminalRequest,
    mut inputs: Inputs,
) -> Result<Outputs> {
    match request {
        TerminalRequest::Watch => {
            return Ok(many(terminals.watch().map(|terminals| TerminalReply::Listed { terminals })));
        }
        TerminalRequest::Create(new) => {
            let (terminal, attachment) = terminals.create(new).await?;
            let created = one(TerminalReply::Created { terminal });
            return Ok(match attachment {
                Some(attachment) => created.chain(converse(attachment, inputs)).boxed(),
                None => created,
            });
        }
        TerminalRequest::Attach { terminal_id, size, view } => {
            return Ok(converse(terminals.attach(&terminal_id, size, view.unwrap_or_default())?, inputs));
        }
        TerminalRequest::Input { terminal_id } => {
            let terminal = terminals.get(&terminal_id)?;
            while let Some(keys) = inputs.try_next().await? {
                terminal.type_keys(keys).await?;
            }
        }
        TerminalRequest::Resize { terminal_id, size } => terminals.resize(&terminal_id, size)?,
        TerminalRequest::Rename { terminal_id, name } => terminals.rename(&terminal_id, &name)?,
        TerminalRequest::Kill { terminal_id } => terminals.get(&terminal_id)?.kill(),
        TerminalRequest::Close { terminal_id } => terminals.close(&terminal_id),
    }
    Ok(ok())
}

/// Keys have a task of their own, so that Ctrl-C gets in while output cannot get out.
fn converse(attachment: Attachment, mut inputs: Inputs) -> Outputs {
    let attachment = Arc::new(attachment);
    let typist = attachment.clone();
    let typing = AbortOnDropHandle::new(tokio::spawn(async move {
        while let Some(Ok(keys)) = inputs.next().await {
            // Keys that come too late are dropped: the viewer is about to hear of the exit.
            let _ = typist.type_keys(keys).await;
        }
    }));
    let outputs = attachment.events().map(move |event| {
        let _lives_as_long_as_the_stream = &typing;
        match event {
            Event::Output(bytes) => Output::Bytes(bytes),
            Event::Message(reply) => Output::Message(reply.into()),
        }
    });
    outputs.boxed()
}
