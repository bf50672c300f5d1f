// What a file is to the viewer: an image, text that is read as it is scrolled to, or neither.

import { uint8ArrayToBase64 } from "uint8array-extras";
import { shallowRef } from "vue";
import type { FileInfo } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import type { Link } from "@/link/link";
import type { Bytes } from "@/link/pipe";
import { readBytes } from "./reading";

export const FIRST_BYTES = 128 * 1024;
const FURTHER_BYTES = 1024 * 1024;
const TEXT_LIMIT = 16_000_000;
const IMAGE_LIMIT = 25_000_000;
/** As git tells text from binary. */
const SNIFFED_BYTES = 8000;
const IMAGE_TYPES = new Map([
  ...["avif", "bmp", "gif", "jpeg", "png", "webp"].map((type) => [type, type] as const),
  ["ico", "x-icon"],
  ["jpg", "jpeg"],
  ["svg", "svg+xml"],
]);

export type Contents = { file: FileInfo } & (
  { kind: "text"; text: FileText } | { kind: "image"; url: string } | { kind: "binary" | "largeImage" }
);

const extension = (path: string): string => path.toLowerCase().split(".").at(-1) ?? "";
export const isImage = (path: string): boolean => IMAGE_TYPES.has(extension(path));
export const isMarkdown = (path: string): boolean => ["md", "markdown"].includes(extension(path));

export async function readContents(link: Link, path: string, signal: AbortSignal): Promise<Contents> {
  const { file, bytes } = await readBytes(link, { path, length: FIRST_BYTES, signal });
  const imageType = IMAGE_TYPES.get(extension(path));
  if (imageType) {
    if (file.size > IMAGE_LIMIT) return { file, kind: "largeImage" };
    const rest = { path, offset: bytes.length, version: file.version, signal };
    const parts = file.size > bytes.length ? [bytes, (await readBytes(link, rest)).bytes] : [bytes];
    return {
      file,
      kind: "image",
      url: await imageUrl(new Blob(parts, { type: `image/${imageType}` }), signal),
    };
  }
  const encoding = encodingOf(bytes);
  return encoding
    ? { file, kind: "text", text: new FileText(link, file, encoding, bytes, signal) }
    : { file, kind: "binary" };
}

async function imageUrl(image: Blob, signal: AbortSignal): Promise<string> {
  // Opened in a tab, an SVG runs its scripts, and behind a `blob:` address it would run them as us.
  if (image.type.includes("svg"))
    return `data:${image.type};base64,${uint8ArrayToBase64(new Uint8Array(await image.arrayBuffer()))}`;
  const url = URL.createObjectURL(image);
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  return url;
}

/** Null for what is no text. Windows tools save UTF-16, with a byte-order mark. */
function encodingOf(start: Bytes): string | null {
  if (start[0] === 0xff && start[1] === 0xfe) return "utf-16le";
  if (start[0] === 0xfe && start[1] === 0xff) return "utf-16be";
  return start.subarray(0, SNIFFED_BYTES).includes(0) ? null : "utf-8";
}

export class FileText {
  readonly lines = shallowRef<string[]>([]);
  readonly bytesRead = shallowRef(0);
  private readonly decoder: TextDecoder;
  private unfinished = "";
  private reading: Promise<void> | null = null;

  constructor(
    private readonly link: Link,
    readonly file: FileInfo,
    encoding: string,
    start: Bytes,
    private readonly signal: AbortSignal,
  ) {
    this.decoder = new TextDecoder(encoding);
    this.take(start);
  }

  get isWhole(): boolean {
    return this.bytesRead.value >= this.file.size;
  }

  get hasMore(): boolean {
    return !this.isWhole && this.bytesRead.value < TEXT_LIMIT;
  }

  /** Reads on until there are this many lines, or no more to show. */
  async readTo(line: number): Promise<void> {
    while (this.hasMore && this.lines.value.length < line)
      await (this.reading ??= this.readFurther().finally(() => (this.reading = null)));
  }

  private async readFurther(): Promise<void> {
    const offset = this.bytesRead.value;
    const length = Math.min(FURTHER_BYTES, this.file.size - offset, TEXT_LIMIT - offset);
    const { file, bytes } = await readBytes(this.link, {
      path: this.file.path,
      offset,
      length,
      signal: this.signal,
    });
    // A log that grows may be read on; anything else that changed would be shown half old, half new.
    if (file.version !== this.file.version && file.size <= this.file.size)
      throw new Failure("FILE_CHANGED", "The file has changed since it was opened.", "Reload it.");
    this.take(bytes);
  }

  private take(bytes: Bytes): void {
    this.bytesRead.value += bytes.length;
    const lines = (this.unfinished + this.decoder.decode(bytes, { stream: this.hasMore })).split(/\r?\n/);
    this.unfinished = this.hasMore || lines.at(-1) === "" ? (lines.pop() ?? "") : "";
    this.lines.value = this.lines.value.concat(lines);
  }
}
