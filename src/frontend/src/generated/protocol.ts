// Generated from src/backend/pc/domain/protocol by `ops/dev generate`.

export const PROTOCOL_VERSION = 1;

export type Access = { role: Role, 
/**
 * RFC 3339; null for access with no end.
 */
expiresAt: string | null, };

export type Action = { "kind": "command", command: string, } | { "kind": "change", path: string, diff: string, } | { "kind": "call", arguments: string, };

export type Activity = "idle" | "starting" | "running" | "compacting" | "stopping";

export type Answer = { "value": string } | { "confirmed": boolean } | { "cancelled": boolean } | { "approval": Decision };

/**
 * A tool call that waits. In its texts, invisible characters are spelt out.
 */
export type Approval = { 
/**
 * The tool row that it belongs to.
 */
callId: string, action: Action, 
/**
 * How much of the action's text is left out at its end.
 */
omittedBytes: number, concerns: Array<Concern>, 
/**
 * What the answer `chat` allows from then on.
 */
grants: Array<Grant>, };

/**
 * From the strictest to the loosest.
 */
export type ApprovalMode = "ask" | "guarded" | "auto";

export type Attention = "needsYou" | "working" | "done" | "failed" | "idle";

export type AuditEntry = { 
/**
 * RFC 3339.
 */
at: string, 
/**
 * A paired device's id, or a word such as `local` for what needs no pairing.
 */
deviceId: string, 
/**
 * The device's name when it connected.
 */
deviceLabel: string, kind: AuditKind, 
/**
 * What was done, in one line, with literals in backticks.
 */
text: string, chatId: string | null, };

export type AuditKind = "pairing" | "approval" | "terminal" | "undo";

export type AuditReply = { "type": "audit.listed", entries: Array<AuditEntry>, olderCursor: string | null, };

export type AuditRequest = { "type": "audit.list", cursor?: string | null, };

export type Auth = { "kind": "preview", code: string, } | { "kind": "pair", code: string, label: string, } | { "kind": "credential", credential: string, };

/**
 * Consecutive lines of a file with one origin.
 */
export type BlameRun = { 
/**
 * Null for lines that are older than the record.
 */
step: number | null, isUncertain: boolean, lines: Array<string>, };

/**
 * Content that travels only when asked for, by `chat.blob`.
 */
export type Blob = { ref: string, mimeType: string, bytes: number, };

export type CatalogSkill = { id: string, name: string, description: string, author: string | null, sourceUrl: string, repositoryUrl: string | null, 
/**
 * Stars or installs, whichever the provider counts.
 */
popularity: number | null, updatedAt: string | null, };

export type ChangeKind = "added" | "modified" | "deleted";

export type ChangeList = { 
/**
 * Set for the scope of one step.
 */
step: ReviewStep | null, files: Array<ChangedFile>, 
/**
 * How many more files changed than are listed.
 */
unlisted: number, skipped: Array<SkippedFile>, };

export type ChangedFile = { path: string, kind: ChangeKind, added: number, removed: number, 
/**
 * It changed during a command that overlapped another chat's work.
 */
isUncertain: boolean, 
/**
 * Its name is one that the `secrets` rule knows, such as `.env`.
 */
looksSecret: boolean, 
/**
 * Differs whenever the file's diff may.
 */
stamp: string, };

export type ChatCounts = { 
/**
 * Chats that are open or not idle; stored conversations are not counted.
 */
active: number, working: number, 
/**
 * Those with an open question.
 */
waiting: number, };

export type ChatReply = { "type": "chat.snapshot", cursor: Cursor, state: ChatState, page: Page, } | { "type": "chat.patches", seq: number, patches: Array<Patch>, } | { "type": "chat.page", page: Page, } | { "type": "chat.outline", turns: Array<Turn>, 
/**
 * The row id of the prompt that a rewind took off the end. `chat.branch` with it goes forward again.
 */
rewound: string | null, } | { "type": "chat.queued", text: string, images: Array<Image>, } | { "type": "chat.commands.listed", commands: Array<SlashCommand>, };

/**
 * Answered with `ok` unless another reply is named.
 */
export type ChatRequest = { "type": "chat.create", chatId: string, workspace: string, 
/**
 * As in `NewChat`.
 */
sandbox?: boolean | null, } | { "type": "chat.watch", chatId: string, cursor?: Cursor | null, 
/**
 * Text that streams is merged into one message for each period of this length.
 */
paceMs?: number | null, } | { "type": "chat.page", chatId: string, cursor: string, } | { "type": "chat.around", chatId: string, rowId: string, } | { "type": "chat.outline", chatId: string, } | { "type": "chat.blob", chatId: string, ref: string, } | { "type": "chat.wake", chatId: string, } | { "type": "chat.prompt", chatId: string, requestId: string, text: string, images: Array<Image>, delivery: Delivery, 
/**
 * Creates the chat if it does not exist, so that a first prompt needs no other request.
 */
create?: NewChat | null, 
/**
 * The row id of an earlier prompt: this one takes its place, on a new branch.
 */
replaces?: string | null, } | { "type": "chat.queue.get", chatId: string, requestId: string, } | { "type": "chat.queue.remove", chatId: string, requestId: string, } | { "type": "chat.abort", chatId: string, } | { "type": "chat.answer", chatId: string, questionId: string, answer: Answer, } | { "type": "chat.compact", chatId: string, instructions?: string | null, } | { "type": "chat.rename", chatId: string, name: string, } | { "type": "chat.model.set", chatId: string, model: ModelRef, } | { "type": "chat.thinking.set", chatId: string, level: Level, } | { "type": "chat.approvals.set", chatId: string, mode: ApprovalMode, } | { "type": "chat.capture.set", chatId: string, capture: boolean, } | { "type": "chat.grant.revoke", chatId: string, grant: Grant, } | { "type": "chat.commands.list", chatId: string, } | { "type": "chat.trust", chatId: string, } | { "type": "chat.read", chatId: string, } | { "type": "chat.dismiss", chatId: string, notificationId: string, } | { "type": "chat.branch", chatId: string, rowId: string, } | { "type": "chat.rewind", chatId: string, rowId: string, } | { "type": "chat.fork", chatId: string, newChatId: string, before?: string | null, } | { "type": "chat.close", chatId: string, };

