//! Requests about one chat, and its state apart from the transcript.

use super::{
    approval::{Approval, ApprovalMode, Decision, Grant},
    model::{Level, ModelRef},
    transcript::{Cursor, Page, Patch, Turn},
    wire,
};

wire! {
    /// Answered with `ok` unless another reply is named.
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum ChatRequest {
        /// Makes an empty chat under an id of the client's choice (a UUID) and wakes its Pi.
        /// Safe to repeat. Nothing is stored or listed before the first prompt.
        #[serde(rename = "chat.create")]
        Create {
            chat_id: String,
            workspace: String,
            /// As in `NewChat`.
            #[ts(optional = nullable)]
            sandbox: Option<bool>,
        },
        /// Long-lived: `chat.snapshot` unless `cursor` can be resumed, then `chat.patches`.
        /// A further snapshot may come at any time and replaces everything.
        #[serde(rename = "chat.watch")]
        Watch {
            chat_id: String,
            #[ts(optional = nullable)]
            cursor: Option<Cursor>,
            /// Text that streams is merged into one message for each period of this length.
            #[ts(optional = nullable)]
            pace_ms: Option<u16>,
        },
        /// Gives `chat.page`: the rows behind an `olderCursor` or a `newerCursor`.
        #[serde(rename = "chat.page")]
        Page { chat_id: String, cursor: String },
        /// Gives `chat.page`: the rows around a turn of the outline or a search hit.
        #[serde(rename = "chat.around")]
        Around { chat_id: String, row_id: String },
        /// Gives `chat.outline`.
        #[serde(rename = "chat.outline")]
        Outline { chat_id: String },
        /// Gives the blob's bytes as raw frames.
        #[serde(rename = "chat.blob")]
        Blob { chat_id: String, r#ref: String },
        /// Starts Pi ahead of a prompt. Send it when the user starts typing.
        #[serde(rename = "chat.wake")]
        Wake { chat_id: String },
        /// Taken once per device and `requestId`, and stored before `ok`. From then on it is in
        /// the state's `queue` or in a prompt row, unless an extension consumed it.
        #[serde(rename = "chat.prompt")]
        Prompt {
            chat_id: String,
            request_id: String,
            text: String,
            #[serde(default)]
            images: Vec<Image>,
            #[serde(default)]
            delivery: Delivery,
            /// Creates the chat if it does not exist, so that a first prompt needs no other request.
            #[ts(optional = nullable)]
            create: Option<NewChat>,
            /// The row id of an earlier prompt: this one takes its place, on a new branch.
            #[ts(optional = nullable)]
            replaces: Option<String>,
        },
        /// Gives `chat.queued`: a waiting prompt, whole.
        #[serde(rename = "chat.queue.get")]
        QueueGet { chat_id: String, request_id: String },
        /// Fails with `PROMPT_DELIVERED` once Pi has taken the prompt. Safe to repeat.
        #[serde(rename = "chat.queue.remove")]
        QueueRemove { chat_id: String, request_id: String },
        /// Stops the turn or the compaction, cancels questions and marks waiting prompts `unsent`.
        #[serde(rename = "chat.abort")]
        Abort { chat_id: String },
        /// The first answer counts; later ones get `QUESTION_CLOSED`.
        #[serde(rename = "chat.answer")]
        Answer { chat_id: String, question_id: String, answer: Answer },
        /// Answered once compaction has been asked for; the state follows it.
        #[serde(rename = "chat.compact")]
        Compact { chat_id: String, #[ts(optional = nullable)] instructions: Option<String> },
        #[serde(rename = "chat.rename")]
        Rename { chat_id: String, name: String },
        #[serde(rename = "chat.model.set")]
        SetModel { chat_id: String, model: ModelRef },
        #[serde(rename = "chat.thinking.set")]
        SetThinking { chat_id: String, level: Level },
        /// Waiting calls that the new mode does not ask about go ahead.
        #[serde(rename = "chat.approvals.set")]
        SetApprovalMode { chat_id: String, mode: ApprovalMode },
        /// Gives Pi the tools that capture evidence, or takes them away. Pi keeps running.
        #[serde(rename = "chat.capture.set")]
        SetCapture { chat_id: String, capture: bool },
        /// Takes back one of the state's `grants`. Safe to repeat.
        #[serde(rename = "chat.grant.revoke")]
        Revoke { chat_id: String, grant: Grant },
        /// Gives `chat.commands.listed`.
        #[serde(rename = "chat.commands.list")]
        Commands { chat_id: String },
        /// Trusts the workspace in Pi's own trust file, and restarts Pi once it is idle.
        #[serde(rename = "chat.trust")]
        Trust { chat_id: String },
        /// Clears the `done` or `failed` mark, on every device.
        #[serde(rename = "chat.read")]
        Read { chat_id: String },
        /// Removes a message from the state's `notifications`, on every device.
        #[serde(rename = "chat.dismiss")]
        Dismiss { chat_id: String, notification_id: String },
        /// Moves to the latest branch under one of a turn's `versions`.
        #[serde(rename = "chat.branch")]
        Branch { chat_id: String, row_id: String },
        /// Moves to just before a prompt. It and what followed stay in the file, as a branch.
        #[serde(rename = "chat.rewind")]
        Rewind { chat_id: String, row_id: String },
        /// Copies the active branch into a new chat: all of it, or what precedes a prompt. Safe to repeat.
        #[serde(rename = "chat.fork")]
        Fork { chat_id: String, new_chat_id: String, #[ts(optional = nullable)] before: Option<String> },
        /// Ends the chat's Pi and all that it started. The conversation is kept.
        /// Fails with `CONVERSATION_ACTIVE` while a terminal holds the chat.
        #[serde(rename = "chat.close")]
        Close { chat_id: String },
    }

    #[serde(tag = "type")]
    pub enum ChatReply {
        #[serde(rename = "chat.snapshot")]
        Snapshot { cursor: Cursor, state: Box<ChatState>, page: Page },
        /// Apply in order. An empty list confirms that a resumed cursor is up to date.
        #[serde(rename = "chat.patches")]
        Patches { seq: u64, patches: Vec<Patch> },
        #[serde(rename = "chat.page")]
        Page { page: Page },
        #[serde(rename = "chat.outline")]
        Outline {
            turns: Vec<Turn>,
            /// The row id of the prompt that a rewind took off the end. `chat.branch` with it goes forward again.
            rewound: Option<String>,
        },
        #[serde(rename = "chat.queued")]
        Queued { text: String, images: Vec<Image> },
        #[serde(rename = "chat.commands.listed")]
        Commands { commands: Vec<SlashCommand> },
    }

    pub struct NewChat {
        pub workspace: String,
        #[ts(optional = nullable)]
        pub model: Option<ModelRef>,
        /// Absent leaves it to the profile.
        #[ts(optional = nullable)]
        pub capture: Option<bool>,
        #[ts(optional = nullable)]
        pub thinking_level: Option<Level>,
        #[ts(optional = nullable)]
        pub approval_mode: Option<ApprovalMode>,
        /// Runs Pi and the chat's terminals in the sandbox. It cannot be changed after the first prompt,
        /// and `false` does not overrule a profile.
        #[ts(optional = nullable)]
        pub sandbox: Option<bool>,
    }

    pub struct Image {
        pub mime_type: String,
        /// Standard base64.
        pub data: String,
    }

    /// What a prompt does when a turn is running. On an idle chat both start a turn.
    #[derive(Copy, Default, Eq)]
    pub enum Delivery {
        /// Joins the turn before its next model call.
        Steer,
        /// Waits until the turn is over.
        #[default]
        Queue,
    }

    pub enum Answer {
        Value(String),
        Confirmed(bool),
        Cancelled(bool),
        Approval(Decision),
    }

    #[derive(Default)]
    pub struct ChatState {
        pub workspace: String,
        /// Set when the workspace is in a chat's own worktree: the folder that it was made from.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pub project: Option<String>,
        /// The workspace's git branch.
        pub branch: Option<String>,
        /// The profiles that apply to the workspace, the outermost first.
        pub profiles: Vec<String>,
        pub title: String,
        pub attention: Attention,
        pub activity: Activity,
        /// Whether a Pi is running for this chat.
        pub awake: bool,
        /// Whether its Pi and its terminals run in the sandbox.
        pub sandboxed: bool,
        /// Set while a Pi in a terminal on the computer holds the chat.
        pub terminal: Option<TerminalState>,
        pub model: Option<ModelRef>,
        pub thinking_level: Level,
        pub approval_mode: ApprovalMode,
        /// Set when a profile allows no looser mode than this.
        pub loosest_approval_mode: Option<ApprovalMode>,
        /// What the user has allowed for the rest of this chat.
        pub grants: Vec<Grant>,
        /// Whether Pi has the tools that capture evidence.
        pub capture: bool,
        /// US dollars over the whole conversation; null until it is known.
        pub cost: Option<f64>,
        /// Tokens in the model's context at its last call.
        pub context_tokens: Option<u64>,
        pub retry: Option<Retry>,
        /// Why Pi could not start or died, in its own words. Cleared by the next prompt.
        pub failure: Option<String>,
        pub queue: Vec<QueuedPrompt>,
        pub questions: Vec<Question>,
        pub notifications: Vec<Notification>,
        pub statuses: Vec<ExtensionStatus>,
        pub widgets: Vec<Widget>,
        /// A title that an extension set for the window.
        pub window_title: Option<String>,
        /// Text that an extension wants in the composer. Apply each `id` once.
        pub editor_text: Option<EditorText>,
        /// The project's Pi resources that are skipped until the workspace is trusted.
        pub untrusted: Vec<String>,
    }

    #[derive(Copy, Default, Eq)]
    pub enum Attention {
        NeedsYou,
        Working,
        /// Finished, and not yet read.
        Done,
        Failed,
        #[default]
        Idle,
    }

    #[derive(Copy, Default, Eq)]
    pub enum Activity {
        #[default]
        Idle,
        /// A prompt waits for Pi to start.
        Starting,
        Running,
        Compacting,
        Stopping,
    }

    pub struct TerminalState {
        /// The title of an extension's dialog that only the terminal can answer.
        pub dialog: Option<String>,
    }

    pub struct Retry {
        pub attempt: u32,
        pub max_attempts: u32,
        /// Epoch milliseconds.
        pub at: u64,
        pub error: String,
    }

    pub struct QueuedPrompt {
        pub request_id: String,
        pub device_id: String,
        /// At most 2,000 bytes of it; `chat.queue.get` has the whole.
        pub text: String,
        pub image_count: u32,
        pub status: QueueStatus,
        /// Why an `unsent` prompt was handed back, unless the user stopped it.
        pub reason: Option<String>,
    }

    #[derive(Copy, Eq)]
    pub enum QueueStatus {
        /// About to start a turn: draw it as the next prompt.
        Sending,
        Steering,
        Queued,
        /// It will not be sent. It stays until a client takes it back and removes it.
        Unsent,
    }

    pub struct Question {
        pub id: String,
        pub title: String,
        /// Epoch milliseconds at which Pi stops waiting.
        pub expires_at: Option<u64>,
        #[serde(flatten)]
        pub form: QuestionForm,
    }

    /// `confirm` is answered with `confirmed`, the others with `value`, and any with `cancelled`.
    #[serde(tag = "method")]
    pub enum QuestionForm {
        Select { options: Vec<String> },
        Confirm { message: String },
        Input { placeholder: String },
        Editor { prefill: String },
        /// Regy's own, answered with `approval`. `confirmed` allows it once or denies it.
        Approval(Box<Approval>),
    }

    pub struct Notification {
        pub id: String,
        pub severity: Severity,
        pub message: String,
    }

    #[derive(Copy, Default, Eq)]
    pub enum Severity {
        #[default]
        Info,
        Warning,
        Error,
    }

    /// Extension texts may hold ANSI colours.
    pub struct ExtensionStatus {
        pub key: String,
        pub text: String,
    }

    pub struct Widget {
        pub key: String,
        pub lines: Vec<String>,
        pub below_editor: bool,
    }

    pub struct EditorText {
        pub id: String,
        pub text: String,
    }

    pub struct SlashCommand {
        /// Without the slash.
        pub name: String,
        pub description: Option<String>,
        /// `extension`, `prompt` or `skill`.
        pub source: String,
    }
}
