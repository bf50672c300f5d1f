import { baseName } from "@/ui/format";

/** The folder that a chat's own worktree was made from; any other folder is its own project. */
export const projectOf = (workspace: string): string => workspace.replace(/\/\.regy-worktrees\/[^/]+/, "");

export const projectLabel = (workspace: string): string => baseName(projectOf(workspace));
