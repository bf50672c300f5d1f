// The lasting link to one computer: it redials for ever, and carries requests over whichever pipe is up.

import { PROTOCOL_VERSION, type Reply, type Request } from "@/generated/protocol";
import { Call, type CallOptions, type Frame, type ReplyOf } from "./call";
import { Dial } from "./dial";
import { failedWith, Failure, stoppingAsOffline } from "./errors";
import { rejection, type Caller, type Greeting, type Rejected, type Welcome } from "./hello";
import type { Pipe } from "./pipe";
import { Wakeup } from "./wakeup";

export type LinkState =
  | { phase: "connecting"; failure: Failure | null }
  | { phase: "online"; welcome: Welcome }
  | { phase: "revoked" | "expired" | "barred" | "appTooOld" | "appTooNew"; failure: Failure };

export interface Watcher {
  /** Called each time the stream opens, so that the request can carry a cursor. */
  request(): Request;
  /** The next frame is not read until a returned promise resolves. */
  onFrame(frame: Frame): void | Promise<void>;
  /** The daemon refused. The watch tries again on the next connection, or on `restart`. */
  onRefusal(failure: Failure): void;
}

export interface Watch {
  restart(): void;
  stop(): void;
}

/** How long a request that is sent only once waits for the link. */
const REQUEST_PATIENCE_MS = 5000;
/** Mostly short, to notice a returning computer soon; at times long, for the slowest networks. */
const DIAL_DEADLINES_MS = [8000, 8000, 30_000];
/** A dial of this age may have begun on a network that is gone. */
const STUCK_DIAL_MS = 3000;
/** A ping that takes longer has a spare pipe dialled beside it. */
const SPARE_AFTER_MS = 80;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 2500;
const MISMATCH_PAUSE_MS = 15_000;
/** A connection that lasted this long is redialled with no pause. */
const HEALTHY_MS = 5000;
/** Between two tries of one request, so that a stream that keeps breaking cannot spin. */
const REPEAT_PAUSE_MS = 1000;

export class Link {
  state: LinkState = { phase: "connecting", failure: null };
  /** The computer's clock minus ours, to within a network delay. */
  clockOffsetMs = 0;
  /** When the last pipe that ended had last heard from the computer, in epoch milliseconds. */
  heardAt: number | null = null;
  private caller: Caller | null = null;
  private pipe: Pipe | null = null;
  private running = new AbortController();
  private readonly dialled = new Wakeup();
  private readonly nudged = new Wakeup();
  /** The dial in progress. */
  private dialling: Dial | null = null;
  /** Dialled while `pipe` is in doubt, to be the next connection. */
  private spare: Dial | null = null;

  /** While `isAwaited`, a dial that hangs gets others beside it. */
  constructor(
    private readonly onState: (state: LinkState) => void,
    private readonly isAwaited: () => boolean = () => true,
  ) {}

  /** Connects as `caller`, in place of any earlier one. A `greeting` that was welcomed saves the first dial. */
  start(caller: Caller, greeting?: Greeting): void {
    this.stop();
    if (greeting) this.spare = Dial.done(greeting);
    this.caller = caller;
    this.running = new AbortController();
    this.enter({ phase: "connecting", failure: null });
    void this.stayConnected(caller, this.running.signal);
  }

  stop(): void {
    this.running.abort();
    this.dialling?.abandon();
    this.dropSpare();
    this.pipe?.close();
    this.pipe = null;
  }

  /** Checks the link now: a pause ends, a stuck dial starts over, and a pipe that leaves a ping unheard is replaced. */
  probe(): void {
    if (this.dialling && Date.now() - this.dialling.since > STUCK_DIAL_MS) this.dialling.abandon();
    this.nudged.wake();
    if (this.pipe && this.caller) this.replaceIfSilent(this.pipe, this.caller).catch(() => {});
  }

  /** Starts a call, for raw frames or several replies. Fails with `OFFLINE` unless the link is up soon. */
  async open(request: Request, options: CallOptions = {}): Promise<Call> {
    if (!this.pipe) {
      this.nudged.wake();
      await this.dialled.wait(REQUEST_PATIENCE_MS, options.signal);
    }
    options.signal?.throwIfAborted();
    if (!this.pipe) throw ("failure" in this.state && this.state.failure) || Failure.offline();
    return new Call(this.pipe, request, options);
  }

  /** Sends a request once. After `OFFLINE`, it may or may not have been carried out. */
  async request<Type extends Reply["type"] = "ok">(
    request: Request,
    replyType: Type = "ok" as Type,
    options?: CallOptions,
  ): Promise<ReplyOf<Type>> {
    return onlyReply(await this.open(request, options), replyType);
  }

  /** Sends a request that is safe to repeat until it is answered, however long the link is down. */
  query<Type extends Reply["type"]>(
    request: Request,
    replyType: Type,
    signal?: AbortSignal,
  ): Promise<ReplyOf<Type>> {
    return this.persist((open) => onlyReply(open(request), replyType), signal);
  }

  /** Runs `attempt` whenever the link is up, until it ends other than with `OFFLINE`. */
  async persist<Result>(
    attempt: (open: (request: Request) => Call) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    for (;;) {
      signal?.throwIfAborted();
      const pipe = this.pipe;
      try {
        if (pipe) return await attempt((request) => new Call(pipe, request, { signal }));
      } catch (error) {
        if (!failedWith(error, "OFFLINE")) throw error;
      }
      if (!this.pipe) await this.dialled.wait(Infinity, signal);
      else if (this.pipe === pipe) await this.dialled.wait(REPEAT_PAUSE_MS, signal);
    }
  }

