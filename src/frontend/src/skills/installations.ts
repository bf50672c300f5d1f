import type { InstalledSkill } from "@/generated/protocol";
import { useLoaded, type Loaded } from "@/ui/loaded";
import { linkTo } from "./context";

/** The most workspaces that one listing may name. */
const MOST_WORKSPACES = 64;

/** The skills that Regy installed, globally or in any of these projects. */
export function useInstallations(
  serverId: string,
  projects: () => string[] | null,
): Loaded<InstalledSkill[]> {
  return useLoaded(async (signal) => {
    const workspaces = projects()?.slice(0, MOST_WORKSPACES);
    const { items } = await linkTo(serverId).query(
      { type: "skills.installed.list", includeAll: true, workspaces, foldersOnly: true },
      "skills.installed.listed",
      signal,
    );
    return items.filter((skill) => skill.managed);
  });
}
