//! Searching, counting and deleting stored conversations.

use super::{
    inbox::{ChatSummary, Indexing},
    transcript::Usage,
    wire,
};

wire! {
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum HistoryRequest {
        /// Prompts and answers that hold every word of `query`, newest first. A word also matches
        /// its longer forms, and "quoted words" match only as they stand.
        #[serde(rename = "history.search")]
        Search {
            query: String,
            /// Searches this chat alone, and gives all its hits.
            #[ts(optional = nullable)]
            chat_id: Option<String>,
            #[ts(optional = nullable)]
            cursor: Option<String>,
            /// Only the chats of this profile; an empty name gives those that have none.
            #[ts(optional = nullable)]
            profile: Option<String>,
        },
        /// Tokens and cost in the periods between `bounds`: epoch milliseconds, ascending.
        /// The client sends its own midnights, so days are those of the viewer's time zone.
        #[serde(rename = "history.usage")]
        Usage { bounds: Vec<u64> },
        /// Ends the chat's Pi and moves its file among the deleted. Safe to repeat.
        /// Fails with `CONVERSATION_ACTIVE` while the chat is working.
        #[serde(rename = "history.delete")]
        Delete { chat_id: String },
        #[serde(rename = "history.deleted.list")]
        ListDeleted,
        #[serde(rename = "history.restore")]
        Restore { deletion_id: String },
        /// Removes a deleted chat for good. Answered with `ok`.
        #[serde(rename = "history.erase")]
        Erase { deletion_id: String },
    }

    #[serde(tag = "type")]
    pub enum HistoryReply {
        #[serde(rename = "history.found")]
        Found {
            /// Chats whose title matches; on the first page only.
            titled: Vec<ChatSummary>,
            /// A chat may come again on a later page, with older hits.
            results: Vec<SearchResult>,
            older_cursor: Option<String>,
            /// Set while chats are still being read, so that hits may be missing.
            indexing: Option<Indexing>,
        },
        #[serde(rename = "history.usage")]
        Usage(UsageReport),
        #[serde(rename = "history.deleted")]
        Deleted {
            /// Null for a chat that Pi had not stored yet, which leaves nothing to restore.
            chat: Option<DeletedChat>,
        },
        /// Most recently deleted first.
        #[serde(rename = "history.deleted.listed")]
        ListedDeleted { chats: Vec<DeletedChat> },
        #[serde(rename = "history.restored")]
        Restored { chat: ChatSummary },
    }

    pub struct SearchResult {
        pub chat: ChatSummary,
        pub hits: Vec<SearchHit>,
        /// The chat has further hits in this page's span of time.
        pub has_more: bool,
    }

    pub struct SearchHit {
        /// For `chat.around`.
        pub row_id: String,
        /// Epoch milliseconds.
        pub at: u64,
        pub is_prompt: bool,
        /// It is on a branch that the chat has left.
        pub abandoned: bool,
        pub snippet: Vec<SnippetPart>,
    }

    /// Plain text, never markup.
    pub struct SnippetPart {
        pub text: String,
        pub matched: bool,
    }

    /// A call that forks or copies share counts once, for the oldest chat that has it.
    #[derive(Default)]
    pub struct UsageReport {
        pub total: Usage,
        /// One for each period: what each model used in it.
        pub periods: Vec<Vec<UsageShare>>,
        /// By workspace path, dearest first. A chat's own worktree counts towards the folder that it was made from.
        pub projects: Vec<UsageShare>,
        /// By `provider/id`, dearest first.
        pub models: Vec<UsageShare>,
        /// Set while chats are still being read, so that the sums are too low.
        pub indexing: Option<Indexing>,
    }

    pub struct UsageShare {
        pub name: String,
        pub usage: Usage,
    }

    pub struct DeletedChat {
        pub deletion_id: String,
        pub chat_id: String,
        pub workspace: String,
        /// Set when the workspace is in a chat's own worktree: the folder that it was made from.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub project: Option<String>,
        pub title: String,
        /// Epoch milliseconds.
        pub deleted_at: u64,
        /// Epoch milliseconds at which it is erased.
        pub expires_at: u64,
    }
}
