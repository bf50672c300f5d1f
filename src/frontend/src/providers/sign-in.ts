// One sign-in at a time. An answer is sent once, straight over the link, and is kept nowhere.

import { onScopeDispose, shallowRef, type Ref } from "vue";
import type { SignInMethod, SignInState } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import type { Computer } from "@/state/computer";

export interface SignIn {
  /** Null until the computer has begun. When it is `done`, the computer's models are up to date. */
  state: Ref<SignInState | null>;
  failure: Ref<Failure | null>;
  start(): void;
  answer(questionId: number, answer: string): Promise<unknown>;
}

/** Leaving the scope cancels it. A broken link does not. */
export function useSignIn(computer: Computer, provider: string, method: SignInMethod): SignIn {
  const { link } = computer;
  const state = shallowRef<SignInState | null>(null);
  const failure = shallowRef<Failure | null>(null);
  let running = new AbortController();

  function cancel(): void {
    running.abort();
    if (state.value && !state.value.done)
      link.request({ type: "provider.cancel", signInId: state.value.signInId }).catch(() => {});
  }

  async function follow(signal: AbortSignal): Promise<void> {
    const last = await link.persist(async (open) => {
      const signInId = state.value?.signInId;
      const call = open(
        signInId ? { type: "provider.follow", signInId } : { type: "provider.signIn", provider, method },
      );
      for (;;) {
        const next = await call.expect("provider.signIn");
        if (!next.done) state.value = next;
        else return (call.cancel(), next);
      }
    }, signal);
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
