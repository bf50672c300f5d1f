// One chat as components see it. Actions reject with a `Failure`, whose message and hint are fit to show.

import { useDocumentVisibility } from "@vueuse/core";
import { v4 as uuid } from "uuid";
import { computed, onScopeDispose, shallowRef, watch, watchEffect } from "vue";
import type {
  Answer,
  ApprovalMode,
  Delivery,
  Grant,
  Level,
  ModelRef,
  Request,
  SlashCommand,
  Turn,
} from "@/generated/protocol";
import { Failure } from "@/link/errors";
import { ChatFeed } from "./chat-feed";
import type { Computer } from "./computer";
import { Draft, returnToDrafts } from "./draft";
import type { Fate } from "./outbox";
import { PendingPrompts } from "./pending";
import type { Message, OutboxEntry } from "./storage";

/** Stop is repeated over a broken link for this long. Any later, it might hit another turn. */
const STOP_PATIENCE_MS = 15_000;
/** A Pi that cannot start is not started again for every key. */
const WAKE_EVERY_MS = 30_000;

export class Chat extends ChatFeed {
  readonly pending: PendingPrompts;
  /** Why the chat cannot be shown. A chat whose first prompt is still on its way has no failure. */
  readonly failure = computed(() => (this.pending.inOutbox.value.length > 0 ? null : this.refusal.value));
  /** The first prompt was refused, and is back in the new chat's composer with the reason: go there. */
  readonly neverStarted = shallowRef(false);
  /** While the link is broken, the time of what is shown. It may be days before the break, if the chat was not open. */
  readonly shownAsOf = computed(() => {
    const trouble = this.computer.trouble.value;
    return trouble && (this.fresh.value ? trouble.seenAt : this.heardAt.value);
  });

  constructor(
    readonly computer: Computer,
    readonly id: string,
  ) {
    super(id, computer.link, computer.cache);
    this.pending = new PendingPrompts(id, computer, this);
  }

  override clear(): void {
    this.pending.forgetAccepted();
    super.clear();
  }

  /** Sends what the draft holds and empties it, at once and whatever the link's state. */
  send(draft: Draft, delivery: Delivery): void {
    if (draft.isEmpty.value) return;
    this.computer.outbox.add({ ...draft.take(), chatId: this.id, delivery }, draft.key);
    // Whoever writes on has read the notes above the composer. Errors stay until they are dismissed.
    for (const { id, severity } of this.state.value?.notifications ?? [])
      if (severity !== "error") this.dismiss(id).catch(() => {});
  }

  /** Sends a prompt that is not the composer's. With `replaces`, it takes that row's place on a new branch. */
  sendMessage(
    message: Message,
    { delivery = "queue", replaces }: { delivery?: Delivery; replaces?: string } = {},
  ): void {
    this.computer.outbox.add({
      text: message.text,
      images: [...message.images],
      chatId: this.id,
      delivery,
      replaces,
    });
  }

  /** Stops the turn. Prompts that wait come back to the composer. */
  async abort(): Promise<void> {
    const { link, outbox } = this.computer;
    const signal = AbortSignal.timeout(STOP_PATIENCE_MS);
    const abort = (): Promise<unknown> => link.query({ type: "chat.abort", chatId: this.id }, "ok", signal);
    const waiting = this.pending.inOutbox.value;
    const withdrawn = await Promise.all(waiting.map((entry) => outbox.withdraw(entry, "draft")));
    if (waiting.some((entry, index) => entry.create && withdrawn[index])) {
      this.neverStarted.value = true;
      return;
    }
    try {
      // A prompt that is already on the wire may be overtaken by the first Stop.
      if (withdrawn.includes(false)) {
        abort().catch(() => {});
        await Promise.race([outbox.drained(this.id), new Promise((resolve) => (signal.onabort = resolve))]);
      }
      await abort();
    } catch (error) {
      throw signal.aborted ? Failure.offline(error) : error;
    }
  }

  answer(questionId: string, answer: Answer): Promise<void> {
    return this.computer.answer(this.id, questionId, answer);
  }

  compact(instructions?: string): Promise<void> {
    return this.ask({ type: "chat.compact", chatId: this.id, instructions });
  }