export type ChatState = { workspace: string, 
/**
 * Set when the workspace is in a chat's own worktree: the folder that it was made from.
 */
project?: string, 
/**
 * The workspace's git branch.
 */
branch: string | null, 
/**
 * The profiles that apply to the workspace, the outermost first.
 */
profiles: Array<string>, title: string, attention: Attention, activity: Activity, 
/**
 * Whether a Pi is running for this chat.
 */
awake: boolean, 
/**
 * Whether its Pi and its terminals run in the sandbox.
 */
sandboxed: boolean, 
/**
 * Set while a Pi in a terminal on the computer holds the chat.
 */
terminal: TerminalState | null, model: ModelRef | null, thinkingLevel: Level, approvalMode: ApprovalMode, 
/**
 * Set when a profile allows no looser mode than this.
 */
loosestApprovalMode: ApprovalMode | null, 
/**
 * What the user has allowed for the rest of this chat.
 */
grants: Array<Grant>, 
/**
 * Whether Pi has the tools that capture evidence.
 */
capture: boolean, 
/**
 * US dollars over the whole conversation; null until it is known.
 */
cost: number | null, 
/**
 * Tokens in the model's context at its last call.
 */
contextTokens: number | null, retry: Retry | null, 
/**
 * Why Pi could not start or died, in its own words. Cleared by the next prompt.
 */
failure: string | null, queue: Array<QueuedPrompt>, questions: Array<Question>, notifications: Array<Notification>, statuses: Array<ExtensionStatus>, widgets: Array<Widget>, 
/**
 * A title that an extension set for the window.
 */
windowTitle: string | null, 
/**
 * Text that an extension wants in the composer. Apply each `id` once.
 */
editorText: EditorText | null, 
/**
 * The project's Pi resources that are skipped until the workspace is trusted.
 */
untrusted: Array<string>, };

export type ChatSummary = { chatId: string, workspace: string, 
/**
 * Set when the workspace is in a chat's own worktree: the folder that it was made from.
 */
project?: string, 
/**
 * The outermost profile of its workspace, else the one in whose history it is stored.
 */
profile: string | null, 
/**
 * The chat's name, else the start of its first prompt.
 */
title: string, 
/**
 * Epoch milliseconds.
 */
updatedAt: number, attention: Attention, 
/**
 * One line: the current step while working, the error when failed, the answer's start when done.
 */
detail: string | null, 
/**
 * The oldest open question, so that it can be answered from the list.
 */
question: Question | null, 
/**
 * A Pi in a terminal on the computer holds the chat.
 */
inTerminal: boolean, };

export type CheckedCapture = { 
/**
 * The ending in words.
 */
outcome: string, 
/**
 * Its command exited with 0, or its page loaded without an HTTP error.
 */
succeeded: boolean, 
/**
 * Its record and its files are as the daemon wrote them.
 */
isIntact: boolean, 
/**
 * From 1, within its chat.
 */
number: number, 
/**
 * The call that the transcript shows for it.
 */
callId: string, 
/**
 * Epoch milliseconds at its start.
 */
at: number, durationMs: number, driver: Driver, 
/**
 * The command or the URL.
 */
target: string, ending: Ending, 
/**
 * The cast ends at its size limit. The final screen and the ending are still the true ones.
 */
isCut: boolean, files: Array<HashedFile>, };

export type CheckedClaim = { 
/**
 * Why it is unproven; null when its captures bear it.
 */
unproven: string | null, number: number, callId: string, 
/**
 * Epoch milliseconds.
 */
at: number, step: string, expected: string, observed: string, result: ClaimResult, 
/**
 * Their numbers.
 */
captures: Array<number>, };

export type ClaimCounts = { pass: number, fail: number, unproven: number, };

export type ClaimResult = "pass" | "fail";

/**
 * The start of a text, and the whole of it when that is longer.
 */
export type Clip = { text: string, more: Blob | null, };

/**
 * Replies that any request may get.
 */
export type CommonReply = { "type": "ok" } | { "type": "error" } & ProtocolError;

export type Concern = { 
/**
 * A built-in rule's name, or a rule of the user's as it was written.
 */
rule: string, 
/**
 * A sentence, with literals in backticks.
 */
explanation: string, };

/**
 * A place in a chat's changes. The daemon alone gives it meaning.
 */
export type Cursor = { epoch: string, seq: number, };

export type Decision = { "choice": "once" } | { "choice": "chat" } | { "choice": "deny", reason: string, };

export type DeletedChat = { deletionId: string, chatId: string, workspace: string, 
/**
 * Set when the workspace is in a chat's own worktree: the folder that it was made from.
 */
project?: string, title: string, 
/**
 * Epoch milliseconds.
 */
deletedAt: number, 
/**
 * Epoch milliseconds at which it is erased.
 */
expiresAt: number, };

/**
 * What a prompt does when a turn is running. On an idle chat both start a turn.
 */
export type Delivery = "steer" | "queue";

export type Device = { id: string, label: string, 
/**
 * RFC 3339.
 */
createdAt: string, 
/**
 * RFC 3339; updated at most hourly.
 */
lastUsedAt: string, connected: boolean, access: Access, };

export type DirectoryEntry = { name: string, path: string, hasChildren: boolean, isRepository: boolean, };

export type Driver = "terminal" | "browser";

export type EditorText = { id: string, text: string, };

