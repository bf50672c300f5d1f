import { concatUint8Arrays } from "uint8array-extras";
import type { FileInfo } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import type { Link } from "@/link/link";
import type { Bytes } from "@/link/pipe";

export interface Reading {
  path: string;
  offset?: number;
  length?: number;
  /** The version that earlier parts came from. */
  version?: string;
  signal?: AbortSignal;
  /** Called once, before any part. */
  onOpen?(file: FileInfo): void | Promise<void>;
  /** No more is read until a returned promise resolves. */
  onPart(part: Bytes): unknown;
}

/** Reads a range of a file. After a break in the link it goes on where it was, unless the file changed. */
export function readFile(link: Link, reading: Reading): Promise<FileInfo> {
  const { path, offset = 0, length, signal } = reading;
  let opened: FileInfo | undefined;
  let received = 0;
  return link.persist(async (open) => {
    const call = open({
      type: "file.read",
      path,
      offset: offset + received,
      length: length && length - received,
      version: opened?.version ?? reading.version,
    });
    for await (const frame of call) {
      if (frame instanceof Uint8Array) {
        received += frame.length;
        await reading.onPart(frame);
      } else if (frame.type === "file.opened" && !opened) {
        opened = frame.file;
        await reading.onOpen?.(opened);
      } else if (frame.type === "ok" && opened) return opened;
    }
    throw Failure.offline("the stream ended inside a file");
  }, signal);
}

export async function readBytes(
  link: Link,
  range: Omit<Reading, "onPart">,
): Promise<{ file: FileInfo; bytes: Bytes }> {
  const parts: Bytes[] = [];
  const file = await readFile(link, { ...range, onPart: (part) => parts.push(part) });
  return { file, bytes: concatUint8Arrays(parts) };
}
