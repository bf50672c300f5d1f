//! Requests about one chat.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::{StreamExt, stream};

use super::{Output, Outputs, many_or_error, ok, one};
use crate::{
    domain::{
        error::Result,
        protocol::chat::{ChatReply, ChatRequest},
    },
    operational::{
        caller::Caller,
        chat::{Chats, Draft},
    },
};

/// Small frames let a client show progress, and keep its link known to be alive.
const BLOB_FRAME_BYTES: usize = 64 << 10;

pub(super) async fn route(chats: &Arc<Chats>, caller: Caller, request: ChatRequest) -> Result<Outputs> {
    use ChatRequest as R;
    match request {
        R::Watch { chat_id, cursor, pace_ms } => {
            let pace = Duration::from_millis(pace_ms.unwrap_or_default().into());
            return Ok(many_or_error(chats.open(&chat_id).await?.watch(cursor, pace)));
        }
        R::Page { chat_id, cursor } => {
            return Ok(one(ChatReply::Page { page: chats.open(&chat_id).await?.page(&cursor).await? }));
        }
        R::Around { chat_id, row_id } => {
            return Ok(one(ChatReply::Page { page: chats.open(&chat_id).await?.around(row_id).await? }));
        }
        R::Outline { chat_id } => return Ok(one(chats.open(&chat_id).await?.outline().await?)),
        R::Commands { chat_id } => {
            return Ok(one(ChatReply::Commands { commands: chats.open(&chat_id).await?.commands().await? }));
        }
        R::QueueGet { chat_id, request_id } => {
            let prompt = chats.open(&chat_id).await?.queued(request_id).await?;
            return Ok(one(ChatReply::Queued { text: prompt.text, images: prompt.images }));
        }
        R::Blob { chat_id, r#ref } => {
            let mut rest = Bytes::from(chats.open(&chat_id).await?.blob(&r#ref).await?);
            let frame = move || (!rest.is_empty()).then(|| rest.split_to(rest.len().min(BLOB_FRAME_BYTES)));
            return Ok(stream::iter(std::iter::from_fn(frame).map(Output::Bytes)).boxed());
        }
        R::Prompt { chat_id, request_id, text, images, delivery, create, replaces } => {
            let chat = match &create {
                Some(new) => chats.create(&chat_id, &new.workspace).await?,
                None => chats.open(&chat_id).await?,
            };
            chat.choose_sandbox(create.as_ref().and_then(|new| new.sandbox)).await?;
            if let Some(mode) = create.as_ref().and_then(|new| new.approval_mode) {
                chat.start_in_mode(caller.clone(), mode).await?;
            }
            if let Some(is_on) = create.as_ref().and_then(|new| new.capture) {
                chat.set_capture(is_on, true).await?;
            }
            let (first_model, first_thinking_level) =
                create.map(|new| (new.model, new.thinking_level)).unwrap_or_default();
            let device_id = caller.device_id;
            chat.prompt(Draft {
                device_id,
                request_id,
                text,
                images,
                delivery,
                replaces,
                first_model,
                first_thinking_level,
            })
            .await
        }
        R::Create { chat_id, workspace, sandbox } => {
            let chat = chats.create(&chat_id, &workspace).await?;
            chat.choose_sandbox(sandbox).await?;
            chat.wake().await
        }
        R::Fork { chat_id, new_chat_id, before } => chats.fork(&chat_id, &new_chat_id, before).await,
        R::Wake { chat_id } => chats.open(&chat_id).await?.wake().await,
        R::QueueRemove { chat_id, request_id } => chats.open(&chat_id).await?.unqueue(request_id).await,
        R::Abort { chat_id } => chats.open(&chat_id).await?.abort().await,
        R::Answer { chat_id, question_id, answer } => {
            chats.open(&chat_id).await?.answer(caller, question_id, answer).await
        }
        R::Compact { chat_id, instructions } => chats.open(&chat_id).await?.compact(instructions).await,
        R::Rename { chat_id, name } => chats.open(&chat_id).await?.rename(&name).await,
        R::SetModel { chat_id, model } => chats.open(&chat_id).await?.set_model(model).await,
        R::SetThinking { chat_id, level } => chats.open(&chat_id).await?.set_thinking_level(level).await,
        R::SetApprovalMode { chat_id, mode } => {
            chats.open(&chat_id).await?.set_approval_mode(caller, mode).await
        }
        R::SetCapture { chat_id, capture } => chats.open(&chat_id).await?.set_capture(capture, false).await,
        R::Revoke { chat_id, grant } => chats.open(&chat_id).await?.revoke(grant).await,
        R::Trust { chat_id } => chats.open(&chat_id).await?.trust().await,
        R::Read { chat_id } => chats.open(&chat_id).await?.mark_read().await,
        R::Dismiss { chat_id, notification_id } => chats.open(&chat_id).await?.dismiss(notification_id).await,
        R::Branch { chat_id, row_id } => chats.open(&chat_id).await?.switch_branch(row_id).await,
        R::Rewind { chat_id, row_id } => chats.open(&chat_id).await?.rewind(row_id).await,
        R::Close { chat_id } => chats.open(&chat_id).await?.close().await,
    }
    .map(|()| ok())
}
