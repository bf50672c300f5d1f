// Prompts that the daemon has not yet acknowledged. Each is stored, and sent until it is answered,
// by any tab; the daemon takes a `requestId` once, so it arrives exactly once.

import { v4 as uuid } from "uuid";
import { shallowRef } from "vue";
import { failedWith, Failure, stoppingAsOffline } from "@/link/errors";
import type { Link } from "@/link/link";
import { onChange, tellAllTabs, tellOtherTabs } from "./changes";
import { DRAFT_STORES, NEW_CHAT_DRAFT, returnToDrafts } from "./draft";
import { keysOf, stored, type Key, type OutboxEntry } from "./storage";
import { writeSurely } from "./unwritten";

export type Outgoing = Omit<OutboxEntry, "serverId" | "requestId" | "at" | "attempted">;
/** `neverStarted`: there is no such chat, and the message went back to the new chat's composer. */
export type Fate = "accepted" | "refused" | "neverStarted";

export class Outbox {
  /** Oldest first. */
  readonly entries = shallowRef<readonly OutboxEntry[]>([]);
  readonly loaded: Promise<void>;
  /** The write of each entry that is not known to be stored; it gives false when storage failed. */
  private readonly unsaved = new Map<string, Promise<boolean>>();
  private readonly deliveries = new Map<string, Promise<void>>();
  private lastAt = 0;

  constructor(
    private readonly serverId: string,
    private readonly link: Link,
    private readonly onSettled: (entry: OutboxEntry, fate: Fate) => void,
    private readonly signal: AbortSignal,
  ) {
    onChange(`outbox ${serverId}`, () => void this.load(), signal);
    this.loaded = this.load();
  }

  /** Takes a message. The draft that it came from is emptied in the same write. */
  add(message: Outgoing, draftKey?: Key): void {
    this.lastAt = Math.max(Date.now(), this.lastAt + 1);
    const entry = {
      ...message,
      serverId: this.serverId,
      requestId: uuid(),
      at: this.lastAt,
      attempted: false,
    };
    // Marked now, it leaves at once and waits for no write.
    entry.attempted = this.link.state.phase === "online" && !this.deliveries.has(entry.chatId);
    this.unsaved.set(entry.requestId, this.save(entry, draftKey));
    this.entries.value = [...this.entries.value, entry];
    this.deliver(entry.chatId);
  }

  /** Resolves once nothing of this chat waits here. */
  async drained(chatId: string): Promise<void> {
    await this.deliveries.get(chatId);
  }

  /** Takes out an entry that was never on the wire, and tells whether it did. */
  withdraw(entry: OutboxEntry, to: "draft" | "nowhere"): Promise<boolean> {
    const draftName = entry.create ? NEW_CHAT_DRAFT : entry.chatId;
    return this.remove(entry, { unlessAttempted: true, draftName: to === "draft" ? draftName : undefined });
  }

  private async save(entry: OutboxEntry, draftKey?: Key): Promise<boolean> {
    const emptied = draftKey ? DRAFT_STORES.map((store) => ({ store, key: draftKey })) : [];
    const saved = await stored(async (database) => {
      await writeSurely(database, [{ store: "outbox", key: this.keyOf(entry), value: entry }, ...emptied]);
      return true;
    });
    if (!saved) return false;
    this.unsaved.delete(entry.requestId);
    tellOtherTabs(`outbox ${this.serverId}`);
    for (const { store, key } of emptied) tellAllTabs(`${store} ${key}`);
    return true;
  }

  private async load(): Promise<void> {
    const found = await stored((database) => database.getAll("outbox", keysOf(this.serverId)));
    if (!found) return;
    const unsaved = this.entries.value.filter(({ requestId }) => this.unsaved.has(requestId));
    const saved = found.filter(({ requestId }) => !this.unsaved.has(requestId));
    this.entries.value = [...saved, ...unsaved].sort((a, b) => a.at - b.at);
    for (const { chatId, at } of this.entries.value) {
      this.lastAt = Math.max(this.lastAt, at);
      this.deliver(chatId);
    }
  }

