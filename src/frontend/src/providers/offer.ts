// The one sign-in dialog, which any screen can open.

import { shallowRef } from "vue";
import type { Provider } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import type { Models } from "@/state/models";

export interface Offer {
  computer: Computer;
  /** Skips the choice. */
  provider?: Provider;
  /** What the list of providers is first searched for. */
  search?: string;
  /** Sends the message that waits for a model. */
  send?: () => unknown;
}

export const offer = shallowRef<Offer | null>(null);

/** Where the user has sent without signing in: a project's own extension may bring a model. */
const waived = new WeakSet<Computer>();

/** Holds a message back while Pi has no model, and offers sign-in. Tells whether it did. */
export function holdForSignIn(
  computer: Computer,
  models: Models,
  text: string,
  send: () => unknown,
): boolean {
  const hasNoModel = (): boolean => models.reply.value?.models.length === 0;
  // An extension's command needs no model.
  if (!hasNoModel() || waived.has(computer) || text.trimStart().startsWith("/")) return false;
  offer.value = {
    computer,
    send() {
      if (hasNoModel()) waived.add(computer);
      return send();
    },
  };
  return true;
}
