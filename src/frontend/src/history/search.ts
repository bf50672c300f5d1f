// One search over several computers, each page by page.

import { computed, type Ref } from "vue";
import type { RouteLocationRaw } from "vue-router";
import type { ChatSummary, Indexing, SearchHit, SearchResult } from "@/generated/protocol";
import { chatPath } from "@/shell/locations";
import type { Computer } from "@/state/computer";
import type { On } from "@/state/each";
import { withoutMarkdown } from "@/ui/format";
import { useLoaded } from "@/ui/loaded";
import { useAnswers, type Answers } from "./answers";

/** The fields of the request, but for the cursor. */
export interface Asked {
  query: string;
  chatId?: string;
  profile?: string | null;
}

/** What one computer has found so far. */
interface Found {
  asked: Asked;
  titled: ChatSummary[];
  results: (SearchResult & { page: number })[];
  pages: number;
  olderCursor: string | null;
  indexing: Indexing | null;
}

export interface Findings {
  asked: Asked;
  titled: On<{ chat: ChatSummary }>[];
  /** The chat with the newest hit first. A later page goes after the earlier ones, where it moves nothing. */
  results: On<SearchResult>[];
  indexing: Indexing | null;
}

export interface Search extends Answers<Found> {
  findings: Readonly<Ref<Findings | null>>;
  /** Asks each computer that has more for its next page. */
  loadOlder(): Promise<unknown>;
}

export const hitLocation = (serverId: string, chatId: string, hit: SearchHit): RouteLocationRaw => ({
  path: chatPath(serverId, chatId),
  query: { at: hit.rowId },
  state: { found: hit.snippet.flatMap(({ matched, text }) => (matched ? text : [])) },
});

export function useSearch(computers: () => readonly Computer[], question: () => Asked): Search {
  const answers = useAnswers<Found>(
    () => computers().filter(({ refuses }) => !refuses.value),
    (computer) =>
      useLoaded(
        async (signal) => {
          const asked = question();
          const nothing = { asked, titled: [], results: [], pages: 0, olderCursor: null, indexing: null };
          return asked.query.trim() ? withNextPage(computer, nothing, signal) : null;
        },
        // Older chats are read last, so a full page does not change any more.
        { keepsOld: true, isPartial: (found) => !!found?.indexing && !found.olderCursor },
      ),
  );
  const extended = new WeakSet<Found>();
  const loadOlder = (): Promise<unknown> =>
    Promise.all(
      answers.parts.value.map(async ({ computer, value, isStale }) => {
        const found = value.value;
        if (!found?.olderCursor || isStale.value || extended.has(found)) return;
        extended.add(found);
        const longer = await withNextPage(computer, found);
        if (value.value === found) value.value = longer;
      }),
    );
  return { ...answers, loadOlder, findings: computed(() => together(answers.shown.value)) };
}

function together(all: On<{ value: Found }>[]): Findings | null {
  if (!all[0]) return null;
  const titled = all.flatMap(({ computer, value }) => value.titled.map((chat) => ({ computer, chat })));
  return {
    asked: all[0].value.asked,
    titled: all.length > 1 ? titled.sort((a, b) => b.chat.updatedAt - a.chat.updatedAt) : titled,
    results: all
      .flatMap(({ computer, value }) => value.results.map((result) => ({ computer, ...result })))
      .sort((a, b) => a.page - b.page || (b.hits[0]?.at ?? 0) - (a.hits[0]?.at ?? 0)),
    indexing: all.find(({ value }) => value.indexing)?.value.indexing ?? null,
  };
}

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

/** A chat that comes again keeps its place. It grows only when it is the one chat being searched. */
async function withNextPage({ link }: Computer, found: Found, signal?: AbortSignal): Promise<Found> {
  const { asked, pages, olderCursor: cursor } = found;
  const page = await link.query({ type: "history.search", ...asked, cursor }, "history.found", signal);
  const byChat = new Map(found.results.map((result) => [result.chat.chatId, result]));
  for (const result of page.results) {
    const [earlier, hits] = [byChat.get(result.chat.chatId), result.hits.map(asShown)];
    const change = asked.chatId ? { hits: [...(earlier?.hits ?? []), ...hits] } : { hasMore: true };
    byChat.set(result.chat.chatId, earlier ? { ...earlier, ...change } : { ...result, hits, page: pages });
  }
  return {
    asked,
    titled: [...found.titled, ...page.titled],
    results: [...byChat.values()],
    pages: pages + 1,
    olderCursor: page.olderCursor,
    indexing: page.indexing,
  };
}