export type Ending = { "kind": "exited", code: number, } | { "kind": "loaded", url: string, status: number | null, } | { "kind": "timedOut" } | { "kind": "stopped" } | { "kind": "failed", reason: string, };

export type ErrorCode = "INVALID_MESSAGE" | "LIMIT_EXCEEDED" | "STORAGE_FAILED" | "NOT_PERMITTED" | "INVALID_CREDENTIALS" | "GRANT_EXPIRED" | "RATE_LIMITED" | "VERSION_MISMATCH" | "DEVICE_NOT_FOUND" | "RELAY_UNREACHABLE" | "CWD_DENIED" | "PATH_DENIED" | "DIRECTORY_NOT_FOUND" | "NOT_A_DIRECTORY" | "FILE_NOT_FOUND" | "FILE_EXISTS" | "FILE_CHANGED" | "NOT_A_FILE" | "SESSION_NOT_FOUND" | "SESSION_ALREADY_EXISTS" | "SESSION_BUSY" | "BACKEND_DISCONNECTED" | "PROMPT_DELIVERED" | "QUESTION_CLOSED" | "STALE_TRANSCRIPT_CURSOR" | "CONVERSATION_NOT_FOUND" | "CONVERSATION_ACTIVE" | "HISTORY_READ_FAILED" | "HISTORY_WRITE_FAILED" | "PROFILE_INVALID" | "STEP_NOT_FOUND" | "UNDO_CONFLICT" | "GIT_FAILED" | "WORKTREE_IN_USE" | "SANDBOX_UNAVAILABLE" | "COMMAND_DENIED" | "PTY_START_FAILED" | "PTY_WRITE_FAILED" | "RESIZE_FAILED" | "CATALOG_NOT_CONFIGURED" | "CATALOG_AUTHENTICATION_FAILED" | "CATALOG_RATE_LIMITED" | "CATALOG_UNAVAILABLE" | "CATALOG_RESPONSE_INVALID" | "PROVIDER_FAILED" | "SIGN_IN_ENDED" | "PUSH_DENIED" | "PUSH_FAILED" | "SKILL_NOT_FOUND" | "SKILL_INVALID" | "SKILL_ALREADY_INSTALLED" | "SKILL_CONFLICT" | "SKILL_SCOPE_DENIED" | "SKILL_DOWNLOAD_FAILED" | "SKILL_FILESYSTEM_FAILED";

export type EvidenceReply = { "type": "evidence.found", capture: CheckedCapture | null, 
/**
 * A command's final screen, if it is intact.
 */
screen: string | null, claim: CheckedClaim | null, } | { "type": "export.saved", path: string, export: ExportSummary, } | { "type": "export.prepared", exportId: string, fileName: string, bytes: number, export: ExportSummary, };

export type EvidenceRequest = { "type": "evidence.get", chatId: string, callId: string, 
/**
 * The row's time, as some providers use a call's id again.
 */
at: number, } | { "type": "evidence.read", chatId: string, name: string, offset?: number, } | { "type": "export.save", chatId: string, } | { "type": "export.prepare", chatId: string, form: ExportForm, } | { "type": "export.read", exportId: string, offset?: number, };

export type ExportForm = "page" | "archive" | "plainArchive";

export type ExportSummary = { 
/**
 * Of its folder.
 */
name: string, 
/**
 * The SHA-256 of its `run.json`, which holds that of every other file.
 */
fingerprint: string, claims: ClaimCounts, };

/**
 * Extension texts may hold ANSI colours.
 */
export type ExtensionStatus = { key: string, text: string, };

export type FileEntry = { name: string, 
/**
 * Of the target, for a link.
 */
kind: FileKind, isLink: boolean, 
/**
 * Bytes; null for anything but a file.
 */
size: number | null, };

export type FileInfo = { 
/**
 * Canonical.
 */
path: string, size: number, 
/**
 * Differs whenever the contents may.
 */
version: string, };

export type FileKind = "folder" | "file" | "special" | "denied";

export type FileMatch = { 
/**
 * Relative to the workspace.
 */
path: string, name: string, isDirectory: boolean, };

export type FileMode = "plain" | "executable" | "link";

export type FileReply = { "type": "file.listed", 
/**
 * Canonical.
 */
path: string, 
/**
 * Null where browsing may not go further up.
 */
parent: string | null, 
/**
 * Folders first, then by name.
 */
entries: Array<FileEntry>, 
/**
 * Entries beyond the limit, or whose names are not UTF-8.
 */
omitted: number, } | { "type": "file.opened", file: FileInfo, } | { "type": "file.progress", received: number, } | { "type": "file.written", file: FileInfo, };

export type FileRequest = { "type": "file.list", path: string, } | { "type": "file.read", path: string, offset?: number, 
/**
 * To the end when absent.
 */
length?: number, 
/**
 * Refuses with `FILE_CHANGED` unless the file is still this version, for resuming.
 */
version?: string, } | { "type": "file.write", path: string, size: number, 
/**
 * Without it, a name that is taken is refused with `FILE_EXISTS`.
 */
replace?: boolean, } | { "type": "file.makeFolder", path: string, };

export type GitReply = { "type": "git.status", repository: Repository | null, } | { "type": "git.committed", commit: string, } | { "type": "git.worktree", workspace: string, };

export type GitRequest = { "type": "git.status", workspace: string, } | { "type": "git.commit", workspace: string, paths: Array<string>, message: string, } | { "type": "git.push", workspace: string, } | { "type": "git.worktree.add", workspace: string, chatId: string, } | { "type": "git.worktree.remove", workspace: string, };

/**
 * Something that is allowed for the rest of a chat.
 */
export type Grant = { rule: string, 
/**
 * The daemon alone gives it meaning.
 */
scope: string, 
/**
 * A phrase, with literals in backticks.
 */
label: string, };

export type HashedFile = { path: string, bytes: number, sha256: string, };

