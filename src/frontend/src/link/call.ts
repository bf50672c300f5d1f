import type { Reply, Request } from "@/generated/protocol";
import { Failure } from "./errors";
import { FrameReader, jsonFrame, rawFrame } from "./frames";
import type { Bytes, ByteStream, Pipe } from "./pipe";

export type ReplyOf<Type extends Reply["type"]> = Extract<Reply, { type: Type }>;
export type Frame = Reply | Bytes;

export interface CallOptions {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** What this call sends yields to all other calls. For uploads. */
  bulk?: boolean;
}

/** A request of this size, such as a prompt with images, must not hold up Stop. */
const BULK_REQUEST_BYTES = 64 * 1024;

/** One request on a stream of its own. Read it to its end, or cancel it. */
export class Call {
  private readonly stream: ByteStream;
  private readonly frames: FrameReader<Reply>;
  private readonly signal?: AbortSignal;

  constructor(pipe: Pipe, request: Request, { signal, bulk }: CallOptions = {}) {
    signal?.throwIfAborted();
    const bytes = jsonFrame(request);
    this.stream = pipe.open(bulk || bytes.length > BULK_REQUEST_BYTES ? -1 : 0);
    this.frames = new FrameReader(this.stream);
    this.signal = signal;
    signal?.addEventListener("abort", this.cancel);
    // When this fails, reading tells why: the daemon's refusal, or the broken link.
    this.stream.write(bytes).catch(() => {});
  }

  /** Sends a raw frame. Await it: it waits for as long as the daemon does not read. */
  async send(bytes: Uint8Array): Promise<void> {
    await this.stream.write(rawFrame(bytes));
  }

  /** Tells the daemon that no more raw frames follow. Replies still come. */
  finish(): Promise<void> {
    return this.stream.finish();
  }

  readonly cancel = (): void => {
    this.signal?.removeEventListener("abort", this.cancel);
    this.stream.cancel();
  };

  /** The next reply or raw frame, and null at the end. An `error` reply is thrown as a `Failure`. */
  async next(): Promise<Frame | null> {
    try {
      const frame = await this.frames.next();
      this.signal?.throwIfAborted();
      if (frame === null) this.cancel();
      else if (!(frame instanceof Uint8Array) && frame.type === "error") throw Failure.refused(frame);
      return frame;
    } catch (error) {
      this.cancel();
      this.signal?.throwIfAborted();
      throw error;
    }
  }

  /** The next frame, which must be a reply of this type. */
  async expect<Type extends Reply["type"]>(type: Type): Promise<ReplyOf<Type>> {
    const frame = await this.next();
    if (frame === null) throw Failure.offline("the stream ended with no reply");
    if (!(frame instanceof Uint8Array) && frame.type === type) return frame as ReplyOf<Type>;
    this.cancel();
    throw new Failure(
      "INVALID_MESSAGE",
      "The computer gave an unexpected reply.",
      "Update Regy there, then reload.",
    );
  }

  /** Leaving the loop cancels the call. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Frame, void> {
    try {
      for (let frame = await this.next(); frame !== null; frame = await this.next()) yield frame;
    } finally {
      this.cancel();
    }
  }
}
