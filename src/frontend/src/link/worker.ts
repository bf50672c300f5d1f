// The Worker that runs Iroh, so that ciphers and QUIC stay off the page's thread.
// The page names pipes and streams by numbers of its own, and so never waits for a handle.

import { hexToUint8Array } from "uint8array-extras";
import init, {
  Endpoint,
  publicKey,
  sign,
  ticketRelay,
  type Connection,
  type Stream,
} from "../../iroh/pkg/regy_pipe";
import { shakeHands } from "./handshake";
import type { Bytes } from "./pipe";

/** A new stream must be acknowledged within this, plus what the dial took, or the pipe is dead. */
const SILENCE_MS = 2000;
const HEARD_AT_PRECISION_MS = 3000;

interface OpenPipe {
  connection: Connection;
  dialMs: number;
  /** The wait for a packet beyond the first `heard`. */
  silence?: { heard: number; timer: ReturnType<typeof setTimeout> };
  /** Resolves with the time at which the other end was last heard. */
  closed: Promise<number>;
  end(): void;
}

/** Ends a pipe, from its dial on. */
const enders = new Map<number, () => void>();
const pipes = new Map<number, OpenPipe>();
const streams = new Map<number, Promise<Stream>>();
/** The relays that failed their last probe. */
const doubted = new Set<string>();

function named<Value>(values: Map<number, Value>, id: number): Value {
  const value = values.get(id);
  if (!value) throw new Error("closed");
  return value;
}

function relayOf(ticket: string): string {
  const named = ticketRelay(ticket);
  if (!named) throw new Error("the ticket names no relay");
  const relay = new URL(named);
  // Safari refuses the certificate of a host name that ends in a dot.
  relay.hostname = relay.hostname.replace(/\.$/, "");
  return relay.href;
}

async function probe(relay: string, deadlineMs: number): Promise<"up" | "down" | "refusing"> {
  const options = { cache: "no-store", signal: AbortSignal.timeout(deadlineMs) } as const;
  const answer = await fetch(new URL("/ping", relay), options).catch(() => null);
  if (answer?.ok) doubted.delete(relay);
  else doubted.add(relay);
  return answer?.ok ? "up" : answer?.status === 403 ? "refusing" : "down";
}

/** For a pipe that broke or never came up. An orderly close would open some ten more WebSockets, to say goodbye. */
async function abandon(endpoint: Endpoint, dialling: Promise<Connection>): Promise<void> {
  endpoint.abandon();
  (await dialling).close();
}

async function lastHeard(connection: Connection, ended: Promise<void>): Promise<number> {
  let heard = connection.heard();
  let heardAt = Date.now();
  const listening = setInterval(() => {
    if (connection.heard() > heard) heardAt = Date.now();
    heard = connection.heard();
  }, HEARD_AT_PRECISION_MS);
  await ended;
  clearInterval(listening);
  return heardAt;
}

/** Any packet counts as a sign of life, so a link that is merely slow or busy is kept. */
function expectToHear(pipe: OpenPipe): void {
  const heard = pipe.connection.heard();
  // A wait that has been answered says nothing about this stream.
  if (pipe.silence?.heard === heard) return;
  clearTimeout(pipe.silence?.timer);
  const timer = setTimeout(() => pipe.connection.heard() === heard && pipe.end(), SILENCE_MS + pipe.dialMs);
  pipe.silence = { heard, timer };
}

const methods = {
  sign(secret: Bytes, message: Bytes) {
    return { publicKey: publicKey(secret) as Bytes, signature: sign(secret, message) as Bytes };
  },

  relayOf,

  /** Gives the id of the fresh endpoint, or null when the relay refuses this page's origin. */
  async dial(id: number, host: string, relay: string, alpn: string, deadlineMs: number) {
    const started = performance.now();
    const { promise: ended, resolve: end } = Promise.withResolvers<void>();
    let isOrderly = false;
    enders.set(id, () => {
      isOrderly = pipes.has(id);
      end();
    });
    const deadline = setTimeout(end, deadlineMs);
    void ended.then(() => enders.delete(id));
    let isRefused = false;
    // Iroh would go on trying a relay that refuses, in silence.
    const isUp = probe(relay, deadlineMs).then((found) => {
      isRefused = found === "refusing";
      // A probe may have been lost on an old connection of the browser's, while the dial made a new one.
      if (pipes.has(id)) doubted.delete(relay);
      else if (found !== "up") end();
      return found === "up";
    });
    const fail = (): null => {
      if (isRefused) return null;
      throw new Error("the dial failed");
    };
    // Chromium holds back each of a page's WebSockets, by up to five seconds, once many have failed.
    // So a computer that is off gets none, or it would slow the way to the others.
    if (doubted.has(relay) && !(await Promise.race([isUp, ended]))) return fail();

    const endpoint = await Endpoint.bind(relay);
    const relayLost = endpoint.relayLost().then(end);
    const dialling = shakeHands(() => endpoint.dial(hexToUint8Array(host), alpn), ended);
    dialling
      .then((connection) => connection.closed())
      .then(
        () => end(),
        () => end(),
      );
    void ended.then(async () => {
      await Promise.allSettled([
        isOrderly ? endpoint.close() : abandon(endpoint, dialling),
        relayLost,
        dialling,
      ]);
      endpoint.free();
    });

    const connection = await Promise.race([dialling, ended]);
    clearTimeout(deadline);
    if (!connection) return fail();
    pipes.set(id, {
      connection,
      dialMs: performance.now() - started,
      closed: lastHeard(connection, ended),
      end,
    });
    return endpoint.id() as Bytes;
  },

  /** Ask this once of each pipe. */
  closed(id: number) {
    return named(pipes, id).closed.finally(() => pipes.delete(id));
  },

  heard(id: number) {
    return named(pipes, id).connection.heard();
  },

  close(id: number) {
    enders.get(id)?.();
  },

  drop(id: number) {
    pipes.get(id)?.end();
  },

  async open(pipeId: number, id: number, priority: number) {
    const pipe = named(pipes, pipeId);
    const opening = pipe.connection.open(priority);
    streams.set(id, opening);
    expectToHear(pipe);
    await opening;
  },

  async read(id: number) {
    return ((await (await named(streams, id)).read()) as Bytes | undefined) ?? null;
  },

  async write(id: number, bytes: Bytes) {
    await (await named(streams, id)).write(bytes);
  },

  async finish(id: number) {
    await (await named(streams, id)).finish();
  },

  async cancel(id: number) {
    const opening = named(streams, id);
    streams.delete(id);
    await (await opening).cancel();
  },
};

export type Methods = typeof methods;
export interface WorkerCall {
  id: number;
  method: keyof Methods;
  parameters: unknown[];
}
export type WorkerResult = { id: number; value: unknown } | { id: number; error: string };

const loaded = init();
// The page replaces a Worker that reports an error: after a failed download or a panic, this one is of no use.
loaded.catch(reportError);

async function serve({ id, method, parameters }: WorkerCall): Promise<void> {
  await loaded;
  try {
    const value: unknown = await Reflect.apply(methods[method], null, parameters);
    postMessage({ id, value } satisfies WorkerResult, {
      transfer: value instanceof Uint8Array ? [value.buffer] : [],
    });
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) reportError(error);
    postMessage({ id, error: String(error) } satisfies WorkerResult);
  }
}

addEventListener("message", (event: MessageEvent<WorkerCall>) => void serve(event.data));