  /** A chat's prompts go one at a time, to keep their order. */
  private deliver(chatId: string): void {
    if (this.deliveries.has(chatId)) return;
    const next = (): OutboxEntry | undefined => this.entries.value.find((entry) => entry.chatId === chatId);
    const deliverAll = async (): Promise<void> => {
      for (let entry = next(); entry && !this.signal.aborted; entry = next()) await this.send(entry);
      this.deliveries.delete(chatId);
    };
    if (!this.signal.aborted) this.deliveries.set(chatId, deliverAll());
  }

  private async send(entry: OutboxEntry): Promise<void> {
    const { chatId, requestId, text, images, delivery, create, replaces } = entry;
    // Already marked in the write that is under way. Were that to fail, the draft would still be stored.
    let fresh = this.unsaved.has(requestId) && entry.attempted;
    try {
      const sent = await this.link.persist(async (open) => {
        if (!fresh && !(await this.markAttempted(entry))) return false;
        fresh = false;
        const call = open({
          type: "chat.prompt",
          chatId,
          requestId,
          text,
          images,
          delivery,
          create,
          replaces,
        });
        await call.expect("ok").catch(stoppingAsOffline).finally(call.cancel);
        return true;
      }, this.signal);
      if (sent) this.onSettled(entry, "accepted");
      await this.remove(entry, {});
    } catch (error) {
      if (this.signal.aborted) return;
      const homeless =
        create !== undefined || failedWith(error, "SESSION_NOT_FOUND", "CONVERSATION_NOT_FOUND");
      const reason = Failure.from(error).withHint;
      await this.remove(entry, { draftName: homeless ? NEW_CHAT_DRAFT : chatId, reason });
      this.onSettled(entry, homeless ? "neverStarted" : "refused");
    }
  }

  /** False when the entry is gone: some tab has delivered or withdrawn it. */
  private async markAttempted(entry: OutboxEntry): Promise<boolean> {
    await this.unsaved.get(entry.requestId);
    if (!this.entries.value.some(({ requestId }) => requestId === entry.requestId)) return false;
    entry.attempted = true;
    if (this.unsaved.has(entry.requestId)) return true;
    const present = await stored(async (database) => {
      const { store, done } = database.transaction("outbox", "readwrite");
      const mark = async (): Promise<boolean> => {
        const found = await store.get(this.keyOf(entry));
        if (found && !found.attempted) await store.put({ ...found, attempted: true }, this.keyOf(entry));
        return found !== undefined;
      };
      return (await Promise.all([mark(), done]))[0];
    });
    return present ?? true;
  }

  /** Removes an entry, and in the same write sends it back to the draft `draftName`, if one is given. */
  private async remove(
    entry: OutboxEntry,
    {
      unlessAttempted = false,
      draftName,
      reason,
    }: { unlessAttempted?: boolean; draftName?: string; reason?: string },
  ): Promise<boolean> {
    const key = this.keyOf(entry);
    await this.unsaved.get(entry.requestId);
    const removed = await stored(async (database) => {
      const transaction = database.transaction(["outbox", "returned"], "readwrite");
      const move = async (): Promise<boolean> => {
        const found = this.unsaved.has(entry.requestId)
          ? entry
          : await transaction.objectStore("outbox").get(key);
        if (unlessAttempted && (!found || found.attempted)) return false;
        await transaction.objectStore("outbox").delete(key);
        if (found && draftName) {
          const message = { text: entry.text, images: entry.images };
          await transaction
            .objectStore("returned")
            .put({ draftName, message, reason: reason ?? null, at: entry.at }, key);
        }
        return true;
      };
      return (await Promise.all([move(), transaction.done]))[0];
    });
    if (unlessAttempted && !removed) return false;
    // Storage has failed, and the message must not go with it.
    if (!removed && draftName)
      await returnToDrafts(this.serverId, [
        { id: entry.requestId, draftName, message: entry, reason: reason ?? null },
      ]);
    this.unsaved.delete(entry.requestId);
    this.entries.value = this.entries.value.filter(({ requestId }) => requestId !== entry.requestId);
    tellOtherTabs(`outbox ${this.serverId}`);
    if (draftName) tellAllTabs(`returned ${this.serverId}`);
    return true;
  }

  private keyOf({ requestId }: OutboxEntry): Key {
    return [this.serverId, requestId];
  }
}