export type Hello = { version: number, 
/**
 * The device's lasting Ed25519 public key, in hex.
 */
deviceKey: string, 
/**
 * That key's signature of the device proof, in hex.
 */
signature: string, auth: Auth, };

export type HelloReply = { "type": "preview", hostname: string, username: string, access: Access, } | { "type": "welcome", deviceId: string, 
/**
 * Set after pairing. It works only together with the device key.
 */
credential: string | null, host: HostInfo, access: Access, 
/**
 * The computer's clock, in milliseconds since 1970.
 */
now: number, } | { "type": "rejected", error: ProtocolError, retryAfterSeconds: number | null, 
/**
 * The daemon's protocol version.
 */
version: number, };

export type HistoryReply = { "type": "history.found", 
/**
 * Chats whose title matches; on the first page only.
 */
titled: Array<ChatSummary>, 
/**
 * A chat may come again on a later page, with older hits.
 */
results: Array<SearchResult>, olderCursor: string | null, 
/**
 * Set while chats are still being read, so that hits may be missing.
 */
indexing: Indexing | null, } | { "type": "history.usage" } & UsageReport | { "type": "history.deleted", 
/**
 * Null for a chat that Pi had not stored yet, which leaves nothing to restore.
 */
chat: DeletedChat | null, } | { "type": "history.deleted.listed", chats: Array<DeletedChat>, } | { "type": "history.restored", chat: ChatSummary, };

export type HistoryRequest = { "type": "history.search", query: string, 
/**
 * Searches this chat alone, and gives all its hits.
 */
chatId?: string | null, cursor?: string | null, 
/**
 * Only the chats of this profile; an empty name gives those that have none.
 */
profile?: string | null, } | { "type": "history.usage", bounds: Array<number>, } | { "type": "history.delete", chatId: string, } | { "type": "history.deleted.list" } | { "type": "history.restore", deletionId: string, } | { "type": "history.erase", deletionId: string, };

export type HostInfo = { serverId: string, agentVersion: string, hostname: string, username: string, os: string, homeDir: string, };

export type HostReply = { "type": "host.info", host: HostInfo, } | { "type": "host.status", status: HostStatus, } | { "type": "device.listed", devices: Array<Device>, } | { "type": "pairing.created", pairing: Pairing, };

export type HostRequest = { "type": "host.ping" } | { "type": "host.info" } | { "type": "host.status" } | { "type": "device.list" } | { "type": "device.rename", deviceId: string, label: string, } | { "type": "device.revoke", deviceId: string, } | { "type": "pairing.create", 
/**
 * `full` when absent.
 */
role?: Role | null, 
/**
 * Counted from now. Access never outlasts that of the device that asks.
 */
expiresInSeconds?: number | null, };

export type HostStatus = { pid: number, 
/**
 * RFC 3339.
 */
startedAt: string, relay: RelayState, 
/**
 * Where pairing links lead.
 */
frontendOrigin: string, selfHosted: boolean, chats: ChatCounts, 
/**
 * How many asynchronous tasks the daemon has, for finding leaks.
 */
tasks: number, };

export type Image = { mimeType: string, 
/**
 * Standard base64.
 */
data: string, };

export type InboxReply = { "type": "inbox.snapshot", chats: Array<ChatSummary>, olderCursor: string | null, indexing: Indexing | null, 
/**
 * The profiles that have stored chats, whatever the filter.
 */
profiles: Array<string>, } | { "type": "inbox.changed", put: Array<ChatSummary>, dropped: Array<string>, indexing: Indexing | null, } | { "type": "inbox.page", chats: Array<ChatSummary>, olderCursor: string | null, };

export type InboxRequest = { "type": "inbox.watch", 
/**
 * Only the chats of this profile; an empty name gives those that have none.
 */
profile?: string | null, } | { "type": "inbox.page", cursor: string, 
/**
 * As in `inbox.watch`.
 */
profile?: string | null, } | { "type": "inbox.find", prefix: string, };

/**
 * How far the reading of stored conversations has come, in files.
 */
export type Indexing = { done: number, total: number, };

export type InstalledSkill = { installationId: string, name: string, description: string, scope: SkillScope, workspace: string | null, 
/**
 * The profile that brings it.
 */
profile: string | null, 
/**
 * Installed by Regy. Only then are the fields from `provider` to `installedAt` set.
 */
managed: boolean, origin: SkillOrigin, provider: string | null, skillId: string | null, source: string | null, contentHash: string | null, installedAt: string | null, 
/**
 * The skill's Markdown file.
 */
path: string, 
/**
 * A managed skill's folder differs from what was downloaded.
 */
edited: boolean, status: SkillStatus, };

export type Level = "off" | "minimal" | "low" | "medium" | "high" | "xhigh" | "max";

export type MergeChoice = { "take": "ours" } | { "take": "theirs" } | { "take": "both" } | { "take": "text", text: string, };

/**
 * A run of whole lines, each ending in `\n`.
 */
export type MergeChunk = { "kind": "same", text: string, } | { "kind": "gap", lines: number, } | { "kind": "kept", text: string, } | { "kind": "incoming", before: string, after: string, } | { "kind": "conflict", base: string, ours: string, theirs: string, };

/**
 * A file that the incoming side changes.
 */
export type MergeFile = { path: string, 
/**
 * Null where that side has no such file.
 */
ours: MergeVersion | null, theirs: MergeVersion | null, 
/**
 * The sides cannot be combined line by line, so one answer picks a whole side.
 * `chunks` then shows, where it can, what taking theirs would change.
 */
contested: boolean, 
/**
 * Empty for what is not text, or has too many changes to show.
 */
chunks: Array<MergeChunk>, };

export type MergeResolution = { path: string, 
/**
 * One for each conflict, in order, or a single one for a contested file.
 */
choices: Array<MergeChoice>, };

