import { greet, type Caller, type Greeting } from "./hello";
import { Wakeup } from "./wakeup";

/** How long a dial goes on alone, and how long each one beside it lasts. */
const FRESH_DIAL_MS = 2500;

/** One attempt to connect. */
export class Dial {
  readonly since = Date.now();
  readonly greeting: Promise<Greeting>;
  private readonly abandoning = new AbortController();

  static begin(caller: Caller, deadlineMs: number): Dial {
    return new Dial((signal) => greet(caller, deadlineMs, signal));
  }

  /**
   * A dial that began on a dead network stays dead when the network returns, and looks like one on a slow network.
   * So it keeps all its time, and while `isAwaited`, short ones follow each other beside it. The first to connect wins.
   */
  static race(caller: Caller, deadlineMs: number, isAwaited: () => boolean): Dial {
    return new Dial(async (abandoned) => {
      const first = Dial.begin(caller, deadlineMs);
      let fresh: Dial | undefined;
      const decided = new AbortController();
      abandoned.addEventListener("abort", () => [first, fresh].forEach((dial) => dial?.abandon()));

      async function redial(): Promise<Dial> {
        for (let since = first.since; ;) {
          await new Wakeup().wait(since + FRESH_DIAL_MS - Date.now(), decided.signal);
          decided.signal.throwIfAborted();
          since = Date.now();
          if (!isAwaited()) continue;
          fresh = Dial.begin(caller, FRESH_DIAL_MS);
          if (await fresh.greeting.catch(() => null)) return fresh;
        }
      }

      let winner: Dial | undefined;
      try {
        winner = await Promise.race([first.greeting.then(() => first), redial()]);
        return await winner.greeting;
      } finally {
        decided.abort();
        for (const dial of [first, fresh]) if (dial !== winner) dial?.abandon();
      }
    });
  }

  static done(greeting: Greeting): Dial {
    return new Dial((signal) => {
      signal.addEventListener("abort", () => greeting.pipe.close());
      return Promise.resolve(greeting);
    });
  }

  private constructor(connect: (abandoned: AbortSignal) => Promise<Greeting>) {
    this.greeting = connect(this.abandoning.signal);
    // Nobody waits for a spare that was not needed.
    this.greeting.then(({ reply }) => reply).catch(() => {});
  }

  get abandoned(): boolean {
    return this.abandoning.signal.aborted;
  }

  /** Also closes the pipe, if there is one by now. */
  abandon(): void {
    this.abandoning.abort();
  }
}
