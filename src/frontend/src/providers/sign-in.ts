// One sign-in at a time. An answer is sent once, straight over the link, and is kept nowhere.

import { onScopeDispose, shallowRef, type Ref } from "vue";
import type { Provider, SignInMethod, SignInState } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import type { Computer } from "@/state/computer";
import { begun } from "./offer";

export interface SignIn {
  /** Null until the computer has begun. When it is `done`, the computer's models are up to date. */
  state: Ref<SignInState | null>;
  failure: Ref<Failure | null>;
  start(): void;
  answer(questionId: number, answer: string): Promise<unknown>;
}

/** Leaving the scope cancels it. A broken link or a reload does not. */
export function useSignIn(computer: Computer, provider: Provider, method: SignInMethod): SignIn {
  const { link, serverId } = computer;
  const state = shallowRef<SignInState | null>(null);
  const failure = shallowRef<Failure | null>(null);
  let running = new AbortController();
  /** Set from the computer's first word on it until it ends. */
  let signInId = begun.value?.serverId === serverId ? begun.value.signInId : undefined;

  function remember(id: string | undefined): void {
    signInId = id;
    begun.value = id && method === "account" ? { serverId, provider, signInId: id } : null;
  }

  function cancel(): void {
    running.abort();
    if (signInId) link.request({ type: "provider.cancel", signInId }).catch(() => {});
    remember(undefined);
  }

  async function follow(signal: AbortSignal): Promise<void> {
    const last = await link
      .persist(async (open) => {
        const call = open(
          signInId
            ? { type: "provider.follow", signInId }
            : { type: "provider.signIn", provider: provider.id, method },
        );
        for (;;) {
          const next = await call.expect("provider.signIn");
          if (next.done) return (call.cancel(), next);
          signal.throwIfAborted();
          state.value = next;
          remember(next.signInId);
        }
      }, signal)
      .finally(() => signal.aborted || remember(undefined));
    state.value = { ...last, done: false };
    await computer.models.refreshAfterChange();
    state.value = last;
  }

  function start(): void {
    running = new AbortController();
    const { signal } = running;
    [state.value, failure.value] = [null, null];
    follow(signal).catch((error: unknown) => signal.aborted || (failure.value = Failure.from(error)));
  }

  start();
  onScopeDispose(cancel);
  return {
    state,
    failure,
    start,
    answer: (questionId, answer) =>
      link.request({ type: "provider.answer", signInId: state.value?.signInId ?? "", questionId, answer }),
  };
}
