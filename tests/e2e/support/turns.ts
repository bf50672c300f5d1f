import { expect, type Page } from "@playwright/test";
import { script, transcript } from "./app";
import type { Regy } from "./regy";

/** The scripted model's `words` answer. */
export const words = (count: number) => Array.from({ length: count }, (_, n) => `w${n}`).join(" ");

/** Waits until the transcript holds each of `count` words once, in order. */
export async function expectWords(page: Page, count: number) {
  const shown = async () => (await transcript(page).innerText()).match(/\bw\d+\b/g)?.join(" ");
  await expect.poll(shown).toBe(words(count));
}

/** A prompt whose turn waits in a command until `release` is called, and then answers with `after`. */
export function heldTurn(regy: Regy, after: object) {
  const command = "echo hol''ding; until [ -e released ]; do sleep 0.05; done";
  return {
    prompt: `hold ${script({ tools: [{ name: "bash", args: { command } }] }, after)}`,
    reached: (page: Page) => expect(transcript(page)).toContainText("holding"),
    release: () => regy.write("released", ""),
  };
}
