import { inject, type InjectionKey, type Ref } from "vue";
import type { Chat } from "@/state/chat";

/** What the rows of a transcript need to know of their chat. */
export interface RowContext {
  chat: Chat;
  /** Rows leave the DOM when they are far away, so what the user has opened or shut is kept here. */
  toggled: Map<string, boolean>;
  /** The row ids of the versions of each prompt that was edited. */
  versions: Readonly<Ref<ReadonlyMap<string, string[]>>>;
}

export const ROW_CONTEXT: InjectionKey<RowContext> = Symbol("row context");

export const useRowContext = (): RowContext => inject(ROW_CONTEXT) as RowContext;
