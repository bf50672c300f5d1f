// A chat's prompts between Send and the transcript, whether this browser or the daemon holds them.

import { computed, shallowRef, watch } from "vue";
import type { QueuedPrompt, QueueStatus } from "@/generated/protocol";
import { failedWith, Failure } from "@/link/errors";
import type { ChatFeed } from "./chat-feed";
import type { Computer } from "./computer";
import { returnToDrafts, type Return } from "./draft";
import type { OutboxEntry } from "./storage";

/** An accepted prompt stays drawn until the chat's own stream shows it; one that an extension consumed, this long. */
const LINGER_MS = 2000;

export interface PendingPrompt {
  requestId: string;
  text: string;
  imageCount: number;
  /** `sending` is drawn as the next prompt, the others above the composer. */
  status: QueueStatus;
  /** The computer has not acknowledged it. While the link is down, say that it is not sent yet. */
  inOutbox: boolean;
  /** Why an `unsent` prompt was handed back. */
  reason: string | null;
}

export class PendingPrompts {
  /** Oldest first. */
  readonly all = computed<PendingPrompt[]>(() => {
    const state = this.feed.state.value;
    const shown = this.feed.promptIds.value;
    const queue = (state?.queue ?? []).filter(({ requestId }) => !shown.has(requestId));
    const pending = queue.map((queued): PendingPrompt => ({ ...queued, inOutbox: false }));
    for (const entry of [...this.accepted.value, ...this.inOutbox.value]) {
      const { requestId, text, images, delivery } = entry;
      if (shown.has(requestId) || pending.some((other) => other.requestId === requestId)) continue;
      const busy = (state && state.activity !== "idle") || pending.some(({ status }) => status === "sending");
      const status = !busy ? "sending" : delivery === "steer" ? "steering" : "queued";
      const inOutbox = !this.accepted.value.includes(entry);
      pending.push({ requestId, text, imageCount: images.length, status, inOutbox, reason: null });
    }
    return pending;
  });

  readonly inOutbox = computed(() =>
    this.computer.outbox.entries.value.filter((entry) => entry.chatId === this.chatId),
  );
  private readonly accepted = shallowRef<readonly OutboxEntry[]>([]);
  private readonly returning = new Set<string>();

  constructor(
    private readonly chatId: string,
    private readonly computer: Computer,
    private readonly feed: ChatFeed,
  ) {}

  /** Hands this device's `unsent` prompts back to the composer, for as long as the calling scope lives. */
  returnUnsent(): void {
    watch(
      // A steer comes back only once Pi has stopped. The others wait for it, to keep their order.
      () =>
        this.feed.fresh.value &&
        this.feed.state.value?.activity !== "stopping" &&
        this.feed.state.value?.queue,
      (queue) => {
        const isOurs = ({ deviceId }: QueuedPrompt): boolean => deviceId === this.computer.deviceId;
        const unsent = (queue || []).filter((queued) => queued.status === "unsent" && isOurs(queued));
        // What fails here stays listed as unsent, where the user can take it back.
        this.reclaim(unsent).catch(() => {});
      },
      { immediate: true },
    );
  }

  noteAccepted(entry: OutboxEntry): void {
    this.accepted.value = [...this.accepted.value, entry];
    const expire = (): void => {
      if (this.computer.online.value) this.forget(entry.requestId);
      else void this.computer.link.persist(async () => setTimeout(expire, LINGER_MS));
    };
    setTimeout(expire, LINGER_MS);
  }

  /** Those that the computer has taken are its words now. */
  forgetAccepted(): void {
    this.accepted.value = [];
  }

  /** Takes a prompt out of the queue: back into the composer, or away. Rejects when Pi may already have it. */
  async withdraw(requestId: string, to: "draft" | "nowhere"): Promise<void> {
    const { chatId } = this;
    const { link, outbox, serverId } = this.computer;
    const entry = this.inOutbox.value.find((entry) => entry.requestId === requestId);
    if (entry) {
      if (await outbox.withdraw(entry, to)) return;
      const hint = "Try again once the computer is connected.";
      if (!this.computer.online.value)
        throw new Failure("OFFLINE", "This message may already have arrived.", hint);
      await outbox.drained(chatId);
    }
    const message =
      to === "draft" && (await link.request({ type: "chat.queue.get", chatId, requestId }, "chat.queued"));
    const giveBack = async (): Promise<unknown> =>
      message && returnToDrafts(serverId, [{ id: requestId, draftName: chatId, message, reason: null }]);
    try {
      await link.request({ type: "chat.queue.remove", chatId, requestId });
    } catch (error) {
      // It may have been removed, and then this is the only copy.
      if (failedWith(error, "OFFLINE")) await giveBack();
      throw error;
    }
    this.forget(requestId);
    await giveBack();
  }

  /** The daemon keeps its copy until ours is stored. */
  private async reclaim(unsent: QueuedPrompt[]): Promise<void> {
    const { chatId } = this;
    const { link, serverId } = this.computer;
    const due = unsent.filter(({ requestId }) => !this.returning.has(requestId));
    if (due.length === 0) return;
    for (const { requestId } of due) this.returning.add(requestId);
    const fetches = due.map(async ({ requestId, reason }): Promise<Return> => {
      const message = await link.query({ type: "chat.queue.get", chatId, requestId }, "chat.queued");
      return { id: requestId, draftName: chatId, message, reason };
    });
    // One that another tab or device has taken is refused.
    const returns = (await Promise.allSettled(fetches)).flatMap((fetch) =>
      fetch.status === "fulfilled" ? fetch.value : [],
    );
    if (!(await returnToDrafts(serverId, returns))) return;
    for (const { id } of returns) this.forget(id);
    await Promise.all(
      returns.map(({ id }) => link.query({ type: "chat.queue.remove", chatId, requestId: id }, "ok")),
    );
  }

  private forget(requestId: string): void {
    this.accepted.value = this.accepted.value.filter((entry) => entry.requestId !== requestId);
  }
}
