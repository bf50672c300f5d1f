// One search over several computers, page by page.

import type { RouteLocationRaw } from "vue-router";
import type { ChatSummary, Indexing, SearchHit, SearchResult } from "@/generated/protocol";
import { chatPath } from "@/shell/locations";
import type { Computer } from "@/state/computer";
import { withoutMarkdown } from "@/ui/format";

export interface Asked {
  computers: readonly Computer[];
  query: string;
  chatId?: string;
}

type On<Value> = Value & { computer: Computer };

export interface Findings {
  asked: Asked;
  titled: On<{ chat: ChatSummary }>[];
  /** The chat with the newest hit first. */
  results: On<SearchResult>[];
  older: On<{ cursor: string }>[];
  indexing: Indexing | null;
}

export const hitLocation = (serverId: string, chatId: string, hit: SearchHit): RouteLocationRaw => ({
  path: chatPath(serverId, chatId),
  query: { at: hit.rowId },
});

export async function search(asked: Asked, signal: AbortSignal): Promise<Findings | null> {
  if (!asked.query.trim() || asked.computers.length === 0) return null;
  const nothing = { asked, titled: [], results: [], older: [], indexing: null };
  return addPages(
    nothing,
    asked.computers.map((computer) => ({ computer, cursor: null })),
    signal,
  );
}

export const searchOlder = (findings: Findings): Promise<Findings> => addPages(findings, findings.older);

/** A prompt is shown verbatim, an answer without its marks. */
const asShown = (hit: SearchHit): SearchHit =>
  hit.isPrompt
    ? hit
    : {
        ...hit,
        snippet: hit.snippet.map((part) =>
          part.matched ? part : { ...part, text: withoutMarkdown(part.text) },
        ),
      };

async function addPages(
  { asked, titled, results }: Findings,
  wanted: On<{ cursor: string | null }>[],
  signal?: AbortSignal,
): Promise<Findings> {
  const { query, chatId } = asked;
  const pages = await Promise.all(
    wanted.map(async ({ computer, cursor }) => ({
      computer,
      ...(await computer.link.query(
        { type: "history.search", query, chatId, cursor },
        "history.found",
        signal,
      )),
    })),
  );
  const added = pages.flatMap(({ computer, results }) =>
    results.map((result) => ({ computer, ...result, hits: result.hits.map(asShown) })),
  );
  return {
    asked,
    titled: [
      ...titled,
      ...pages.flatMap(({ computer, titled }) => titled.map((chat) => ({ computer, chat }))),
    ],
    results: merge(
      results,
      added.sort((a, b) => (b.hits[0]?.at ?? 0) - (a.hits[0]?.at ?? 0)),
      !!chatId,
    ),
    older: pages.flatMap(({ computer, olderCursor }) =>
      olderCursor ? [{ computer, cursor: olderCursor }] : [],
    ),
    indexing: pages.find((page) => page.indexing)?.indexing ?? null,
  };
}

/** A chat that comes again keeps its place. It grows only when it is the one chat being searched. */
function merge(shown: On<SearchResult>[], added: On<SearchResult>[], grows: boolean): On<SearchResult>[] {
  const byChat = new Map<string, On<SearchResult>>();
  for (const result of [...shown, ...added]) {
    const key = chatPath(result.computer.serverId, result.chat.chatId);
    const earlier = byChat.get(key);
    const change = grows ? { hits: [...(earlier?.hits ?? []), ...result.hits] } : { hasMore: true };
    byChat.set(key, earlier ? { ...earlier, ...change } : result);
  }
  return [...byChat.values()];
}
