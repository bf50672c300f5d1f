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
import type { Address, Bytes } from "./pipe";

/** A new stream must be acknowledged within this, plus what the dial took, or the pipe is dead. */
const SILENCE_MS = 2000;
const HEARD_AT_PRECISION_MS = 3000;

interface OpenPipe {
  connection: Connection;
  dialMs: number;
  silenceTimer?: ReturnType<typeof setTimeout>;
  ended: PromiseWithResolvers<void>;
}

const pipes = new Map<number, OpenPipe>();
const streams = new Map<number, Promise<Stream>>();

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

/** Iroh would go on trying in silence; this rejects as soon as the relay refuses or time is up. */
function giveUp(relay: string, deadlineMs: number): Promise<never> {
  return new Promise((_, reject) => {
    setTimeout(() => reject(new Error("the dial timed out")), deadlineMs);
    const signal = AbortSignal.timeout(deadlineMs);
    fetch(new URL("/ping", relay), { mode: "no-cors", cache: "no-store", signal }).catch(reject);
  });
}

/** Any packet counts as a sign of life, so a link that is merely slow or busy is kept. */
function expectToHear(pipe: OpenPipe): void {
  if (pipe.silenceTimer !== undefined) return;
  const heard = pipe.connection.heard();
  pipe.silenceTimer = setTimeout(() => {
    pipe.silenceTimer = undefined;
    if (pipe.connection.heard() === heard) pipe.ended.resolve();
  }, SILENCE_MS + pipe.dialMs);
}

const methods = {
  sign(secret: Bytes, message: Bytes) {
    return { publicKey: publicKey(secret) as Bytes, signature: sign(secret, message) as Bytes };
  },

  /** Gives the id of the fresh endpoint. With no `ownRelay`, the ticket's is used. */
  async dial(id: number, address: Address, ownRelay: string | null, alpn: string, deadlineMs: number) {
    const relay = ownRelay ?? relayOf(address.ticket);
    const started = performance.now();
    const endpoint = await Endpoint.bind(relay);
    const ended = Promise.withResolvers<void>();
    void ended.promise.then(() => endpoint.close());
    void endpoint.relayLost().then(ended.resolve);
    try {
      const dialling = endpoint.dial(hexToUint8Array(address.endpoint), alpn);
      const connection = await Promise.race([dialling, giveUp(relay, deadlineMs)]);
      void connection.closed().then(() => ended.resolve());
      pipes.set(id, { connection, dialMs: performance.now() - started, ended });
      return endpoint.id() as Bytes;
    } catch (error) {
      ended.resolve();
      throw error;
    }
  },

  async closed(id: number) {
    const { connection, ended } = named(pipes, id);
    let heard = connection.heard();
    let heardAt = Date.now();
    const listening = setInterval(() => {
      if (connection.heard() > heard) heardAt = Date.now();
      heard = connection.heard();
    }, HEARD_AT_PRECISION_MS);
    await ended.promise;
    clearInterval(listening);
    pipes.delete(id);
    return heardAt;
  },

  close(id: number) {
    pipes.get(id)?.ended.resolve();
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
