// Uploads and downloads. They belong to the page, so they go on while the user looks elsewhere.

import { shallowReactive, shallowRef } from "vue";
import type { Call } from "@/link/call";
import { failedWith, Failure } from "@/link/errors";
import type { Link } from "@/link/link";
import { baseName } from "@/ui/format";
import { readFile } from "./reading";
import { openSink, type Sink } from "./saving";

const PART_BYTES = 256 * 1024;
const DONE_SHOWN_MS = 6000;

export const transfers = shallowReactive<Transfer[]>([]);
/** Rises whenever an upload has changed a folder. */
export const uploadsDone = shallowRef(0);

let nextId = 0;
/** Uploads take turns, so that the first of many files is whole soonest. */
let uploading: Promise<unknown> = Promise.resolve();

export abstract class Transfer {
  readonly id = nextId++;
  readonly size = shallowRef(0);
  readonly moved = shallowRef(0);
  readonly state = shallowRef<"moving" | "done" | Failure>("moving");
  private readonly cancelling = new AbortController();
  protected readonly signal = this.cancelling.signal;

  constructor(
    readonly link: Link,
    readonly name: string,
  ) {}

  async start(): Promise<void> {
    if (!transfers.includes(this)) transfers.push(this);
    [this.state.value, this.moved.value] = ["moving", 0];
    try {
      await this.move();
      this.state.value = "done";
      setTimeout(() => this.dismiss(), DONE_SHOWN_MS);
    } catch (error) {
      this.state.value = Failure.from(error);
    }
  }

  /** Cancels it, if it is under way. */
  dismiss(): void {
    this.cancelling.abort();
    if (transfers.includes(this)) transfers.splice(transfers.indexOf(this), 1);
  }

  protected abstract move(): Promise<void>;
}

export class Download extends Transfer {
  constructor(
    link: Link,
    private readonly path: string,
  ) {
    super(link, baseName(path));
  }

  protected async move(): Promise<void> {
    let sink: Sink | undefined;
    try {
      await readFile(this.link, {
        path: this.path,
        signal: this.signal,
        onOpen: async ({ size }) => void (sink = await openSink((this.size.value = size))),
        onPart: (part) => {
          this.moved.value += part.length;
          return sink?.write(part);
        },
      });
      await sink?.save(this.name);
    } catch (error) {
      await sink?.discard().catch(() => {});
      throw error;
    }
  }
}

export class Upload extends Transfer {
  private ifTaken: "ask" | "replace" | "keepBoth" = "ask";
  /** Set when both files were kept. */
  readonly renamedTo = shallowRef<string | null>(null);

  constructor(
    link: Link,
    private readonly folder: string,
    private readonly file: File,
  ) {
    super(link, file.name);
    this.size.value = file.size;
  }

  /** The user's answer when the name is taken. */
  decide(choice: "replace" | "keepBoth"): Promise<void> {
    this.ifTaken = choice;
    return this.start();
  }

  protected move(): Promise<void> {
    const turn = uploading.then(() => this.store());
    uploading = turn.catch(() => {});
    return turn;
  }

  private async store(): Promise<void> {
    for (let copy = 1; ; copy++) {
      try {
        return await this.write(copy === 1 ? this.name : numbered(this.name, copy));
      } catch (error) {
        if (this.ifTaken !== "keepBoth" || !failedWith(error, "FILE_EXISTS")) throw error;
      }
    }
  }

  private async write(name: string): Promise<void> {
    const [path, replace] = [`${this.folder}/${name}`, this.ifTaken === "replace"];
    const request = { type: "file.write", path, size: this.file.size, replace } as const;
    const call = await this.link.open(request, { bulk: true, signal: this.signal });
    try {
      await Promise.all([this.send(call), this.follow(call)]);
      if (name !== this.name) this.renamedTo.value = name;
      uploadsDone.value++;
    } finally {
      call.cancel();
    }
  }

  private async send(call: Call): Promise<void> {
    // When the stream refuses bytes, its replies tell why.
    const sent = (sending: Promise<void>): Promise<boolean> =>
      sending.then(
        () => true,
        () => false,
      );
    for (let start = 0; start < this.file.size; start += PART_BYTES) {
      const part = await this.file.slice(start, start + PART_BYTES).arrayBuffer();
      if (!(await sent(call.send(new Uint8Array(part))))) return;
    }
    await sent(call.finish());
  }

  private async follow(call: Call): Promise<void> {
    for await (const frame of call) {
      if (frame instanceof Uint8Array) continue;
      if (frame.type === "file.written") return;
      if (frame.type === "file.progress") this.moved.value = frame.received;
    }
    throw Failure.offline("the stream ended inside an upload");
  }
}

/** `notes.tar.gz` becomes `notes 2.tar.gz`, and `.env` becomes `.env 2`. */
export const numbered = (name: string, copy: number): string =>
  name.replace(/^(.+?)((?:\.tar)?\.[^.]+)?$/s, `$1 ${copy}$2`);

addEventListener("beforeunload", (event) => {
  if (transfers.some(({ state }) => state.value === "moving")) event.preventDefault();
});