export type MergeVersion = { mode: FileMode, size: number, };

export type Model = { provider: string, id: string, name: string, thinkingLevels: Array<Level>, 
/**
 * In tokens.
 */
contextWindow: number, 
/**
 * US dollars per million tokens.
 */
inputPrice: number, outputPrice: number, takesImages: boolean, };

export type ModelRef = { provider: string, id: string, };

export type ModelReply = { "type": "models.listed", models: Array<Model>, 
/**
 * What a new chat starts with when none is chosen.
 */
defaultModel: ModelRef | null, defaultThinkingLevel: Level, } | { "type": "models.changed" };

export type ModelRequest = { "type": "models.list", 
/**
 * As a chat's state or `profile.applied` names them: the answer is for a chat under these.
 */
profiles?: Array<string>, } | { "type": "models.watch" } | { "type": "models.defaults.set", model?: ModelRef, thinkingLevel?: Level, };

export type NewChat = { workspace: string, model?: ModelRef | null, 
/**
 * Absent leaves it to the profile.
 */
capture?: boolean | null, thinkingLevel?: Level | null, approvalMode?: ApprovalMode | null, 
/**
 * Runs Pi and the chat's terminals in the sandbox. It cannot be changed after the first prompt,
 * and `false` does not overrule a profile.
 */
sandbox?: boolean | null, };

export type NewTerminal = { 
/**
 * Minted by the daemon when absent. The id of a terminal that has exited may be used again.
 */
terminalId?: string, name?: string, 
/**
 * The program and its arguments; the configured shell when absent.
 */
command?: Array<string>, 
/**
 * The folder that `start` ran in when absent.
 */
cwd?: string, 
/**
 * The chat that it is for. If that is sandboxed, so is the terminal, and it starts in the workspace.
 */
chatId?: string, 
/**
 * 80 by 24 when absent.
 */
size?: TerminalSize, 
/**
 * Goes on as `terminal.attach` does, from before the program's first byte.
 */
attach?: TerminalView, };

export type Notice = "compaction" | "branchSummary" | "extension" | "cut";

export type Notification = { id: string, severity: Severity, message: string, };

export type OfferedMethod = { method: SignInMethod, label: string, };

export type Outcome = "tools" | "done" | "length" | "stopped" | "failed" | "retried";

export type Page = { 
/**
 * Oldest first.
 */
rows: Array<Row>, 
/**
 * Null at the start of the chat.
 */
olderCursor: string | null, 
/**
 * Null when the page reaches the end of the chat.
 */
newerCursor: string | null, 
/**
 * Set by `chat.around` for a row on a branch that the chat has left. Such a page, and those
 * after it, never lead to the chat's end.
 */
aside?: boolean, };

export type Pairing = { link: string, code: string, 
/**
 * RFC 3339: when the code stops working.
 */
expiresAt: string, 
/**
 * What the device gets.
 */
access: Access, };

export type Patch = { "op": "put", row: Row, before: string | null, } | { "op": "append", id: string, text: string, } | { "op": "drop", id: string, } | { "op": "state", state: ChatState, };

export type ProfileReply = { "type": "profile.applied", 
/**
 * The outermost first; empty where none applies.
 */
profiles: Array<string>, 
/**
 * A chat starts in this mode, and may choose no looser one.
 */
approvalMode: ApprovalMode | null, sandbox: boolean, capture: boolean, 
/**
 * Why no chat can start there until a file is corrected.
 */
fault: ProtocolError | null, };

export type ProfileRequest = { "type": "profile.get", workspace: string, };

/**
 * A refused or failed request. It is the last message on its stream.
 */
export type ProtocolError = { code: ErrorCode, 
/**
 * What went wrong, as a sentence for the user.
 */
message: string, 
/**
 * What the user can do about it.
 */
hint: string | null, };

export type Provider = { id: string, name: string, 
/**
 * Empty when it can only be set up outside Pi.
 */
methods: Array<OfferedMethod>, 
/**
 * What Pi's `auth.json` holds for it.
 */
stored: SignInMethod | null, 
/**
 * Pi has a credential for it. Only the provider knows whether that is valid.
 */
usable: boolean, 
/**
 * Where a credential that is not stored comes from, such as a variable's name.
 */
suppliedBy: string | null, };

export type ProviderReply = { "type": "provider.listed", providers: Array<Provider>, } | { "type": "provider.signIn" } & SignInState;

export type ProviderRequest = { "type": "provider.list" } | { "type": "provider.forget", provider: string, } | { "type": "provider.signIn", provider: string, method: SignInMethod, } | { "type": "provider.follow", signInId: string, } | { "type": "provider.answer", signInId: string, questionId: number, answer: Secret, } | { "type": "provider.cancel", signInId: string, };

export type PushKind = "needsYou" | "done" | "failed" | "test";

/**
 * What a push message holds, once decrypted.
 */
export type PushMessage = { 
/**
 * Null in a message that only withdraws.
 */
notice: PushNotice | null, standing: Standing, };

export type PushNotice = { 
/**
 * The same each time that one event is sent.
 */
id: string, kind: PushKind, 
/**
 * Null for a test.
 */
chatId: string | null, title: string, text: string, 
/**
 * Epoch milliseconds.
 */
at: number, };

export type PushReply = { "type": "push.state", 
/**
 * The computer's VAPID key, in base64url: what to subscribe with.
 */
publicKey: string, 
/**
 * Of the device's subscription; null once the push service has declared it dead.
 */
endpoint: string | null, standing: Standing, };

/**
 * Each is about the device that asks. Answered with `ok` unless another reply is named.
 */
export type PushRequest = { "type": "push.watch" } | { "type": "push.subscribe", subscription: PushTarget, } | { "type": "push.unsubscribe" } | { "type": "push.test", noticeId: string, } | { "type": "push.view", chatId: string, };

