//! The list of chats.

use super::{
    chat::{Attention, Question},
    wire,
};

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum InboxRequest {
        /// Long-lived: `inbox.snapshot`, then `inbox.changed` whenever a chat changes.
        #[serde(rename = "inbox.watch")]
        Watch {
            /// Only the chats of this profile; an empty name gives those that have none.
            #[ts(optional = nullable)]
            profile: Option<String>,
        },
        /// The chats behind a snapshot's or a page's `olderCursor`.
        #[serde(rename = "inbox.page")]
        Page {
            cursor: String,
            /// As in `inbox.watch`.
            #[ts(optional = nullable)]
            profile: Option<String>,
        },
        /// Gives `inbox.page`: the first ten chats, by id, whose id starts with `prefix`.
        #[serde(rename = "inbox.find")]
        Find { prefix: String },
    }

    #[serde(tag = "type")]
    pub enum InboxReply {
        /// Replaces the list: every chat that is not idle, and the most recent of the rest.
        #[serde(rename = "inbox.snapshot")]
        Snapshot {
            chats: Vec<ChatSummary>,
            older_cursor: Option<String>,
            indexing: Option<Indexing>,
            /// The profiles that have stored chats, whatever the filter.
            profiles: Vec<String>,
        },
        #[serde(rename = "inbox.changed")]
        Changed { put: Vec<ChatSummary>, dropped: Vec<String>, indexing: Option<Indexing> },
        #[serde(rename = "inbox.page")]
        Page { chats: Vec<ChatSummary>, older_cursor: Option<String> },
    }

    pub struct ChatSummary {
        pub chat_id: String,
        pub workspace: String,
        /// Set when the workspace is in a chat's own worktree: the folder that it was made from.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub project: Option<String>,
        /// The outermost profile of its workspace, else the one in whose history it is stored.
        pub profile: Option<String>,
        /// The chat's name, else the start of its first prompt.
        pub title: String,
        /// Epoch milliseconds.
        pub updated_at: u64,
        pub attention: Attention,
        /// One line: the current step while working, the error when failed, the answer's start when done.
        pub detail: Option<String>,
        /// The oldest open question, so that it can be answered from the list.
        pub question: Option<Question>,
        /// A Pi in a terminal on the computer holds the chat.
        pub in_terminal: bool,
    }

    /// How far the reading of stored conversations has come, in files.
    #[derive(Copy)]
    pub struct Indexing {
        pub done: u64,
        pub total: u64,
    }
}
