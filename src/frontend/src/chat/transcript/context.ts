import { inject, type InjectionKey } from "vue";
import type { Chat } from "@/state/chat";
import type { Versions } from "./versions";

/** What the rows of a transcript need to know of their chat. */
export interface RowContext extends Versions {
  chat: Chat;
  /** Rows leave the DOM when they are far away, so what the user has opened or shut is kept here. */
  toggled: Map<string, boolean>;
}

export const ROW_CONTEXT: InjectionKey<RowContext> = Symbol("row context");

export const useRowContext = (): RowContext => inject(ROW_CONTEXT) as RowContext;
