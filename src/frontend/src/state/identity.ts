import { dequal } from "dequal/lite";

/** `next`, with every part that equals its part of `previous` taken from there, so that Vue skips it. */
export function keepUnchanged<Value extends object>(previous: Value | null, next: Value): Value {
  if (!previous) return next;
  if (dequal(previous, next)) return previous;
  const kept = { ...next };
  for (const key in kept) if (dequal(previous[key], kept[key])) kept[key] = previous[key];
  return kept;
}