  /** Keeps a long-lived request open, across connections, until it is stopped. */
  watch(watcher: Watcher): Watch {
    let current = new AbortController();
    void this.keepWatching(watcher, current.signal);
    let stopped = false;
    return {
      restart: () => {
        if (stopped) return;
        current.abort();
        current = new AbortController();
        void this.keepWatching(watcher, current.signal);
      },
      stop: () => {
        stopped = true;
        current.abort();
      },
    };
  }

  private async keepWatching(watcher: Watcher, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.persist(
          (open) => follow(open(watcher.request()), watcher).catch(stoppingAsOffline),
          signal,
        );
      } catch (error) {
        if (signal.aborted) return;
        watcher.onRefusal(Failure.from(error));
        await this.dialled.wait(Infinity, signal);
      }
    }
  }

  /** Races a ping against a new dial, so that a pipe that died in silence costs no deadline. */
  private async replaceIfSilent(pipe: Pipe, caller: Caller): Promise<void> {
    const pong = onlyReply(new Call(pipe, { type: "host.ping" }), "ok");
    if (await Promise.race([pong, new Promise((resolve) => setTimeout(resolve, SPARE_AFTER_MS))])) return;
    if (this.pipe !== pipe || this.spare) return;
    const spare = (this.spare = Dial.begin(caller, DIAL_DEADLINES_MS[0]!));
    // Counted from now, since a page that thaws is first handed the packets from before it froze.
    // Any later packet keeps the pipe: on a busy one, the ping's answer waits behind the rest.
    const before = await pipe.heard();
    const first = await Promise.race([pong, spare.greeting]).catch(() => null);
    if (first && "pipe" in first && (await pipe.heard()) === before) pipe.drop();
    else if (this.spare === spare) this.dropSpare();
  }

  private dropSpare(): void {
    this.spare?.abandon();
    this.spare = null;
  }

  private async stayConnected(caller: Caller, signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; failures++) {
      const deadline = DIAL_DEADLINES_MS[failures % DIAL_DEADLINES_MS.length]!;
      const { state, pauseMs, onlineMs } = await this.connect(caller, deadline, signal);
      if (signal.aborted) return;
      this.pipe = null;
      this.enter(state);
      if (onlineMs !== undefined) failures = 0;
      if (pauseMs !== undefined) this.dropSpare();
      if (!this.spare && (onlineMs === undefined || onlineMs < HEALTHY_MS))
        await this.nudged.wait(pauseMs ?? backOff(failures), signal);
    }
  }

  /** One connection, from its dial to its end. */
  private async connect(caller: Caller, deadlineMs: number, signal: AbortSignal): Promise<Ending> {
    let pipe: Pipe | undefined;
    const dialling = (this.dialling = this.spare ?? Dial.race(caller, deadlineMs, this.isAwaited));
    this.spare = null;
    try {
      const greeting = await dialling.greeting.finally(() => {
        if (this.dialling === dialling) this.dialling = null;
      });
      pipe = greeting.pipe;
      if (!signal.aborted) {
        this.pipe = pipe;
        this.dialled.wake();
      }
      const reply = await greeting.reply;
      signal.throwIfAborted();
      if (reply.type === "rejected") return afterRejection(reply);
      if (reply.type !== "welcome") throw Failure.offline("no welcome");
      const since = Date.now();
      this.clockOffsetMs = reply.now - since;
      this.enter({ phase: "online", welcome: reply });
      this.heardAt = await pipe.closed;
      return { state: { phase: "connecting", failure: null }, onlineMs: Date.now() - since };
    } catch (error) {
      if (failedWith(error, "RELAY_BARRED"))
        return { state: { phase: "barred", failure: Failure.from(error) }, pauseMs: MISMATCH_PAUSE_MS };
      // A dial that hung has had its pause.
      const pauseMs = dialling.abandoned || Date.now() - dialling.since > STUCK_DIAL_MS ? 0 : undefined;
      return { state: { phase: "connecting", failure: Failure.from(error) }, pauseMs };
    } finally {
      pipe?.close();
    }
  }

  private enter(state: LinkState): void {
    this.state = state;
    this.onState(state);
  }
}

interface Ending {
  state: LinkState;
  pauseMs?: number;
  onlineMs?: number;
}

function afterRejection(reply: Rejected): Ending {
  const failure = rejection(reply);
  if (failure.code === "VERSION_MISMATCH") {
    const phase = reply.version > PROTOCOL_VERSION ? "appTooOld" : "appTooNew";
    return { state: { phase, failure }, pauseMs: MISMATCH_PAUSE_MS };
  }
  if (failure.code === "INVALID_CREDENTIALS")
    return { state: { phase: "revoked", failure }, pauseMs: Infinity };
  if (failure.code === "GRANT_EXPIRED") return { state: { phase: "expired", failure }, pauseMs: Infinity };
  const pauseMs = reply.retryAfterSeconds ? reply.retryAfterSeconds * 1000 : undefined;
  return { state: { phase: "connecting", failure }, pauseMs };
}

function backOff(failures: number): number {
  return Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
}

async function follow(call: Call, watcher: Watcher): Promise<never> {
  for await (const frame of call) await watcher.onFrame(frame);
  throw Failure.offline("the daemon ended the watch");
}

async function onlyReply<Type extends Reply["type"]>(call: Call, type: Type): Promise<ReplyOf<Type>> {
  try {
    return await call.expect(type);
  } finally {
    call.cancel();
  }
}
