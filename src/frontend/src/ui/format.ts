import { computed } from "vue";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

// Each is made when it is first used, since that takes milliseconds.
const compact = computed(
  () => new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }),
);
const dayOfYear = computed(() => new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" }));
const monthOfYear = computed(() => new Intl.DateTimeFormat(undefined, { month: "short", year: "numeric" }));
const timeOfDay = computed(() => new Intl.DateTimeFormat(undefined, { timeStyle: "short" }));

export function formatDuration(ms: number): string {
  if (ms < 950) return `${(Math.max(ms, 100) / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const formatCost = (dollars: number): string =>
  dollars > 0 && dollars < 0.005 ? "<$0.01" : `$${dollars.toFixed(2)}`;

/** 1234567 is "1.23M". */
export const formatCount = (count: number): string => compact.value.format(count);

export function formatBytes(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${["B", "kB", "MB", "GB"][power]}`;
}

export function formatAge(at: number, now: number): string {
  const age = now - at;
  if (age < MINUTE) return "now";
  if (age < HOUR) return `${Math.floor(age / MINUTE)}m`;
  if (age < DAY) return `${Math.floor(age / HOUR)}h`;
  if (age < 7 * DAY) return `${Math.floor(age / DAY)}d`;
  return (age < 300 * DAY ? dayOfYear : monthOfYear).value.format(at);
}

/** The time, with the day unless that is today. */
export function formatMoment(at: number): string {
  const today = new Date(at).toDateString() === new Date().toDateString();
  const time = timeOfDay.value.format(at);
  return today ? time : `${dayOfYear.value.format(at)}, ${time}`;
}

/** Providers wrap their errors in JSON: `401 {"error":{"message":"Bad key"}}` is "Bad key (401)". */
export function formatProviderError(error: string): string {
  const found = /^(?:(\d{3}):? )?\{(?:.*?"message":|"error":)\s*"([^"\\]+)"/s.exec(error);
  const [, status, message] = found ?? [];
  return message ? `${message}${status ? ` (${status})` : ""}` : error;
}

export const baseName = (path: string): string => path.split("/").findLast(Boolean) ?? path;

/** `path` as seen from `folder`, or unchanged when it lies outside. */
export const relativeTo = (folder: string, path: string): string =>
  path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;

export const withTilde = (path: string, home: string | undefined): string =>
  home && `${path}/`.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;

/** A piece of an answer as one line of plain text. */
export const withoutMarkdown = (text: string): string => text.replace(/```\w*|`|\*\*|^#+ |(?<=\s)##+ /g, "");
