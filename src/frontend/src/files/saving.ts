// Hands a download to the browser. A large one is collected on disk, in the origin's private file system.

import { v4 as uuid } from "uuid";
import type { Bytes } from "@/link/pipe";

const IN_MEMORY_BYTES = 32 * 1024 * 1024;
/** Nothing tells when the browser has copied a download out. */
const KEPT_MS = 10 * 60 * 1000;
const FOLDER = "downloads";

export interface Sink {
  write(part: Bytes): unknown;
  save(name: string): Promise<void>;
  discard(): Promise<void>;
}

export async function openSink(size: number): Promise<Sink> {
  // Private windows, plain HTTP and older Safari have no such storage, or too little of it.
  const onDisk = size > IN_MEMORY_BYTES ? await diskSink(size).catch(() => null) : null;
  return onDisk ?? memorySink();
}

function memorySink(): Sink {
  // The browser may move a Blob to disk, which it cannot do with an array.
  const parts: Blob[] = [];
  return {
    write: (part) => parts.push(new Blob([part])),
    save: async (name) => offer(parts.splice(0), name),
    discard: async () => void parts.splice(0),
  };
}

async function diskSink(size: number): Promise<Sink | null> {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
  await removeLeftovers(folder);
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  if (quota - usage < size) return null;
  const id = uuid();
  const handle = await folder.getFileHandle(id, { create: true });
  const writer = await handle.createWritable();
  return {
    write: (part) => writer.write(part),
    async save(name) {
      await writer.close();
      offer([await handle.getFile()], name);
      setTimeout(() => void folder.removeEntry(id).catch(() => {}), KEPT_MS);
    },
    async discard() {
      await writer.abort();
      await folder.removeEntry(id);
    },
  };
}

/** Of pages that were closed early. A file that is being written is locked, and stays. */
async function removeLeftovers(folder: FileSystemDirectoryHandle): Promise<void> {
  for await (const entry of folder.values()) {
    if (entry.kind === "file" && (await entry.getFile()).lastModified < Date.now() - KEPT_MS)
      await folder.removeEntry(entry.name).catch(() => {});
  }
}

function offer(parts: Blob[], name: string): void {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
