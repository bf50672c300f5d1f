import type { ChatSummary, SearchHit } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import type { Findings } from "./search";

interface OfChat {
  computer: Computer;
  chat: ChatSummary;
}

export type SearchRow = { key: string } & (
  | { kind: "heading"; text: string }
  | { kind: "moreTitles" }
  | ({ kind: "chat"; hasHits: boolean } & OfChat)
  | ({ kind: "hit"; hit: SearchHit } & OfChat)
  | ({ kind: "more" } & OfChat)
);

export const ROW_HEIGHTS: Record<SearchRow["kind"], number> = {
  heading: 36,
  chat: 48,
  hit: 80,
  more: 40,
  moreTitles: 40,
};

/** More would push the messages off the first screen. */
const FIRST_TITLES = 3;

/** Flat, so that a chat with thousands of hits is drawn only where it is in sight. */
export function searchRows({ titled, results }: Findings, withAllTitles: boolean): SearchRow[] {
  const keyOf = ({ computer, chat }: OfChat): string => `${computer.serverId} ${chat.chatId}`;
  const withHits = new Set(results.map(keyOf));
  const titles = titled
    .filter((found) => !withHits.has(keyOf(found)))
    .map((found): SearchRow => ({ kind: "chat", key: `title ${keyOf(found)}`, hasHits: false, ...found }));
  const messages = results.flatMap(({ hits, hasMore, ...found }): SearchRow[] => [
    { kind: "chat", key: keyOf(found), hasHits: true, ...found },
    ...hits.map((hit, index) => ({ kind: "hit" as const, key: `${index} ${keyOf(found)}`, hit, ...found })),
    ...(hasMore ? [{ kind: "more" as const, key: `more ${keyOf(found)}`, ...found }] : []),
  ]);
  if (titles.length === 0) return messages;
  if (!withAllTitles && messages.length > 0 && titles.length > FIRST_TITLES + 1)
    titles.splice(FIRST_TITLES, Infinity, { kind: "moreTitles", key: "more titles" });
  const section = (text: string, rows: SearchRow[]): SearchRow[] =>
    rows.length > 0 ? [{ kind: "heading", key: text, text }, ...rows] : [];
  return [...section("Titles", titles), ...section("Messages", messages)];
}
