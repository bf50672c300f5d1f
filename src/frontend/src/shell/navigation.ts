import type { Component } from "vue";

export interface Destination {
  label: string;
  icon: Component;
  to: (serverId: string) => string;
  /** Beside "New chat", within reach of the thumb, rather than with the other pages. */
  prominent?: boolean;
}

/** The pages that the inbox links to. */
export const destinations: Destination[] = [];

/** Always mounted and drawing nothing until wanted, such as a palette that waits for its key. */
export const overlays: Component[] = [];
