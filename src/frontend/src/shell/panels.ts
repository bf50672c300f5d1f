import { FileDiff, Folder, SquareTerminal } from "@lucide/vue";
import { defineAsyncComponent, type Component } from "vue";

export interface PanelProps {
  serverId: string;
  chatId: string;
  workspace: string;
}

export interface Panel {
  /** Its value of `?panel=`. */
  id: string;
  label: string;
  icon: Component;
  /** Takes `PanelProps` and fills a flex column. Wrap it in `defineAsyncComponent`. */
  component: Component;
}

/** The tabs to the right of a chat; on a phone each covers the screen. */
export const panels: Panel[] = [
  {
    id: "changes",
    label: "Changes",
    icon: FileDiff,
    component: defineAsyncComponent(() => import("@/review/ChangesPanel.vue")),
  },
  {
    id: "files",
    label: "Files",
    icon: Folder,
    component: defineAsyncComponent(() => import("@/files/FilesPanel.vue")),
  },
  {
    id: "terminal",
    label: "Terminal",
    icon: SquareTerminal,
    component: defineAsyncComponent(() => import("@/terminals/TerminalsPanel.vue")),
  },
];
