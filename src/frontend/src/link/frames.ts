// A frame is the payload's length (4 bytes, big-endian), a kind byte, then the payload.

import { concatUint8Arrays } from "uint8array-extras";
import { Failure } from "./errors";
import type { Bytes } from "./pipe";

/** Of a payload, also once inflated. */
export const MAX_FRAME_BYTES = 16 * 1024 * 1024;
const HEADER_BYTES = 5;
const JSON_KIND = 0;
const RAW_KIND = 1;
const DEFLATED = 0x80;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** A lone surrogate, as left by a cut emoji, is no valid JSON string to the daemon. */
const wellFormed = (_key: string, value: unknown): unknown =>
  typeof value === "string" ? value.toWellFormed() : value;

export function jsonFrame(message: object): Bytes {
  return frame(JSON_KIND, encoder.encode(JSON.stringify(message, wellFormed)));
}

export function rawFrame(payload: Uint8Array): Bytes {
  return frame(RAW_KIND, payload);
}

function frame(kind: number, payload: Uint8Array): Bytes {
  if (payload.length > MAX_FRAME_BYTES) {
    throw new Failure(
      "LIMIT_EXCEEDED",
      "The message is over 16 MiB.",
      "Send it in parts, or with fewer images.",
    );
  }
  const bytes = new Uint8Array(HEADER_BYTES + payload.length);
  new DataView(bytes.buffer).setUint32(0, payload.length);
  bytes[4] = kind;
  bytes.set(payload, HEADER_BYTES);
  return bytes;
}

/** Cuts a byte stream into frames, and pulls no more than the next frame needs. */
export class FrameReader<Message> {
  private unread: Bytes = new Uint8Array();

  constructor(private readonly source: { read(): Promise<Bytes | null> }) {}

  /** A JSON frame as a message, a raw one as bytes, and null at the end. */
  async next(): Promise<Message | Bytes | null> {
    if (!(await this.fill())) return null;
    const header = new DataView((await this.take(HEADER_BYTES)).slice().buffer);
    const length = header.getUint32(0);
    const kind = header.getUint8(4);
    if (length > MAX_FRAME_BYTES) throw malformed("is over 16 MiB");
    if ((kind & ~DEFLATED) > RAW_KIND) throw malformed("is of an unknown kind");
    const sent = await this.take(length);
    try {
      const payload = kind & DEFLATED ? await inflate(sent) : sent;
      return kind & RAW_KIND ? payload : (JSON.parse(decoder.decode(payload)) as Message);
    } catch (error) {
      throw error instanceof Failure ? error : malformed("is damaged");
    }
  }

  private async fill(): Promise<boolean> {
    while (this.unread.length === 0) {
      const chunk = await this.source.read();
      if (!chunk) return false;
      this.unread = chunk;
    }
    return true;
  }

  private async take(length: number): Promise<Bytes> {
    if (this.unread.length >= length) return this.advance(length);
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      if (!(await this.fill())) throw Failure.offline("the stream ended inside a frame");
      const part = this.advance(length - filled);
      bytes.set(part, filled);
      filled += part.length;
    }
    return bytes;
  }

  private advance(length: number): Bytes {
    const part = this.unread.subarray(0, length);
    this.unread = this.unread.subarray(length);
    return part;
  }
}

async function inflate(deflated: Bytes): Promise<Bytes> {
  const reader = new Response(deflated).body!.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks: Bytes[] = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    length += next.value.length;
    if (length > MAX_FRAME_BYTES) {
      await reader.cancel();
      throw malformed("is over 16 MiB");
    }
    chunks.push(next.value);
  }
  return concatUint8Arrays(chunks, length);
}

function malformed(fault: string): Failure {
  return new Failure(
    "INVALID_MESSAGE",
    `A reply from the computer ${fault}.`,
    "Update Regy there, then reload.",
  );
}
