//! Stored chats as v1 names them: by the digest of their file's path in its session folder.

use std::{
    collections::{BTreeMap, HashMap},
    os::unix::ffi::OsStrExt,
    path::Path,
};

use parking_lot::Mutex;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    Door,
    failure::{Failure, Outcome},
    framing::{MESSAGE_BYTES, json_len},
};
use crate::{
    domain::{
        digest::sha256,
        error::{Code, Error},
        history::StoredChat,
        protocol::history::HistoryRequest,
    },
    operational::caller::Caller,
};

/// Leaves room for the reply's own fields.
const LIST_BYTES: usize = MESSAGE_BYTES - 1024;
/// What a group takes besides its workspace and its conversations.
const GROUP_BYTES: usize = 40;

/// The chat id behind each conversation id, as of the latest listing.
#[derive(Default)]
pub struct Conversations(Mutex<HashMap<String, String>>);

/// When not all fit into a frame, the oldest are left out.
pub async fn list(door: &Door, caller: &Caller) -> Outcome {
    let all = stored(door, caller).await?;
    let mut active: HashMap<_, _> =
        door.router.awake_chats(caller).await.into_iter().map(|chat_id| (chat_id.clone(), chat_id)).collect();
    active.extend(door.sessions.ids_by_chat());

    let (mut groups, mut size) = (BTreeMap::<String, Vec<Value>>::new(), 0);
    for (id, chat) in all {
        let mut row = Value::from_iter([
            ("conversationId", Value::from(id)),
            ("display", chat.title.into()),
            ("timestamp", chat.updated_at.into()),
        ]);
        if let Some(session_id) = active.remove(&chat.chat_id) {
            row["activeSessionId"] = session_id.into();
        }
        let workspace = chat.workspace.to_string_lossy().into_owned();
        size += json_len(&row)
            + if groups.contains_key(&workspace) { 1 } else { json_len(&workspace) + GROUP_BYTES };
        if size > LIST_BYTES {
            break;
        }
        groups.entry(workspace).or_default().push(row);
    }
    let group = |(workspace, rows): (String, Vec<Value>)| {
        Value::from_iter([("workspace", Value::from(workspace)), ("conversations", rows.into())])
    };
    let mut reply = json!({ "type": "chat.history.listed" });
    reply["groups"] = groups.into_iter().map(group).collect();
    Ok(reply)
}

pub async fn delete(door: &Door, caller: &Caller, conversation_id: &str) -> Outcome {
    let chat_id = chat_id(door, caller, conversation_id).await?;
    if door.sessions.ids_by_chat().contains_key(&chat_id) {
        return Err(Error::new(Code::ConversationActive, "That conversation is open.")
            .hint("Close it first.")
            .into());
    }
    door.ask(caller, HistoryRequest::Delete { chat_id }).await?;
    door.conversations.0.lock().remove(conversation_id);
    Ok(json!({
        "type": "chat.history.deleted",
        "conversationId": conversation_id,
        "removedHistoryEntries": 1,
        "removedFiles": [],
    }))
}

pub async fn chat_id(door: &Door, caller: &Caller, conversation_id: &str) -> Outcome<String> {
    let is_digit = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
    if conversation_id.len() != 2 * Sha256::output_size() || !conversation_id.bytes().all(is_digit) {
        return Err(Failure::invalid("`conversationId` must be 64 lowercase hexadecimal digits."));
    }
    let known = || door.conversations.0.lock().get(conversation_id).cloned();
    if known().is_none() {
        stored(door, caller).await?;
    }
    known().ok_or_else(|| not_found().into())
}

pub fn not_found() -> Error {
    Error::new(Code::ConversationNotFound, "This computer has no such conversation.").hint("List them again.")
}

/// Newest first.
async fn stored(door: &Door, caller: &Caller) -> Outcome<Vec<(String, StoredChat)>> {
    let digest = |path: &Path| sha256(path.as_os_str().as_bytes());
    let mut chat_ids = HashMap::new();
    let mut identify = |(chat, relative): (StoredChat, std::path::PathBuf)| {
        // Two session folders may hold the same relative path, and an id must name one file.
        let id = Some(digest(&relative)).filter(|id| !chat_ids.contains_key(id));
        let id = id.unwrap_or_else(|| digest(&chat.file));
        chat_ids.insert(id.clone(), chat.chat_id.clone());
        (id, chat)
    };
    let all = door.router.stored_chats(caller).await?.into_iter().map(&mut identify).collect();
    *door.conversations.0.lock() = chat_ids;
    Ok(all)
}