/**
 * A browser's push subscription. The keys are in base64url.
 */
export type PushTarget = { endpoint: string, p256dh: string, auth: string, 
/**
 * Whether it survives a message that shows nothing. Safari's does not.
 */
takesSilent: boolean, };

export type Question = { id: string, title: string, 
/**
 * Epoch milliseconds at which Pi stops waiting.
 */
expiresAt: number | null, } & ({ "method": "select", options: Array<string>, } | { "method": "confirm", message: string, } | { "method": "input", placeholder: string, } | { "method": "editor", prefill: string, } | { "method": "approval" } & Approval);

export type QueueStatus = "sending" | "steering" | "queued" | "unsent";

export type QueuedPrompt = { requestId: string, deviceId: string, 
/**
 * At most 2,000 bytes of it; `chat.queue.get` has the whole.
 */
text: string, imageCount: number, status: QueueStatus, 
/**
 * Why an `unsent` prompt was handed back, unless the user stopped it.
 */
reason: string | null, };

export type Recording = { 
/**
 * With `.cast`, a good name for the file.
 */
recordingId: string, 
/**
 * The terminal's name.
 */
title: string, 
/**
 * Epoch milliseconds.
 */
at: number, 
/**
 * Up to its last output.
 */
durationMs: number, bytes: number, 
/**
 * It ended at the size limit.
 */
isCut: boolean, };

export type RecordingReply = { "type": "recording.listed", recordings: Array<Recording>, };

export type RecordingRequest = { "type": "recording.start", terminalId: string, } | { "type": "recording.stop", terminalId: string, } | { "type": "recording.list" } | { "type": "recording.read", recordingId: string, offset?: number, } | { "type": "recording.delete", recordingId: string, };

export type RelayState = { "state": "connecting" } | { "state": "connected", url: string, } | { "state": "unreachable", reason: string, };

export type Reply = CommonReply | AuditReply | ChatReply | EvidenceReply | FileReply | GitReply | HistoryReply | HostReply | InboxReply | ModelReply | ProfileReply | ProviderReply | PushReply | RecordingReply | ReviewReply | SkillsReply | TerminalReply | WorkspaceReply;

export type Repository = { 
/**
 * Null on a detached head.
 */
branch: string | null, hasCommits: boolean, 
/**
 * Commits that no remote has. Null without a remote.
 */
unpushed: number | null, 
/**
 * It is a worktree that Regy made.
 */
isOwnWorktree: boolean, };

export type Request = AuditRequest | ChatRequest | EvidenceRequest | FileRequest | GitRequest | HistoryRequest | HostRequest | InboxRequest | ModelRequest | ProfileRequest | ProviderRequest | PushRequest | RecordingRequest | ReviewRequest | SkillsRequest | TerminalRequest | WorkspaceRequest;

export type Retry = { attempt: number, maxAttempts: number, 
/**
 * Epoch milliseconds.
 */
at: number, error: string, };

export type ReviewReply = { "type": "review.progress", steps: Array<ReviewStep>, 
/**
 * Steps that were pruned.
 */
dropped: Array<number>, 
/**
 * The chat's latest turn that changed files, also while it runs.
 */
latest: number | null, 
/**
 * Why not everything is being recorded.
 */
notice: string | null, } | { "type": "review.located", workspace: string, } | { "type": "review.log", steps: Array<ReviewStep>, notice: string | null, } | { "type": "review.changes" } & ChangeList | { "type": "review.diff", 
/**
 * Hunks of a unified diff. Null for what is binary or too large.
 */
diff: string | null, } | { "type": "review.blame", runs: Array<BlameRun>, steps: Array<ReviewStep>, } | { "type": "review.preview" } & UndoPreview | { "type": "review.undone", step: number, };

export type ReviewRequest = { "type": "review.watch", workspace: string, chatId: string, } | { "type": "review.locate", folder: string, } | { "type": "review.log", workspace: string, limit: number, } | { "type": "review.changes", workspace: string, scope: ReviewScope, } | { "type": "review.diff", workspace: string, scope: ReviewScope, path: string, } | { "type": "review.blame", workspace: string, path: string, } | { "type": "review.preview", workspace: string, scope: ReviewScope, path?: string | null, } | { "type": "review.undo", workspace: string, scope: ReviewScope, path?: string | null, files: Array<UndoChoice>, };

export type ReviewScope = { "of": "step", step: number, } | { "of": "chat", chatId: string, } | { "of": "workingTree" };

/**
 * One entry of a workspace's record.
 */
export type ReviewStep = { id: number, kind: StepKind, 
/**
 * Epoch milliseconds.
 */
at: number, 
/**
 * The chat whose turn it is, or whose changes it takes back.
 */
chatId: string | null, 
/**
 * The row of the turn's prompt.
 */
rowId: string | null, 
/**
 * The start of the turn's prompt.
 */
prompt: string, undoes: number | null, 
/**
 * The undo that has taken this step back, unless that was undone itself.
 */
undoneBy: number | null, 
/**
 * An undo that a crash or an error stopped halfway. It lists the files that it got to.
 */
isCut: boolean, summary: StepSummary, };

export type Role = "full" | "readOnly";

export type Row = { 
/**
 * Opaque, and the same while streaming, once stored, and after a restart.
 */
id: string, 
/**
 * Epoch milliseconds.
 */
at: number, 
/**
 * The prompt, the answer, the thought, the tool's output, the step's error or the notice.
 */
text: string, 
/**
 * Set when `text` is only a part (a command's end, otherwise the start): the whole text.
 */
more?: Blob, } & ({ "kind": "prompt", images: Array<Blob>, 
/**
 * The `requestId` that sent it, when it came through Regy.
 */
requestId: string | null, 
/**
 * It joined a turn that was running, rather than starting one.
 */
steer: boolean, } | { "kind": "text" } | { "kind": "thinking" } | { "kind": "tool" } & ToolRow | { "kind": "step", outcome: Outcome, model: string, usage: Usage, durationMs: number, } | { "kind": "notice", notice: Notice, title: string, });

