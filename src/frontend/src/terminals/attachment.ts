// Joins an emulator to a terminal on the computer, again after each break in the link.

import type { Terminal } from "@xterm/xterm";
import { shallowRef } from "vue";
import type { TerminalSize } from "@/generated/protocol";
import type { Call, Frame } from "@/link/call";
import { Failure } from "@/link/errors";
import type { Link } from "@/link/link";
import { painted } from "@/state/frame";
import type { Emulator } from "./emulator";

/** Output that may wait for the emulator. Beyond it we stop reading, which slows the program down. */
const UNDRAWN_BYTES = 128 * 1024;
const FRAME_BYTES = 64 * 1024;
const CTRL_C_BYTE = 3;
const HIDE_CURSOR = "\x1b[?25l";

const same = (a?: TerminalSize, b?: TerminalSize): boolean => a?.cols === b?.cols && a?.rows === b?.rows;

export class Attachment {
  readonly phase = shallowRef<"connecting" | "live" | "exited">("connecting");
  readonly failure = shallowRef<Failure | null>(null);
  /** Another device has set a size that does not fill this screen exactly. */
  readonly isMisfit = shallowRef(false);
  private readonly terminal: Terminal;
  private running = new AbortController();
  private call: Call | null = null;
  private sending = Promise.resolve();
  private unsent = 0;
  private undrawn = 0;
  private isResizing = false;
  /** The next frame has the screen, and those behind it the scrollback. */
  private isFirstLook = false;

  constructor(
    private readonly link: Link,
    private readonly terminalId: string,
    private readonly emulator: Emulator,
  ) {
    this.terminal = emulator.terminal;
    this.start();
  }

  start(): void {
    this.stop();
    const { signal } = (this.running = new AbortController());
    this.failure.value = null;
    this.link
      .persist((open) => {
        // A device that reconnects in someone's pocket must not take the size from the one in use.
        const size = this.isMisfit.value || document.hidden ? undefined : this.emulator.fittingSize();
        return this.follow(open({ type: "terminal.attach", terminalId: this.terminalId, size }));
      }, signal)
      .catch((error: unknown) => signal.aborted || (this.failure.value = Failure.from(error)));
  }

  stop(): void {
    this.running.abort();
  }

  /** Keys typed while the link is down are dropped: replayed later, they could mean anything. */
  type(keys: Uint8Array): void {
    // Ctrl-C must not queue behind a paste, and a new stream leaves the rest of that behind.
    if (keys.length === 1 && keys[0] === CTRL_C_BYTE && this.unsent > FRAME_BYTES) this.start();
    const call = this.call;
    for (let start = 0; call && start < keys.length; start += FRAME_BYTES) {
      const part = keys.subarray(start, start + FRAME_BYTES);
      this.unsent += part.length;
      // When a send fails, reading tells why.
      this.sending = this.sending
        .then(() => call.send(part))
        .catch(() => {})
        .then(() => void (this.unsent -= part.length));
    }
  }

  /** Makes the terminal this screen's size. One request at a time, so that the last size wins. */
  async fit(): Promise<void> {
    this.isMisfit.value = false;
    if (this.phase.value === "exited") {
      // Its stream has ended, so no new size would come back.
      const size = this.emulator.fittingSize() ?? this.terminal;
      return this.terminal.resize(size.cols, size.rows);
    }
    if (this.isResizing) return;
    this.isResizing = true;
    try {
      let asked: TerminalSize = this.terminal;
      for (let size; (size = this.emulator.fittingSize()) && !same(size, asked); asked = size)
        await this.link.request({ type: "terminal.resize", terminalId: this.terminalId, size });
    } catch {
      // The next attach carries the size.
    } finally {
      this.isResizing = false;
    }
  }

  private async follow(call: Call): Promise<void> {
    this.call = call;
    try {
      for await (const frame of call) await this.show(frame);
      if (this.phase.value !== "exited") throw Failure.offline("the daemon ended the terminal's stream");
    } finally {
      if (this.call === call) {
        this.call = null;
        if (this.phase.value === "live") this.phase.value = "connecting";
      }
    }
  }

  private async show(frame: Frame): Promise<void> {
    if (frame instanceof Uint8Array) {
      this.undrawn += frame.length;
      this.terminal.write(frame, () => (this.undrawn -= frame.length));
      if (this.isFirstLook) {
        this.isFirstLook = false;
        await this.drawn();
        if (!document.hidden) await painted();
      } else if (this.undrawn > UNDRAWN_BYTES) await this.drawn();
    } else if (frame.type === "terminal.redraw" || frame.type === "terminal.resized") {
      await this.drawn();
      this.terminal.resize(frame.size.cols, frame.size.rows);
      this.isMisfit.value = !this.isResizing && !same(frame.size, this.emulator.fittingSize() ?? frame.size);
      this.phase.value = "live";
      this.isFirstLook ||= frame.type === "terminal.redraw";
    } else if (frame.type === "terminal.exited") {
      this.terminal.write(HIDE_CURSOR);
      await this.drawn();
      this.phase.value = "exited";
      await this.fit();
    }
  }

  private drawn(): Promise<void> {
    return new Promise((resolve) => (this.undrawn > 0 ? this.terminal.write("", resolve) : resolve()));
  }
}
