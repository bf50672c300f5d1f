// The one sign-in dialog, which any screen can open.

import { StorageSerializers, useSessionStorage } from "@vueuse/core";
import { shallowRef } from "vue";
import type { Provider, SignInMethod } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import type { Models } from "@/state/models";

export interface Offer {
  computer: Computer;
  /** Skips the choice. */
  provider?: Provider;
  method?: SignInMethod;
  /** What the list of providers is first searched for. */
  search?: string;
  /** Sends the message that waits for a model. */
  send?: () => unknown;
}

export const offer = shallowRef<Offer | null>(null);

/** The sign-in to an account that is under way. A phone may unload the app while it shows the provider's page. */
export const begun = useSessionStorage<{ serverId: string; provider: Provider; signInId: string } | null>(
  "regy.sign-in",
  null,
  { serializer: StorageSerializers.object, flush: "sync" },
);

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
