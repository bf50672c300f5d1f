// What this browser knows comes first and at once; the computers' answers are added below it.

import { File, Search, TextSearch } from "@lucide/vue";
import { computed, type Ref } from "vue";
import { useRoute, useRouter } from "vue-router";
import type { FileMatch } from "@/generated/protocol";
import { hitLocation, useSearch, type Findings } from "@/history/search";
import { allChats } from "@/inbox/all-chats";
import type { Entry } from "@/inbox/sections";
import { useCurrentComputer, useNewChatComputer } from "@/shell/computer";
import { chatPath } from "@/shell/locations";
import { computers, hasSeveral } from "@/state/computers";
import { formatAge } from "@/ui/format";
import { useLoaded } from "@/ui/loaded";
import { projectLabel } from "@/workspace/project";
import { commonActions, otherActions } from "./actions";
import { matching, withoutRepeats, type GroupedOption, type Option } from "./options";

const PER_GROUP = 5;
/** A palette row is one line, so less may stand before the match than in the search page's. */
const LEAD_CHARACTERS = 24;

export function useOptions(typed: Ref<string>): { options: Ref<GroupedOption[]>; isSettled: Ref<boolean> } {
  const [route, router, computer] = [useRoute(), useRouter(), useCurrentComputer()];
  const chat = computed(() => computer.value.chats.find(String(route.params.chatId)));
  const workspace = computed(() => chat.value?.state.value?.workspace);
  const query = computed(() => typed.value.trim());
  const newChatOn = useNewChatComputer();
  for (const { readOnly, workspaces } of computers.value) if (!readOnly.value) void workspaces.refresh();

  const { findings, isAwaited, isOverdue } = useSearch(
    () => computers.value,
    () => ({ query: query.value }),
  );
  const files = useLoaded(
    async (signal) => {
      const { trouble, readOnly } = computer.value;
      if (trouble.value || readOnly.value || !workspace.value || !query.value) return null;
      const request = { type: "workspace.find", workspace: workspace.value, query: query.value } as const;
      return computer.value.link.query(request, "workspace.found", signal);
    },
    { keepsOld: true },
  );
  const isSettled = computed(() => (!isAwaited.value || isOverdue.value) && !files.isStale.value);

  const options = computed((): GroupedOption[] => {
    const actions = commonActions(computer.value, chat.value, newChatOn.value);
    const known = allChats.value.filter((entry) => entry.chat.chatId !== chat.value?.id).map(chatOption);
    if (!query.value) return shown({ Recent: known.slice(0, PER_GROUP), Actions: actions });

    actions.push(...otherActions(chat.value, router));
    const titled = (findings.value?.titled ?? []).map((entry) => awaited(chatOption(entry)));
    const matches = (files.value.value?.matches ?? []).filter((match) => !match.isDirectory);
    return shown({
      Actions: matching(actions, query.value).slice(0, PER_GROUP),
      Chats: withoutRepeats([...matching(known, query.value).slice(0, PER_GROUP), ...titled]).slice(
        0,
        PER_GROUP,
      ),
      Files: matches.slice(0, PER_GROUP).map(fileOption).map(awaited),
      Messages: [...hitOptions(findings.value).slice(0, PER_GROUP), searchOption(query.value)].map(awaited),
    });
  });
  return { options, isSettled };
}

const shown = (groups: Record<string, Option[]>): GroupedOption[] =>
  Object.entries(groups).flatMap(([group, options]) => options.map((option) => ({ ...option, group })));

const awaited = (option: Option): Option => ({ ...option, isAwaited: true });

function chatOption({ computer, chat }: Entry): Option {
  const to = chatPath(computer.serverId, chat.chatId);
  return {
    key: to,
    label: chat.title,
    detail: projectLabel(chat) + (hasSeveral.value ? ` on ${computer.name.value}` : ""),
    age: formatAge(chat.updatedAt, computer.now()),
    mark: { attention: chat.attention },
    target: { to },
  };
}

const fileOption = ({ name, path }: FileMatch): Option => ({
  key: `file ${path}`,
  label: name,
  detail: path.slice(0, -name.length - 1),
  mark: { icon: File },
  target: { to: { query: { panel: "files", file: path } } },
});

/** The newest hit of each chat. */
function hitOptions(findings: Findings | null): Option[] {
  return (findings?.results ?? []).flatMap(({ computer, chat, hits }) =>
    hits.slice(0, 1).map((hit) => ({
      key: `hit ${computer.serverId} ${chat.chatId}`,
      label: chat.title,
      snippet: hit.snippet.map((part, index) =>
        index === 0 && !part.matched ? { ...part, text: endOf(part.text) } : part,
      ),
      detail: chat.title,
      mark: { icon: TextSearch },
      target: { to: hitLocation(computer.serverId, chat.chatId, hit) },
    })),
  );
}

function endOf(text: string): string {
  const space = text.indexOf(" ", text.length - LEAD_CHARACTERS);
  return text.length > LEAD_CHARACTERS && space >= 0 ? `…${text.slice(space + 1)}` : text;
}

const searchOption = (q: string): Option => ({
  key: "search",
  label: `Search all chats for “${q}”`,
  mark: { icon: Search },
  target: { to: { path: "/search", query: { q } } },
});
