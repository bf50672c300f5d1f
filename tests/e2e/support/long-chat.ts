import { createHash, randomUUID } from "node:crypto";
import type { Regy } from "./regy";

/** Hex words, which deflate little. */
function noise(seed: number, bytes: number) {
  return createHash("shake128", { outputLength: bytes / 2 })
    .update(String(seed))
    .digest("hex")
    .replace(/(.{7})./g, "$1 ");
}

/** Stores a conversation of `question N` and `answer N.`, and gives its id. */
export function storeLongChat(regy: Regy, turns: number, answerBytes: number) {
  const turn = (n: number) => [
    said("user", `question ${n}`),
    said("assistant", `${noise(n, answerBytes)}\n\nanswer ${n}.`),
  ];
  return storeChat(regy, Array.from({ length: turns }, (_, n) => turn(n)).flat());
}

export const said = (role: string, text: string) => ({ role, content: [{ type: "text", text }] });

/** Stores messages as Pi would, and gives the conversation's id. */
export function storeChat(regy: Regy, messages: Array<{ role: string }>) {
  const id = randomUUID();
  const at = Date.now() - 86_400_000;
  const timestamp = new Date(at).toISOString();
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  const usage = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0, totalTokens: 2, cost };
  const answer = {
    role: "assistant",
    api: "openai-completions",
    provider: "scripted",
    model: "plain",
    usage,
    stopReason: "stop",
  };
  const entryId = (index: number) => (index < 0 ? null : index.toString(16).padStart(8, "0"));
  const entries = messages.map((given, index) => {
    const message = { ...(given.role === "assistant" && answer), ...given, timestamp: at + index };
    return { type: "message", id: entryId(index), parentId: entryId(index - 1), timestamp, message };
  });
  const header = { type: "session", version: 3, id, timestamp, cwd: regy.workspace };
  const folder = `--${regy.workspace.slice(1).replaceAll("/", "-")}--`;
  const lines = [header, ...entries].map((entry) => `${JSON.stringify(entry)}\n`);
  regy.write(
    `../.pi/agent/sessions/${folder}/${timestamp.replace(/[:.]/g, "-")}_${id}.jsonl`,
    lines.join(""),
  );
  return id;
}
