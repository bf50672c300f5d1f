import { PROTOCOL_VERSION } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import { jsonFrame } from "@/link/frames";
import { Wakeup } from "@/link/wakeup";

export const address = { endpoint: "00".repeat(32), ticket: "endpoint" };
export const welcome = { type: "welcome", deviceId: "device", credential: null, host: {}, now: 0 };
export const rejected = (code: string, version = PROTOCOL_VERSION, retryAfterSeconds = null) => ({
  type: "rejected",
  error: { code, message: code, hint: null },
  version,
  retryAfterSeconds,
});

/**
 * A transport whose other end is the test, for orders of events that a real network cannot be made to repeat.
 * The browser tests cover the same ground on the real parts.
 */
export class FarEnd {
  reachable = true;
  /** A dial that begins meanwhile hears nothing, ever. */
  swallowing = false;
  dials = 0;
  dialMs = 0;
  /** What each pipe says that it has received. */
  packets = 0;
  helloReply: object = welcome;
  /** Gets each request, and a function that sends a reply. */
  serve: (request, reply: (message: object) => void) => void = (_, reply) => reply({ type: "ok" });
  private pipes = new Set<() => void>();

  get caller() {
    return {
      transport: this,
      address,
      deviceSecret: new Uint8Array(32),
      auth: { kind: "credential", credential: "c" },
    };
  }

  /** Breaks every connection. */
  cut() {
    for (const close of this.pipes) close();
  }

  get openPipes() {
    return this.pipes.size;
  }

  async sign() {
    return { publicKey: new Uint8Array(32), signature: new Uint8Array(64) };
  }

  async dial(_address, _alpn, deadlineMs, signal?: AbortSignal) {
    this.dials++;
    const takesMs = this.swallowing ? Infinity : this.dialMs;
    if (takesMs) await new Wakeup().wait(Math.min(takesMs, deadlineMs), signal);
    if (takesMs > deadlineMs || !this.reachable || signal?.aborted) throw Failure.offline();
    const { promise: closed, resolve } = Promise.withResolvers();
    const broken = closed.then(() => Promise.reject(Failure.offline()));
    broken.catch(() => {});
    const close = () => this.pipes.delete(close) && resolve(Date.now());
    this.pipes.add(close);
    signal?.addEventListener("abort", close);
    const open = () => {
      let replies;
      const reader = new ReadableStream({ start: (controller) => (replies = controller) }).getReader();
      let cancelled = false;
      const reply = (message) => this.pipes.has(close) && !cancelled && replies.enqueue(jsonFrame(message));
      return {
        read: () => Promise.race([broken, reader.read().then(({ value }) => value)]),
        write: async (bytes) => {
          if (!this.pipes.has(close)) throw Failure.offline();
          const message = JSON.parse(new TextDecoder().decode(bytes.subarray(5)));
          if (message.auth) reply(this.helloReply);
          else if (this.helloReply.type === "welcome") this.serve(message, reply);
        },
        cancel: () => {
          cancelled = true;
          replies.error(Failure.offline());
        },
      };
    };
    return { localId: new Uint8Array(32), closed, close, drop: close, open, heard: async () => this.packets };
  }
}
