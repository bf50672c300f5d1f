// What every skills page needs to know about its computer.

import { computed, type ComputedRef } from "vue";
import type { InstalledSkill } from "@/generated/protocol";
import type { Link } from "@/link/link";
import type { Computer } from "@/state/computer";
import { findComputer } from "@/state/computers";
import { baseName, withTilde } from "@/ui/format";

/** The shell draws a page only for a computer that is paired. */
export const computerOf = (serverId: string): Computer => findComputer(serverId)!;

export const linkTo = (serverId: string): Link => computerOf(serverId).link;

export const shortPath = (serverId: string, path: string): string =>
  withTilde(path, findComputer(serverId)?.host.value.homeDir);

export const projectName = (workspace: string): string => `“${baseName(workspace)}”`;

/** A skill's folder, or its file if it has no folder of its own. */
export const placeOf = (serverId: string, { path }: InstalledSkill): string =>
  shortPath(serverId, path).replace(/\/SKILL\.md$/, "");

/** The workspaces that the user works in, the likeliest first. Null until they are known. */
export function useProjects(serverId: string): ComputedRef<string[] | null> {
  const { workspaces } = computerOf(serverId);
  void workspaces.refresh();
  const joined = computed(() => {
    const reply = workspaces.reply.value;
    if (!reply) return workspaces.failure.value ? "" : null;
    return [...new Set([reply.suggested ?? "", ...reply.recent])].join("\0");
  });
  // Compared as text, so that a refresh which changes nothing reloads nothing.
  return computed(() => joined.value?.split("\0").filter(Boolean) ?? null);
}
