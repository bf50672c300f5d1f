// A composer's content. It is stored as it is typed, and is the same in every tab.

import { computed, onScopeDispose, shallowRef, watch } from "vue";
import type { Image } from "@/generated/protocol";
import { onChange, tellAllTabs, tellOtherTabs } from "./changes";
import { readImage } from "./images";
import { keysOf, stored, type Key, type Message } from "./storage";

/** The draft of a chat that has not begun. Every other is named by its chat's id. */
export const NEW_CHAT_DRAFT = "new";
/** How long we remember that a message was returned, in case the daemon offers it again. */
const RETURNED_FOR_MS = 30 * 24 * 60 * 60 * 1000;

export class Draft {
  readonly text = shallowRef("");
  readonly images = shallowRef<readonly Image[]>([]);
  readonly isEmpty = computed(() => this.text.value.trim() === "" && this.images.value.length === 0);
  /** Why a message came back, until the next send. */
  readonly notice = shallowRef<string | null>(null);
  /** Rises when the content is changed in this tab, and not when it is loaded. */
  readonly edited = shallowRef(0);
  readonly key: Key;
  /** Counts this tab's edits, so that a slow read never undoes one. */
  private edits = 0;
  private mirroring = false;
  private loaded = false;
  private readonly closed = new AbortController();

  constructor(serverId: string, name: string) {
    this.key = [serverId, name];
    watch(this.text, () => this.save("draftTexts"), { flush: "sync" });
    watch(this.images, () => this.save("draftImages"), { flush: "sync" });
    onChange(`draft ${this.key.join()}`, () => void this.load(), this.closed.signal);
    onChange(`returned ${serverId}`, () => void this.absorbReturned(), this.closed.signal);
    void this.load().then(() => this.absorbReturned());
    onScopeDispose(() => this.closed.abort());
  }

  /** Shrinks and attaches a picture. Rejects with a `Failure` that names the file. */
  async addImage(file: File): Promise<void> {
    const image = await readImage(file);
    this.images.value = [...this.images.value, image];
    if (this.closed.signal.aborted) this.save("draftImages");
  }

  removeImage(index: number): void {
    this.images.value = this.images.value.toSpliced(index, 1);
  }

  /** Empties the composer, but not its storage: the outbox does that as it stores the message. */
  take(): Message {
    const message = { text: this.text.value, images: [...this.images.value] };
    this.edits++;
    this.mirror({ text: "", images: [] });
    this.notice.value = null;
    return message;
  }

  private mirror({ text, images }: Message): void {
    this.mirroring = true;
    this.text.value = text;
    if (images.length > 0 || this.images.value.length > 0) this.images.value = images;
    this.mirroring = false;
  }

  private save(store: "draftTexts" | "draftImages"): void {
    if (this.mirroring || !this.loaded) return;
    this.edited.value = ++this.edits;
    const value = store === "draftTexts" ? this.text.value : [...this.images.value];
    void stored(async (database) => {
      const transaction = database.transaction(store, "readwrite");
      const writing =
        value.length > 0 ? transaction.store.put(value, this.key) : transaction.store.delete(this.key);
      // Without this, a page that is closed now would never get to commit.
      transaction.commit();
      await Promise.all([writing, transaction.done]);
      tellOtherTabs(`draft ${this.key.join()}`);
    });
  }

  private async load(): Promise<void> {
    const edits = this.edits;
    const found = await stored(async (database) => {
      const [text = "", images = []] = await Promise.all([
        database.get("draftTexts", this.key),
        database.get("draftImages", this.key),
      ]);
      return { text, images };
    });
    const typedEarly = !this.loaded && !this.isEmpty.value;
    this.loaded = true;
    if (!found) return;
    if (typedEarly) {
      this.mirror(this.behind([found]));
      this.save("draftTexts");
      this.save("draftImages");
    } else if (edits === this.edits) {
      this.mirror(found);
    }
  }

  /** `messages`, followed by what is in the composer. */
  private behind(messages: Message[]): Message {
    const all = [...messages, { text: this.text.value, images: this.images.value }];
    const texts = all.map(({ text }) => text).filter((text) => text !== "");
    return { text: texts.join("\n\n"), images: all.flatMap(({ images }) => images) };
  }

  /** Only a visible tab takes returned messages, because the user may be typing there. */
  private async absorbReturned(): Promise<void> {
    if (document.hidden || !this.loaded || this.closed.signal.aborted) return;
    const [serverId, name] = this.key;
    await stored(async (database) => {
      const transaction = database.transaction(["returned", "draftTexts", "draftImages"], "readwrite");
      const absorb = async (): Promise<boolean> => {
        const returns = [];
        for await (const cursor of transaction.objectStore("returned").iterate(keysOf(serverId))) {
          const { draftName, message, reason, at } = cursor.value;
          if (message && draftName === name) {
            returns.push({ message, reason, at });
            await cursor.update({ ...cursor.value, message: null });
          } else if (!message && at < Date.now() - RETURNED_FOR_MS) {
            await cursor.delete();
          }
        }
        if (returns.length === 0) return false;
        returns.sort((a, b) => a.at - b.at);
        const merged = this.behind(returns.map(({ message }) => message));
        this.edits++;
        this.mirror(merged);
        this.notice.value = returns.findLast(({ reason }) => reason)?.reason ?? null;
        await transaction.objectStore("draftTexts").put(merged.text, this.key);
        await transaction.objectStore("draftImages").put(merged.images, this.key);
        return true;
      };
      const [changed] = await Promise.all([absorb(), transaction.done]);
      if (!changed) return;
      // A keystroke's write that waited behind this transaction lacks the returned text.
      this.save("draftTexts");
    });
  }
}

export interface Return {
  /** What was returned under an id once is never returned again. */
  id: string;
  draftName: string;
  message: Message;
  reason: string | null;
}

/** Puts messages in front of what their drafts hold. Tells whether they are safely stored. */
export async function returnToDrafts(serverId: string, returns: Return[]): Promise<boolean> {
  const safe = await stored(async (database) => {
    const { store, done } = database.transaction("returned", "readwrite");
    const adding = returns.map(async ({ id, ...rest }, index) => {
      if (!(await store.count([serverId, id])))
        await store.put({ ...rest, at: Date.now() + index }, [serverId, id]);
    });
    await Promise.all([...adding, done]);
    return true;
  });
  tellAllTabs(`returned ${serverId}`);
  return safe ?? false;
}
