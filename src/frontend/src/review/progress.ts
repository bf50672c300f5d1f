// A chat's turns that changed files, kept current for its transcript and its Changes tab.
import { computed, inject, provide, shallowRef, watch, type InjectionKey, type Ref } from "vue";
import type { ReviewStep } from "@/generated/protocol";
import type { Failure } from "@/link/errors";
import type { Chat } from "@/state/chat";

export interface Progress {
  chat: Chat;
  /** Finished turns, by the row id of their prompt. */
  turns: Readonly<Ref<ReadonlyMap<string, ReviewStep>>>;
  /** The step of the latest turn that changed files, also while it runs. */
  latest: Ref<number | null>;
  /** Why not everything is being recorded. */
  notice: Ref<string | null>;
  /** Grows whenever the workspace's record changes; 0 until the computer has told of it. */
  revision: Ref<number>;
  /** Why the record cannot be read, as when the folder is gone. */
  failure: Ref<Failure | null>;
}

const PROGRESS: InjectionKey<Progress> = Symbol("review progress");

export const useProgress = (): Progress => inject(PROGRESS) as Progress;

export function provideProgress(chat: Chat): void {
  const steps = shallowRef(new Map<number, ReviewStep>());
  const latest = shallowRef<number | null>(null);
  const notice = shallowRef<string | null>(null);
  const revision = shallowRef(0);
  const failure = shallowRef<Failure | null>(null);

  watch(
    () => chat.state.value?.workspace,
    (workspace, _, onCleanup) => {
      if (!workspace || chat.computer.readOnly.value) return;
      let isFirst = true;
      const watching = chat.computer.link.watch({
        request() {
          isFirst = true;
          return { type: "review.watch", workspace, chatId: chat.id };
        },
        onFrame(frame) {
          if (frame instanceof Uint8Array || frame.type !== "review.progress") return;
          if (isFirst || frame.steps.length + frame.dropped.length > 0) {
            const all = new Map(isFirst ? [] : steps.value);
            for (const id of frame.dropped) all.delete(id);
            for (const step of frame.steps) all.set(step.id, step);
            steps.value = all;
          }
          [isFirst, latest.value, notice.value] = [false, frame.latest, frame.notice];
          failure.value = null;
          revision.value++;
        },
        onRefusal(refusal) {
          failure.value = refusal;
          notice.value = refusal.code === "STORAGE_FAILED" ? refusal.message : null;
        },
      });
      onCleanup(() => watching.stop());
    },
    { immediate: true },
  );

  const turns = computed(() => {
    const shown = [...steps.value.values()].filter(
      ({ summary }) => summary.fileCount + summary.skippedCount > 0,
    );
    return new Map(shown.map((step) => [step.rowId ?? "", step]));
  });
  provide(PROGRESS, { chat, turns, latest, notice, revision, failure });
}
