import type { ChatSummary } from "@/generated/protocol";
import { baseName } from "@/ui/format";

export type Place = Pick<ChatSummary, "workspace" | "project">;

export const projectOf = ({ workspace, project }: Place): string => project ?? workspace;

export const projectLabel = (place: Place): string => baseName(projectOf(place));
