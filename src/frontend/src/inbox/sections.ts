import type { ChatSummary } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import { projectLabel, projectOf } from "@/workspace/project";
import { STATES } from "./states";

export interface Entry {
  computer: Computer;
  chat: ChatSummary;
}

export type InboxItem = { key: string } & (
  { kind: "heading"; label: string; project?: Entry } | ({ kind: "chat"; withProject: boolean } & Entry)
);

/** On a desktop, this many of the latest chats stand under their projects, a few to each. */
const GROUPED_CHATS = 30;
const IDLE_PER_PROJECT = 5;
const SECTIONS = { needsYou: "Needs you", working: "Working", failed: "Done", done: "Done", idle: "Recent" };

const byUrgency = (a: Entry, b: Entry): number =>
  STATES[a.chat.attention].rank - STATES[b.chat.attention].rank;

function section(key: string, heading: { label: string; project?: Entry }, entries: Entry[]): InboxItem[] {
  const rows = entries.map((entry): InboxItem => ({
    kind: "chat",
    key: `${entry.computer.serverId}/${entry.chat.chatId}`,
    withProject: !heading.project,
    ...entry,
  }));
  return rows.length > 0 ? [{ kind: "heading", key, ...heading }, ...rows] : [];
}

/** `entries` are the latest first, here and below. */
export function byState(entries: readonly Entry[]): InboxItem[] {
  const sections = Map.groupBy(entries.toSorted(byUrgency), ({ chat }) => SECTIONS[chat.attention]);
  return [...sections].flatMap(([label, inSection]) => section(label, { label }, inSection));
}

/** What is older goes in one list at the end, where further pages can join it without moving anything. */
export function byProject(entries: readonly Entry[]): InboxItem[] {
  const projects = new Map<string, Entry[]>();
  const earlier: Entry[] = [];
  for (const [index, entry] of entries.entries()) {
    const key = `${entry.computer.serverId}:${projectOf(entry.chat)}`;
    const project = projects.get(key) ?? [];
    const hasRoom = (): boolean =>
      project.filter(({ chat }) => chat.attention === "idle").length < IDLE_PER_PROJECT;
    if (entry.chat.attention !== "idle" || (index < GROUPED_CHATS && hasRoom()))
      projects.set(key, [...project, entry]);
    else earlier.push(entry);
  }
  const asks = (project: Entry[]): number =>
    Number(project.some(({ chat }) => chat.attention === "needsYou"));
  const grouped = [...projects]
    .sort(([, a], [, b]) => asks(b) - asks(a))
    .flatMap(([key, project]) =>
      section(
        key,
        { label: project[0] ? projectLabel(project[0].chat) : "", project: project[0] },
        project.sort(byUrgency),
      ),
    );
  return [...grouped, ...section("earlier", { label: "Earlier" }, earlier)];
}

/** The chat after `currentId` among those that ask something; when no other does, one that failed or is unread. */
export function nextWaiting(entries: readonly Entry[], currentId: string | undefined): Entry | undefined {
  for (const state of ["needsYou", "failed", "done"]) {
    const waiting = entries.filter(({ chat }) => chat.attention === state);
    const next = waiting[(waiting.findIndex(({ chat }) => chat.chatId === currentId) + 1) % waiting.length];
    if (next && next.chat.chatId !== currentId) return next;
  }
  return undefined;
}
