// Follows one chat: its rows and state, from the cache first and then from the daemon.

import { shallowRef } from "vue";
import type { ChatState, Cursor, Page, Row } from "@/generated/protocol";
import type { Frame } from "@/link/call";
import { failedWith, type Failure } from "@/link/errors";
import type { Link, Watch } from "@/link/link";
import type { Cache } from "./cache";
import { oncePerFrame } from "./frame";
import { keepUnchanged } from "./identity";
import { Transcript, type Edge, type Side, type Stretch } from "./transcript";

/** A screenful or two: enough to draw a chat before the link is up. */
const CACHED_ROWS = 80;
/** Streaming text is drawn 20 times a second. More reads no better, and each time costs a message and a layout. */
const PACE_MS = 50;

interface CachedChat {
  state: ChatState;
  end: Stretch;
}

export class ChatFeed {
  /** Oldest first. A new array at most once a frame, in which unchanged rows are the same objects. */
  readonly rows = shallowRef<readonly Row[]>([]);
  /** Null until the cache or the daemon has told it. */
  readonly state = shallowRef<ChatState | null>(null);
  readonly hasOlder = shallowRef(false);
  /** True while `rows` is a stretch that does not reach the live end. */
  readonly hasNewer = shallowRef(false);
  /** `rows` are those of a branch that the chat has left. */
  readonly aside = shallowRef(false);
  /** Whether what is shown has come from the daemon since the chat was opened. */
  readonly fresh = shallowRef(false);
  /** When the daemon last told of this chat, in epoch milliseconds. */
  readonly heardAt = shallowRef<number | null>(null);
  /** Why the chat cannot be opened. */
  readonly refusal = shallowRef<Failure | null>(null);
  /** The `requestId`s of the prompts at the live end. */
  readonly promptIds = shallowRef<ReadonlySet<string>>(new Set());

  private readonly transcript = new Transcript();
  private latestState: ChatState | null = null;
  private cursor: Cursor | null = null;
  private watch: Watch | null = null;
  private paging = new AbortController();
  private readonly loading = new Map<Side, Promise<void>>();
  /** A prompt was accepted since the watch opened, so a refusal may be out of date. */
  private mayExistNow = false;
  private readonly publishSoon = oncePerFrame(() => this.publish());

  constructor(
    private readonly chatId: string,
    private readonly link: Link,
    private readonly cache: Cache,
  ) {
    void cache.read<CachedChat>(`chat ${chatId}`).then((cached) => {
      if (!cached || this.latestState || this.refusal.value) return;
      this.latestState = cached.value.state;
      this.heardAt.value = cached.at;
      this.transcript.restore(cached.value.end);
      this.publish();
    });
  }

  start(): void {
    this.watch ??= this.link.watch({
      request: () => {
        this.mayExistNow = false;
        return { type: "chat.watch", chatId: this.chatId, cursor: this.cursor, paceMs: PACE_MS };
      },
      onFrame: (frame) => this.receive(frame),
      onRefusal: (failure) => this.refuse(failure),
    });
  }

  stop(): void {
    this.watch?.stop();
    this.watch = null;
    this.fresh.value = false;
    this.refusal.value = null;
    this.setFollowing(true);
    this.toEnd();
  }

  /** Tries again after a refusal. */
  retry(): void {
    this.mayExistNow = true;
    if (!this.refusal.value) return;
    this.refusal.value = null;
    this.watch?.restart();
  }

  /** Drops all that is known. */
  clear(): void {
    this.cursor = this.latestState = null;
    this.transcript.restore({ rows: [], older: null, newer: null });
    this.cache.write(`chat ${this.chatId}`, () => undefined);
    this.publish();
  }

  /** Tell it whether the reader is at the end: only then are old rows dropped from a growing chat. */
  setFollowing(following: boolean): void {
    this.transcript.following = following;
  }

  /** Resolves once the rows are in `rows`, however long the link is down. Calls that overlap share one page. */
  load(side: Side): Promise<void> {
    const loading = this.loading.get(side) ?? this.fetchBeyond(side).finally(() => this.loading.delete(side));
    this.loading.set(side, loading);
    return loading;
  }

