// Giving Pi a message. Pi tells an extension nothing of how that went, so the caller watches for it.
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI, InputEvent } from "@earendil-works/pi-coding-agent";
import type { Link } from "./link.js";

const POLL_MS = 10;

export function submit(
  pi: ExtensionAPI,
  text: string,
  images: InputEvent["images"],
  deliverAs: "steer" | "followUp",
): void {
  pi.sendUserMessage([{ type: "text", text }, ...(images ?? [])], { deliverAs, expandPromptTemplates: true });
}

/** For what Pi has no event for. False when the time is up, or Pi has left the conversation. */
export async function until(link: Link, holds: () => boolean, patienceMs = Infinity): Promise<boolean> {
  for (let waited = 0; link.isCurrent; waited += POLL_MS) {
    if (holds()) return true;
    if (waited >= patienceMs) break;
    await sleep(POLL_MS);
  }
  return false;
}
