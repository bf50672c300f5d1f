import { Failure } from "./errors";
import type { Address } from "./pipe";

export interface PairingLink extends Address {
  serverId: string;
  code: string;
}

/** Whether a URL or its fragment is meant as a pairing link, whole or not. */
export function isPairingLink(text: string): boolean {
  return /#(.*&)?(transport|endpoint|ticket|pair)=/s.test(text);
}

/** Reads a link or its fragment. A terminal may have wrapped it, so white space is ignored. */
export function parsePairingLink(text: string): PairingLink {
  const fields = new URLSearchParams(text.slice(text.indexOf("#") + 1).replace(/\s|%20|%0[AD]/gi, ""));
  const field = (name: string, shape: RegExp): string => {
    const value = fields.get(name);
    if (value !== null && shape.test(value)) return value;
    throw new Failure(
      "INVALID_MESSAGE",
      `This pairing link is incomplete: its \`${name}\` part is ${value === null ? "missing" : "damaged"}.`,
      "Copy the whole link, or run `regy-pc-agent pair` for a new one.",
    );
  };
  field("transport", /^iroh$/i);
  return {
    endpoint: field("endpoint", /^[0-9a-f]{64}$/i).toLowerCase(),
    ticket: field("ticket", /^endpoint[a-z2-7]+$/i).toLowerCase(),
    serverId: field("server", /^[\w-]{22}$/),
    code: field("pair", /^[0-9a-z]{12}$/i).toUpperCase(),
  };
}