  /** Resolves once the row is in `rows`, unless another jump came first. */
  async jumpTo(rowId: string): Promise<void> {
    const signal = this.cancelPaging();
    this.setFollowing(false);
    if (!this.transcript.reveal(rowId)) {
      const page = await this.fetchPage({ rowId }, signal);
      if (page) this.transcript.jump(page);
    }
    this.publish();
  }

  toEnd(): void {
    this.cancelPaging();
    this.transcript.toEnd();
    this.publish();
  }

  private cancelPaging(): AbortSignal {
    this.paging.abort();
    this.paging = new AbortController();
    return this.paging.signal;
  }

  private async fetchBeyond(side: Side): Promise<void> {
    const { signal } = this.paging;
    if (side === "newer" && this.transcript.rejoin()) return this.publish();
    for (let edge = this.transcript.shown[side]; edge; edge = this.transcript.shown[side]) {
      const outermost = this.transcript.shown.rows.at(side === "older" ? 0 : -1);
      const page = await this.fetchPage(edge, signal).catch((error: unknown) => {
        if (!outermost || !failedWith(error, "STALE_TRANSCRIPT_CURSOR")) throw error;
        return this.fetchPage({ rowId: outermost.id }, signal);
      });
      if (!page) return;
      // A snapshot or a cut may have moved the edge while the page was on its way.
      if (this.transcript.shown[side] !== edge) continue;
      this.transcript.extend(side, page);
      return this.publish();
    }
  }

  /** Null when it was cancelled. */
  private async fetchPage(edge: Edge, signal: AbortSignal): Promise<Page | null> {
    const { chatId } = this;
    const request =
      "cursor" in edge ? { type: "chat.page" as const, ...edge } : { type: "chat.around" as const, ...edge };
    try {
      return (await this.link.query({ ...request, chatId }, "chat.page", signal)).page;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }

  private receive(frame: Frame): void {
    if (frame instanceof Uint8Array) return;
    if (frame.type === "chat.snapshot") {
      this.cursor = frame.cursor;
      this.latestState = keepUnchanged(this.latestState, frame.state);
      this.transcript.replace(frame.page);
    } else if (frame.type === "chat.patches" && this.cursor) {
      this.cursor = { epoch: this.cursor.epoch, seq: frame.seq };
      for (const patch of frame.patches) {
        if (patch.op === "state") this.latestState = keepUnchanged(this.latestState, patch.state);
        else this.transcript.apply(patch);
      }
    }
    this.refusal.value = null;
    this.heardAt.value = Date.now();
    this.cache.write(`chat ${this.chatId}`, this.toCache);
    if (this.fresh.value) return this.publishSoon();
    this.publish();
    this.fresh.value = true;
  }

  private refuse(failure: Failure): void {
    if (this.mayExistNow) return this.watch?.restart();
    this.refusal.value = failure;
    this.fresh.value = false;
    if (failedWith(failure, "SESSION_NOT_FOUND", "CONVERSATION_NOT_FOUND", "CWD_DENIED")) this.clear();
  }

  private readonly toCache = (): CachedChat | undefined =>
    this.latestState ? { state: this.latestState, end: this.transcript.end(CACHED_ROWS) } : undefined;

  private publish(): void {
    const { rows, older, newer, aside = false } = this.transcript.shown;
    const shown = this.rows.value;
    if (rows.length !== shown.length || rows.some((row, index) => row !== shown[index]))
      this.rows.value = [...rows];
    this.hasOlder.value = older !== null;
    this.hasNewer.value = newer !== null;
    this.aside.value = aside;
    this.state.value = this.latestState;
    const ids = this.transcript.liveRows.flatMap((row) => (row.kind === "prompt" && row.requestId) || []);
    const known = this.promptIds.value;
    if (ids.length !== known.size || ids.some((id) => !known.has(id))) this.promptIds.value = new Set(ids);
  }
}
