import type { Component } from "vue";
import { Folder, SquareTerminal } from "@lucide/vue";

export interface Destination {
  label: string;
  icon: Component;
  to: (serverId: string) => string;
  /** Beside "New chat", within reach of the thumb, rather than with the other pages. */
  prominent?: boolean;
}

/** The pages that the inbox links to. */
export const destinations: Destination[] = [
  { label: "Files", icon: Folder, to: (serverId) => `/h/${serverId}/files` },
  { label: "Terminal", icon: SquareTerminal, to: (serverId) => `/h/${serverId}/terminal` },
];

/** Always mounted and drawing nothing until wanted, such as a palette that waits for its key. */
export const overlays: Component[] = [];
