// What the keys of the phone's key row send.

export type Arrow = "up" | "down" | "right" | "left";

const ARROW_FINALS: Record<Arrow, string> = { up: "A", down: "B", right: "C", left: "D" };
/** Those that the rule of `withCtrl` does not cover, as xterm has them. */
const CTRL_EXCEPTIONS: Record<string, string> = { " ": "\0", "?": "\x7f", "/": "\x1f", "-": "\x1f" };

export function arrowSequence(
  arrow: Arrow,
  { ctrl, application }: Record<"ctrl" | "application", boolean>,
): string {
  return `\x1b${ctrl ? "[1;5" : application ? "O" : "["}${ARROW_FINALS[arrow]}`;
}

/** What was typed, as if Ctrl had been held. Anything but one such key passes unchanged. */
export function withCtrl(typed: string): string {
  if (/^[@-_a-z]$/.test(typed)) return String.fromCharCode(typed.charCodeAt(0) & 0x1f);
  return typed.length === 1 ? (CTRL_EXCEPTIONS[typed] ?? typed) : typed;
}
