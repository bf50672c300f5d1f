// One paired computer: its link, and everything that this browser knows of it.

import { dequal } from "dequal/lite";
import { computed, markRaw, shallowRef, watch, type ShallowRef } from "vue";
import type { Answer, HostInfo } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import type { Greeting, Welcome } from "@/link/hello";
import { Link, type LinkState } from "@/link/link";
import type { Bytes, Transport } from "@/link/pipe";
import { Cache } from "./cache";
import { onVisible, tellAllTabs } from "./changes";
import { Followed } from "./followed";
import { Grant, grantIn } from "./grant";
import { Inbox } from "./inbox";
import { Models } from "./models";
import { OpenChats } from "./open-chats";
import { Outbox } from "./outbox";
import { announceParting } from "./parting";
import { Remembered } from "./remembered";
import { stored, type PairedComputer } from "./storage";

/** A shorter break is not worth the user's attention. */
const QUIET_MS = 2000;

const EXPIRED = new Failure(
  "GRANT_EXPIRED",
  "This device’s access has expired.",
  "Its chats are gone from this browser. Run `regy-pc-agent pair` on the computer for a new link.",
);

/** What to tell the user about the link. Null while all is well. */
export interface Trouble {
  kind: "reconnecting" | "revoked" | "expired" | "barred" | "appTooOld" | "appTooNew";
  failure: Failure | null;
  /** When what is shown was last known to be current, in epoch milliseconds. */
  seenAt: number | null;
}

export class Computer {
  readonly serverId: string;
  readonly host: ShallowRef<HostInfo>;
  /** What to call it. No other computer in this browser has the same. */
  readonly name = shallowRef("");
  /** When one of its pages was last gone to, as this tab knows it. */
  readonly usedAt: ShallowRef<number>;
  /** This device may watch its chats, and nothing more. */
  readonly readOnly = computed(() => this.grant.access.value.role === "readOnly");
  readonly online = computed(() => this.linkState.value.phase === "online");
  readonly trouble = computed<Trouble | null>(() => {
    const state = this.linkState.value;
    // The computer drops an expired device from its list in time, and then takes it for a stranger.
    if (state.phase === "expired" || (state.phase !== "online" && this.grant.isOver.value))
      return { kind: "expired", failure: EXPIRED, seenAt: null };
    if (state.phase === "online" || (state.phase === "connecting" && !this.overdue.value)) return null;
    const kind = state.phase === "connecting" ? "reconnecting" : state.phase;
    return { kind, failure: state.failure, seenAt: this.seenAt.value };
  });
  /** It will not answer until the user has done something about it. */
  readonly refuses = computed(() => (this.trouble.value?.kind ?? "reconnecting") !== "reconnecting");
  /** Only pairing again brings it back. */
  readonly hasParted = computed(() => ["revoked", "expired"].includes(this.trouble.value?.kind ?? ""));

  readonly link = new Link(
    (state) => this.enter(state),
    () => !document.hidden,
  );
  readonly grant: Grant;
  readonly cache: Cache;
  readonly outbox: Outbox;
  readonly inbox: Inbox;
  readonly models: Models;
  readonly providers: Followed<"provider.listed">;
  readonly workspaces: Remembered<"workspace.listed">;
  readonly chats = new OpenChats(this);

  private readonly linkState = shallowRef<LinkState>({ phase: "connecting", failure: null });
  private readonly overdue = shallowRef(false);
  private readonly seenAt = shallowRef<number | null>(null);
  private overdueTimer?: ReturnType<typeof setTimeout>;
  private readonly closed = new AbortController();

  constructor(private record: PairedComputer) {
    markRaw(this);
    const { signal } = this.closed;
    this.serverId = record.serverId;
    this.host = shallowRef(record.host);
    this.usedAt = shallowRef(record.usedAt ?? record.pairedAt);
    this.grant = new Grant(signal);
    this.cache = new Cache(this.serverId, signal);
    this.outbox = new Outbox(
      this.serverId,
      this.link,
      (entry, fate) => this.chats.find(entry.chatId)?.noteSettled(entry, fate),
      signal,
    );
    this.inbox = new Inbox(this.link, this.cache, this.outbox, signal);
    this.models = new Models(this.link, this.cache);
    this.providers = new Followed(this.link, this.cache, { type: "provider.list" }, "provider.listed");
    this.workspaces = new Remembered(this.link, this.cache, { type: "workspace.list" }, "workspace.listed");
    void this.cache.read("inbox").then((cached) => (this.seenAt.value ??= cached?.at ?? null));
    watch(this.hasParted, (has) => has && this.wipe(), { flush: "sync" });
    onVisible(() => this.link.probe(), signal);
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.link.probe(), { signal });
  }

  get deviceId(): string {
    return this.record.deviceId;
  }

  /** The time on the computer's clock, to compare with the times that it sends. */
  now(): number {
    return Date.now() + this.link.clockOffsetMs;
  }

  /** Sent once and never kept for later, when the question might mean something else. */
  async answer(chatId: string, questionId: string, answer: Answer): Promise<void> {
    await this.link.request({ type: "chat.answer", chatId, questionId, answer });
  }

  /** Makes it the computer that new chats start on. */
  noteUsed(): void {
    this.usedAt.value = Date.now();
    void this.store({ usedAt: this.usedAt.value });
  }

  async rename(nickname: string): Promise<void> {
    await this.store({ nickname });
    tellAllTabs("computers");
  }

  /** Connects with `record`'s credential, in place of any earlier one. */
  connect(record: PairedComputer, transport: Transport, deviceSecret: Bytes, greeting?: Greeting): void {
    this.record = record;
    this.grant.set(record);
    const auth = { kind: "credential", credential: record.credential } as const;
    this.link.start({ transport, address: record, deviceSecret, auth }, greeting);
  }

  close(): void {
    this.closed.abort();
    this.link.stop();
    clearTimeout(this.overdueTimer);
  }

  private enter(state: LinkState): void {
    if (this.online.value) this.seenAt.value = this.link.heardAt;
    this.linkState.value = state;
    if (state.phase === "online") {
      clearTimeout(this.overdueTimer);
      this.overdueTimer = undefined;
      this.overdue.value = false;
      this.host.value = state.welcome.host;
      void this.remember(state.welcome);
    } else {
      this.overdueTimer ??= setTimeout(() => (this.overdue.value = true), QUIET_MS);
    }
  }

  /** What the user typed stays; what came from the computer goes. */
  private wipe(): void {
    this.chats.clear();
    this.inbox.clear();
    for (const { reply } of [this.models, this.providers, this.workspaces]) reply.value = null;
    void this.cache.clear();
    void announceParting(this.serverId);
  }

  private async remember(welcome: Welcome): Promise<void> {
    const change = { host: welcome.host, ...grantIn(welcome) };
    const isRenamed = !dequal(change.host, this.record.host);
    this.record = { ...this.record, ...change };
    this.grant.set(change);
    await this.store(change);
    if (isRenamed) tellAllTabs("computers");
  }

  private async store(change: Partial<PairedComputer>): Promise<void> {
    await stored(async (database) => {
      const { store, done } = database.transaction("computers", "readwrite");
      const update = store
        .get(this.serverId)
        .then((record) => record && store.put({ ...record, ...change }, this.serverId));
      await Promise.all([update, done]);
    });
  }
}