export type SearchHit = { 
/**
 * For `chat.around`.
 */
rowId: string, 
/**
 * Epoch milliseconds.
 */
at: number, isPrompt: boolean, 
/**
 * It is on a branch that the chat has left.
 */
abandoned: boolean, snippet: Array<SnippetPart>, };

export type SearchResult = { chat: ChatSummary, hits: Array<SearchHit>, 
/**
 * The chat has further hits in this page's span of time.
 */
hasMore: boolean, };

/**
 * Text that must never be logged or sent back.
 */
export type Secret = string;

export type Severity = "info" | "warning" | "error";

export type SignInLink = { url: string, label: string | null, };

export type SignInMethod = "key" | "account";

/**
 * In Pi's own words and shapes. A client opens only `http` and `https` addresses.
 */
export type SignInNotice = { "type": "info", message: string, links: Array<SignInLink>, } | { "type": "auth_url", url: string, instructions: string | null, } | { "type": "device_code", userCode: string, verificationUri: string, } | { "type": "progress", message: string, };

export type SignInOption = { id: string, label: string, description: string | null, };

export type SignInQuestion = { id: number, type: SignInQuestionType, message: string, placeholder: string | null, 
/**
 * Those of a `select`, which is answered with an option's id.
 */
options: Array<SignInOption>, };

export type SignInQuestionType = "text" | "secret" | "select" | "manual_code";

export type SignInState = { signInId: string, 
/**
 * The latest of each kind.
 */
notices: Array<SignInNotice>, question: SignInQuestion | null, 
/**
 * The credential is stored. This is the last state.
 */
done: boolean, };

export type SkillFile = { path: string, size: number, executable: boolean, };

export type SkillListing = { 
/**
 * Global before workspace, then by name; of two with one name, the managed one first.
 */
items: Array<InstalledSkill>, truncated: boolean, 
/**
 * False in the first answer, which lacks the skills of Pi's packages and settings.
 */
complete: boolean, 
/**
 * Why Pi could not be asked.
 */
piFailure: string | null, };

export type SkillOrigin = "regy" | "pi";

export type SkillPreview = { name: string, description: string, compatibility: string | null, source: string, revision: string, contentHash: string, files: Array<SkillFile>, 
/**
 * The whole of `SKILL.md`.
 */
instructions: string, };

export type SkillProvider = { id: string, name: string, 
/**
 * False while it lacks its token.
 */
configured: boolean, };

export type SkillScope = "global" | "workspace";

/**
 * Whether Pi loads a skill, and why not.
 */
export type SkillStatus = { "state": "active" } | { "state": "untrusted", workspace: string, } | { "state": "shadowed", by: string, } | { "state": "invalid", reason: string, } | { "state": "disabled" };

export type SkillUpdatePlan = { planId: string, name: string, 
/**
 * The provider has nothing that the installed download lacks.
 */
upToDate: boolean, fromRevision: string, toRevision: string, 
/**
 * How many `skills.update.file` messages follow.
 */
fileCount: number, };

export type SkillsReply = { "type": "skills.providers.listed", providers: Array<SkillProvider>, } | { "type": "skills.search.results", provider: string, query: string, items: Array<CatalogSkill>, nextOffset: number | null, } | { "type": "skills.previewed" } & SkillPreview | { "type": "skills.previewed.file", path: string, text: string | null, } | { "type": "skills.installed.listed" } & SkillListing | { "type": "skills.installed", item: InstalledSkill, } | { "type": "skills.update.planned" } & SkillUpdatePlan | { "type": "skills.update.file", file: MergeFile, } | { "type": "skills.uninstalled", installationId: string, 
/**
 * Where a copy is kept, if the user had edited the skill.
 */
keptAt: string | null, };

export type SkillsRequest = { "type": "skills.providers" } | { "type": "skills.search", provider?: string | null, query?: string | null, limit: number, offset: number, } | { "type": "skills.preview", provider: string, skillId: string, } | { "type": "skills.preview.file", provider: string, skillId: string, contentHash: string, path: string, } | { "type": "skills.installed.list", 
/**
 * Where Pi is asked. By default, the home folder.
 */
workspace?: string | null, 
/**
 * Also list the skills of `workspaces`, which holds at most 64.
 */
includeAll?: boolean, workspaces?: Array<string>, 
/**
 * Only the first answer, with no Pi started.
 */
foldersOnly?: boolean, } | { "type": "skills.install", provider: string, skillId: string, scope: SkillScope, 
/**
 * Present exactly for the workspace scope.
 */
workspace?: string | null, 
/**
 * Update the skill if it is installed, unless that conflicts with the user's edits.
 */
confirmUpdate: boolean, 
/**
 * From a preview: install what was read, or nothing.
 */
contentHash?: string | null, } | { "type": "skills.update.plan", installationId: string, } | { "type": "skills.update", installationId: string, planId: string, resolutions: Array<MergeResolution>, } | { "type": "skills.uninstall", installationId: string, } | { "type": "skills.trust", workspace: string, };

/**
 * A change that is not on record, or that an undo must leave alone.
 */
export type SkippedFile = { 
/**
 * Empty for the workspace as a whole.
 */
path: string, reason: string, };

export type SlashCommand = { 
/**
 * Without the slash.
 */
name: string, description: string | null, 
/**
 * `extension`, `prompt` or `skill`.
 */
source: string, };

/**
 * Plain text, never markup.
 */
export type SnippetPart = { text: string, matched: boolean, };

/**
 * The notices that still hold. Any other, from a lower `revision`, is to be taken off the screen.
 */