  rename(name: string): Promise<void> {
    return this.ask({ type: "chat.rename", chatId: this.id, name });
  }

  async setModel({ provider, id }: ModelRef): Promise<void> {
    await this.ask({ type: "chat.model.set", chatId: this.id, model: { provider, id } });
    this.computer.models.noteUsed({ provider, id });
  }

  setThinking(level: Level): Promise<void> {
    return this.ask({ type: "chat.thinking.set", chatId: this.id, level });
  }

  setApprovalMode(mode: ApprovalMode): Promise<void> {
    return this.ask({ type: "chat.approvals.set", chatId: this.id, mode });
  }

  revoke(grant: Grant): Promise<void> {
    return this.ask({ type: "chat.grant.revoke", chatId: this.id, grant });
  }

  trust(): Promise<void> {
    return this.ask({ type: "chat.trust", chatId: this.id });
  }

  dismiss(notificationId: string): Promise<void> {
    return this.ask({ type: "chat.dismiss", chatId: this.id, notificationId });
  }

  branch(rowId: string): Promise<void> {
    return this.ask({ type: "chat.branch", chatId: this.id, rowId });
  }

  /** Gives the new chat's id. */
  async fork(before?: string): Promise<string> {
    const newChatId = uuid();
    await this.ask({ type: "chat.fork", chatId: this.id, newChatId, before });
    const title = this.state.value?.title;
    const isEmpty = !this.hasOlder.value && before === this.rows.value[0]?.id;
    // Or the inbox shows two chats that look the same. The fork stands even if this fails.
    if (title && !isEmpty) {
      const name = `Fork of ${[...title.replace(/^Fork of /, "")].slice(0, 200).join("")}`;
      this.ask({ type: "chat.rename", chatId: newChatId, name }).catch(() => {});
    }
    return newChatId;
  }

  close(): Promise<void> {
    return this.ask({ type: "chat.close", chatId: this.id });
  }

  outline(signal?: AbortSignal): Promise<{ turns: Turn[]; rewound: string | null }> {
    return this.computer.link.query({ type: "chat.outline", chatId: this.id }, "chat.outline", signal);
  }

  async commands(signal?: AbortSignal): Promise<SlashCommand[]> {
    const request = { type: "chat.commands.list", chatId: this.id } as const;
    return (await this.computer.link.query(request, "chat.commands.listed", signal)).commands;
  }

  noteSettled(entry: OutboxEntry, fate: Fate): void {
    if (fate === "neverStarted") this.neverStarted.value = true;
    if (fate !== "accepted") return;
    this.pending.noteAccepted(entry);
    this.retry();
  }

  private async ask(request: Request): Promise<void> {
    await this.computer.link.request(request);
  }
}

/**
 * Opens a chat and its draft for as long as the calling component lives; key that by the chat's id.
 * Unless this device only watches, it marks the chat read while in view, and wakes Pi when the user starts typing.
 */
export function useChat(computer: Computer, chatId: string): { chat: Chat; draft: Draft } {
  const chat = computer.chats.open(chatId);
  onScopeDispose(() => computer.chats.release(chat));
  const draft = new Draft(computer.serverId, chatId);
  const hint = (request: Request): void => void computer.link.request(request).catch(() => {});
  const current = computed(() => (chat.fresh.value && computer.online.value ? chat.state.value : null));
  const visibility = useDocumentVisibility();
  const unread = computed(() => current.value?.attention === "done" || current.value?.attention === "failed");

  if (computer.readOnly.value) return { chat, draft };
  chat.pending.returnUnsent();
  watchEffect(() => {
    if (unread.value && visibility.value === "visible") hint({ type: "chat.read", chatId });
  });
  let wokenAt = 0;
  watch(draft.edited, () => {
    if (current.value?.awake !== false || Date.now() - wokenAt < WAKE_EVERY_MS) return;
    wokenAt = Date.now();
    hint({ type: "chat.wake", chatId });
  });
  watch(
    () => current.value?.editorText,
    (editorText) => {
      if (!editorText) return;
      const message = { text: editorText.text, images: [] };
      void returnToDrafts(computer.serverId, [
        { id: `${chatId} ${editorText.id}`, draftName: chatId, message, reason: null },
      ]);
    },
    { immediate: true },
  );
  return { chat, draft };
}
