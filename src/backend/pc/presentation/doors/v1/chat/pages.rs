//! Pages of a transcript: the active branch of the file, and in the newest one what is not stored yet.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    super::{
        failure::{Failure, Outcome},
        framing::{MESSAGE_BYTES, fit},
        request::Direction,
    },
    live::{Latest, Live, Run},
    sessions::Session,
    shapes,
};
use crate::{
    domain::chat::{
        blob::{Anchor, seal, unseal},
        json,
    },
    operational::chat::raw::RawPage,
};

/// The digits that `pageBytes` may gain once it is known.
const SIZE_DIGITS: usize = 7;

/// What all pages of one snapshot share. Cursors carry it, so none is ever void.
#[derive(Clone, Serialize, Deserialize)]
struct Generation {
    name: String,
    session_id: String,
    sequence: u64,
    file_end: u64,
}

#[derive(Serialize, Deserialize)]
struct Cursor(Generation, Direction, Anchor);

pub struct Unstored {
    generation: Generation,
    latest: Option<Latest>,
    tools: Vec<Value>,
    canceled: Vec<Value>,
    is_running: bool,
}

impl Unstored {
    pub fn of(live: &Live) -> Self {
        let (name, session_id) = (uuid::Uuid::new_v4().to_string(), live.id.clone());
        Self {
            generation: Generation { name, session_id, sequence: live.sequence, file_end: live.file_end },
            // One with no stamp could not be told from its stored self.
            latest: live.latest.clone().filter(|latest| latest.stamp.is_some()),
            tools: live.tools.clone(),
            canceled: live.canceled.iter().cloned().collect(),
            is_running: live.run == Run::Going,
        }
    }
}

pub async fn newest(session: &Session, unstored: Unstored) -> Outcome {
    let Unstored { generation, latest, tools: started, canceled, is_running } = unstored;
    let raw = session.chat.tail(generation.file_end).await?;
    let older = raw.lines.first().filter(|_| raw.has_more).map(|(anchor, _)| anchor.clone());
    let mut entries = entries(raw);
    if let Some(at) =
        latest.as_ref().and_then(|it| entries.iter().rposition(|(_, pi)| shapes::stamp_id(pi) == it.stamp))
    {
        entries.truncate(at);
    }
    let mut messages = messages(entries);
    let (open, ended): (Vec<_>, Vec<_>) = latest.into_iter().partition(|latest| latest.is_open);
    messages.extend(ended.into_iter().map(|latest| latest.message));

    let mut tools = tools(&messages, if is_running { Unanswered::Running } else { Unanswered::Failed });
    for live in started {
        tools.retain(|tool| tool["id"] != live["id"]);
        tools.push(live);
    }
    messages.extend(open.into_iter().map(|latest| latest.message));
    for unsent in canceled {
        let is_earlier = |message: &Value| message["timestamp"].as_u64() <= unsent["timestamp"].as_u64();
        let at = messages.iter().rposition(is_earlier).map(|at| at + 1).or(older.is_none().then_some(0));
        at.into_iter().for_each(|at| messages.insert(at, unsent.clone()));
    }
    Ok(page(&generation, messages, tools, older, None))
}

pub async fn turn(session: &Session, session_id: &str, cursor: &str, direction: Direction) -> Outcome {
    let Cursor(generation, leads, anchor) = unseal(cursor)?;
    if leads != direction || generation.session_id != session_id {
        return Err(Failure::invalid("That cursor is of another session, or leads the other way."));
    }
    let raw = match direction {
        Direction::Older => session.chat.before(anchor).await?,
        Direction::Newer => session.chat.after(anchor, generation.file_end).await?,
    };
    let edge = |line: Option<&(Anchor, Vec<u8>)>, side| {
        line.filter(|_| raw.has_more || side != direction).map(|(anchor, _)| anchor.clone())
    };
    let (older, newer) =
        (edge(raw.lines.first(), Direction::Older), edge(raw.lines.last(), Direction::Newer));
    let messages = messages(entries(raw));
    let tools = tools(&messages, if newer.is_some() { Unanswered::OnNextPage } else { Unanswered::Failed });
    let mut reply = json!({ "type": "chat.transcript.page" });
    reply["page"] = page(&generation, messages, tools, older, newer);
    Ok(reply)
}

/// Sets `pageBytes` in a reply that holds a page, to the reply's own size.
pub fn measured(mut reply: Value) -> Value {
    let mut places = ["/page/pageBytes", "/snapshot/transcript/pageBytes"].into_iter();
    if let Some(place) = places.find(|place| reply.pointer(place).is_some()) {
        let without_digits = fit(&mut reply, MESSAGE_BYTES - SIZE_DIGITS) - "0".len();
        let size = (1..=SIZE_DIGITS).map(|digits| without_digits + digits);
        let size = size.zip(1..).find(|(size, digits)| size.ilog10() + 1 == *digits).map(|(size, _)| size);
        reply.pointer_mut(place).into_iter().for_each(|field| *field = json!(size));
    }
    reply
}

fn page(
    generation: &Generation,
    messages: Vec<Value>,
    tools: Vec<Value>,
    older: Option<Anchor>,
    newer: Option<Anchor>,
) -> Value {
    let cursor =
        |direction, anchor: Option<Anchor>| anchor.map(|it| seal(&Cursor(generation.clone(), direction, it)));
    let mut page = json!({
        "olderCursor": cursor(Direction::Older, older),
        "newerCursor": cursor(Direction::Newer, newer),
        "pageBytes": 0,
        "eventCursor": generation.sequence,
        "generation": generation.name,
    });
    (page["messages"], page["tools"]) = (messages.into(), tools.into());
    page
}

/// The id and the message of each entry of type `message`.
fn entries(raw: RawPage) -> Vec<(String, Value)> {
    let entry = |(Anchor(_, id), line): (Anchor, Vec<u8>)| {
        let mut entry =
            json::parse::<Value>(&line).filter(|it| it["type"] == "message" && it["message"].is_object())?;
        Some((id, entry["message"].take()))
    };
    raw.lines.into_iter().filter_map(entry).collect()
}

fn messages(entries: Vec<(String, Value)>) -> Vec<Value> {
    entries.into_iter().map(|(id, pi)| shapes::message(&id, pi)).collect()
}

/// What became of those calls of a page's last answer that have no result on the page.
#[derive(PartialEq)]
enum Unanswered {
    Running,
    Failed,
    OnNextPage,
}

fn tools(messages: &[Value], unanswered: Unanswered) -> Vec<Value> {
    let (mut tools, mut last_answer) = (Vec::<Value>::new(), 0);
    let give_up = |tools: &mut [Value]| {
        let open = tools.iter_mut().filter(|tool| tool["status"] == "running");
        open.for_each(|tool| shapes::finish_tool(tool, Value::Null, true));
    };
    for message in messages {
        if message["role"] == "user" || message["role"] == "assistant" {
            give_up(&mut tools[last_answer..]);
            last_answer = tools.len();
        }
        for block in message["content"].as_array().into_iter().flatten() {
            if block["type"] == "toolCall" {
                tools.push(shapes::tool(&block["id"], &block["name"], &block["arguments"]));
            } else if block["type"] == "toolResult"
                && let Some(tool) = tools.iter_mut().rfind(|tool| tool["id"] == block["toolCallId"])
            {
                shapes::finish_tool(tool, block["content"].clone(), block["isError"] == true);
            }
        }
    }
    match unanswered {
        Unanswered::Running => {}
        Unanswered::Failed => give_up(&mut tools),
        Unanswered::OnNextPage => tools.retain(|tool| tool["status"] != "running"),
    }
    tools
}