export type Standing = { revision: number, 
/**
 * At most 100: questions first, then the latest.
 */
ids: Array<string>, 
/**
 * How many chats need the user.
 */
needsYou: number, };

export type StepKind = "turn" | "outside" | "undo" | "revert";

export type StepSummary = { 
/**
 * The first few.
 */
files: Array<ChangedFile>, fileCount: number, skippedCount: number, added: number, removed: number, };

export type TerminalInfo = { terminalId: string, name: string, 
/**
 * What the program last asked to have as its window title.
 */
title: string | null, command: Array<string>, cwd: string, 
/**
 * The chat in whose sandbox it runs.
 */
sandboxOf: string | null, 
/**
 * The root of its process tree.
 */
pid: number, size: TerminalSize, 
/**
 * Null while it runs; 128 plus the signal's number when a signal ended it.
 */
exitCode: number | null, 
/**
 * Set while it is being recorded.
 */
recordingId: string | null, };

export type TerminalReply = { "type": "terminal.listed", terminals: Array<TerminalInfo>, } | { "type": "terminal.created", terminal: TerminalInfo, } | { "type": "terminal.redraw", size: TerminalSize, } | { "type": "terminal.following", offset: number, typed: number, } | { "type": "terminal.resized", size: TerminalSize, } | { "type": "terminal.skipped", bytes: number, } | { "type": "terminal.exited", exitCode: number, };

export type TerminalRequest = { "type": "terminal.watch" } | { "type": "terminal.create" } & NewTerminal | { "type": "terminal.attach", terminalId: string, 
/**
 * Resizes the terminal first, so that it is drawn only once.
 */
size?: TerminalSize, 
/**
 * `screen` when absent.
 */
view?: TerminalView, } | { "type": "terminal.follow", terminalId: string, followerId: string, 
/**
 * The offset in the output to go on from. When it is absent or more than 4 MiB back,
 * output that draws the screen anew comes before `terminal.following`.
 */
received?: number, size?: TerminalSize, 
/**
 * Makes the terminal, with this id and size, if there is none.
 */
create?: NewTerminal, } | { "type": "terminal.input", terminalId: string, } | { "type": "terminal.resize", terminalId: string, size: TerminalSize, } | { "type": "terminal.rename", terminalId: string, name: string, } | { "type": "terminal.kill", terminalId: string, } | { "type": "terminal.close", terminalId: string, };

export type TerminalSize = { cols: number, rows: number, };

export type TerminalState = { 
/**
 * The title of an extension's dialog that only the terminal can answer.
 */
dialog: string | null, };

export type TerminalView = "screen" | "plain";

export type ToolRow = { callId: string, name: string, status: ToolStatus, 
/**
 * What it works on: the command, the path or the pattern.
 */
subject: string, 
/**
 * The file, as the model named it: absolute, or relative to the workspace.
 */
path: string | null, line: number | null, 
/**
 * The arguments as JSON, where the other fields do not already tell them.
 */
arguments: Clip | null, 
/**
 * A unified diff, for edits and writes.
 */
diff: Clip | null, added: number, removed: number, images: Array<Blob>, 
/**
 * Epoch milliseconds; set while it runs.
 */
startedAt: number | null, durationMs: number | null, };

export type ToolStatus = "pending" | "waiting" | "running" | "succeeded" | "failed" | "denied" | "interrupted";

/**
 * One prompt of the active branch, for the outline.
 */
export type Turn = { rowId: string, at: number, 
/**
 * The start of the prompt.
 */
text: string, 
/**
 * The row ids of this prompt's versions, oldest first; empty unless it was edited.
 */
versions: Array<string>, };

export type UndoChoice = { path: string, 
/**
 * As in the preview.
 */
stamp: string, 
/**
 * One for each conflict, or a single one for a contested file.
 */
choices: Array<MergeChoice>, };

export type UndoFile = { 
/**
 * "Ours" is the file now, "theirs" the file without the changes.
 */
merge: MergeFile, 
/**
 * Leave it unticked: the change may be another chat's.
 */
isUncertain: boolean, stamp: string, };

export type UndoPreview = { step: ReviewStep | null, files: Array<UndoFile>, skipped: Array<SkippedFile>, };

export type Usage = { input: number, output: number, cacheRead: number, cacheWrite: number, 
/**
 * US dollars.
 */
cost: number, };

/**
 * A call that forks or copies share counts once, for the oldest chat that has it.
 */
export type UsageReport = { total: Usage, 
/**
 * One for each period: what each model used in it.
 */
periods: Array<Array<UsageShare>>, 
/**
 * By workspace path, dearest first. A chat's own worktree counts towards the folder that it was made from.
 */
projects: Array<UsageShare>, 
/**
 * By `provider/id`, dearest first.
 */
models: Array<UsageShare>, 
/**
 * Set while chats are still being read, so that the sums are too low.
 */
indexing: Indexing | null, };

export type UsageShare = { name: string, usage: Usage, };

export type Widget = { key: string, lines: Array<string>, belowEditor: boolean, };

export type WorkspaceReply = { "type": "workspace.listed", 
/**
 * Where a new chat starts: the most recent workspace, else the folder that `start` ran in.
 */
suggested: string | null, 
/**
 * Workspaces of known chats, most recent first.
 */
recent: Array<string>, 
/**
 * Where browsing starts.
 */
roots: Array<string>, 
/**
 * What a new chat starts with when none is chosen.
 */
defaultApprovalMode: ApprovalMode, } | { "type": "directory.listed", 
/**
 * Canonical.
 */
path: string, 
/**
 * Null where browsing may not go further up.
 */
parent: string | null, entries: Array<DirectoryEntry>, } | { "type": "workspace.found", matches: Array<FileMatch>, truncated: boolean, };

export type WorkspaceRequest = { "type": "workspace.list" } | { "type": "directory.list", path: string, } | { "type": "workspace.find", workspace: string, query: string, };
