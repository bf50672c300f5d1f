// What the bundler, the page and the offline worker tell each other.

/** One build of the app, as paths from the site's root. */
export interface Build {
  /** The script that the page names. Its hash follows from every other script's. */
  entry: string;
  /** The script that a chat adds to it. */
  chat: string;
  /** What the inbox and a chat need, most of which a first visit has fetched anyway. */
  essential: string[];
  /** All else, but for grammars and fonts of other scripts, which are kept once they are used. */
  rest: string[];
}

export type OfflineRequest =
  /** `loaded` is what the page fetched, perhaps before the worker was there to see it. */
  { type: "started"; entry: string; loaded: string[] } | { type: "fetchRest" };
