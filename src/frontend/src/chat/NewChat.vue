<script setup lang="ts">
import { ChevronsUpDown } from "@lucide/vue";
import { computed, shallowRef, useTemplateRef, watch } from "vue";
import { useRoute, useRouter } from "vue-router";
import StartOn from "@/computers/StartOn.vue";
import CaptureSwitch from "@/evidence/CaptureSwitch.vue";
import ProfileFault from "@/profiles/ProfileFault.vue";
import ProfileTag from "@/profiles/ProfileTag.vue";
import { holdForSignIn } from "@/providers/offer";
import WorktreeSwitch from "@/review/WorktreeSwitch.vue";
import { chatPath } from "@/shell/locations";
import type { Computer } from "@/state/computer";
import { hasSeveral } from "@/state/computers";
import { useNewChat } from "@/state/new-chat";
import { baseName, withTilde } from "@/ui/format";
import { lazy } from "@/ui/lazy";
import { useLoaded } from "@/ui/loaded";
import { attempt } from "@/ui/toast";
import { isDesk } from "@/ui/viewport";
import ModeButton from "./approvals/ModeButton.vue";
import { isAllowed } from "./approvals/modes";
import { generalCommands } from "./commands";
import Composer from "./composer/Composer.vue";
import ModelButton from "./models/ModelButton.vue";
import NoModel from "./models/NoModel.vue";
import { provideModels } from "./models/offered";
import SandboxSwitch from "./SandboxSwitch.vue";

const WorkspaceSheet = lazy(() => import("@/workspace/WorkspaceSheet.vue"));

const { computer } = defineProps<{ computer: Computer }>();
const emit = defineEmits<{ write: [] }>();
const route = useRoute();
const router = useRouter();
const {
  draft,
  workspace,
  model,
  thinkingLevel,
  approvalMode,
  sandbox,
  capture,
  commands,
  send,
  sendToWorktree,
} = useNewChat(computer);

const modelButton = useTemplateRef("modelButton");
const ownCommands = generalCommands(computer, router, () => modelButton.value);
const choosing = shallowRef(false);
const { value: profile, reload: rereadProfile } = useLoaded(async (signal) => {
  const folder = workspace.value;
  return folder
    ? computer.link.query({ type: "profile.get", workspace: folder }, "profile.applied", signal)
    : null;
});
const models = provideModels(computer, () => (profile.value?.fault ? [] : profile.value?.profiles));
const defaults = computed(() => models.value.reply.value);
const usedModel = computed(() => model.value ?? defaults.value?.defaultModel ?? null);
const usedMode = computed(
  () =>
    approvalMode.value ?? profile.value?.approvalMode ?? computer.workspaces.reply.value?.defaultApprovalMode,
);
const others = computed(() =>
  (computer.workspaces.reply.value?.recent ?? []).filter((path) => path !== workspace.value).slice(0, 4),
);
/** Send was pressed before the computer had said which folder it suggests. */
const waiting = shallowRef(false);

const inWorktree = shallowRef(false);
const checkingOut = shallowRef(false);

async function start(): Promise<void> {
  if (checkingOut.value || holdForSignIn(computer, models.value, draft.text.value, start)) return;
  let chatId = inWorktree.value ? null : send();
  if (inWorktree.value) {
    checkingOut.value = true;
    await attempt(async () => (chatId = await sendToWorktree()));
    checkingOut.value = false;
  }
  waiting.value = !chatId && !computer.workspaces.reply.value;
  if (chatId) void router[route.path === "/" ? "push" : "replace"](chatPath(computer.serverId, chatId));
  else if (!workspace.value && !waiting.value) choosing.value = true;
}

// What was chosen for one folder may not be there, or not allowed, in the next.
watch(
  [models, defaults],
  ([now]) => profile.value && defaults.value && !now.find(model.value) && (model.value = null),
);
watch(
  profile,
  (now) =>
    approvalMode.value && !isAllowed(approvalMode.value, now?.approvalMode) && (approvalMode.value = null),
);
watch(draft.isEmpty, () => emit("write"));
watch(computer.workspaces.reply, () => waiting.value && start());
watch(
  () => route.query.workspace,
  (path) => typeof path === "string" && (workspace.value = path),
  { immediate: true },
);
</script>

<template>
  <div class="flex min-h-0 flex-1 flex-col desk:justify-center desk:pb-[12vh]">
    <div class="column flex min-h-0 flex-col justify-end overflow-hidden px-5 pb-4 max-desk:flex-1 desk:px-8">
      <StartOn v-if="hasSeveral" :computer :draft />
      <p class="text-[1.75rem]/9 font-semibold tracking-tight text-faint">What’s next in</p>
      <button
        :aria-label="workspace ? `Folder: ${baseName(workspace)}` : 'Choose a folder'"
        aria-haspopup="dialog"
        :aria-expanded="choosing"
        class="-mx-1.5 flex min-h-11 max-w-full flex-none items-center gap-1.5 self-start rounded-lg px-1.5 text-[1.75rem]/9 font-semibold tracking-tight hover:bg-hover"
        @click="choosing = true"
      >
        <span class="truncate">{{ workspace ? baseName(workspace) : "which folder" }}?</span>
        <ChevronsUpDown :size="20" class="mt-1 text-accent" />
      </button>
      <p class="flex h-5 flex-none items-center gap-3 text-code text-faint">
        <span class="truncate font-mono">{{
          workspace && withTilde(workspace, computer.host.value.homeDir)
        }}</span>
        <ProfileTag v-if="profile?.profiles.length" :profiles="profile.profiles" />
      </p>
      <div
        class="-mb-3 flex min-h-11 flex-none flex-wrap gap-x-4 desk:mt-1 desk:-mb-1 desk:min-h-8 desk:gap-x-5"
      >
        <SandboxSwitch
          v-if="workspace && computer.host.value.os === 'linux'"
          v-model="sandbox"
          :is-required="profile?.sandbox ?? false"
        />
        <CaptureSwitch v-if="workspace" v-model="capture" :usual="profile?.capture ?? false" />
        <WorktreeSwitch
          v-if="workspace"
          v-model="inWorktree"
          :link="computer.link"
          :workspace
          :busy="checkingOut"
        />
      </div>
    </div>
    <div class="column pb-safe flex flex-none flex-col gap-2 max-desk:px-2">
      <ProfileFault v-if="profile?.fault" :fault="profile.fault" @check="rereadProfile" />
      <NoModel v-else :computer />
      <Composer
        :computer
        :draft
        :workspace
        :commands
        :own-commands
        :model="usedModel"
        :roomy="isDesk"
        :eager="route.path !== '/'"
        placeholder="Describe a task for Pi"
        @send="start"
      >
        <ModelButton
          ref="modelButton"
          :computer
          :model="usedModel"
          :level="thinkingLevel ?? defaults?.defaultThinkingLevel ?? 'off'"
          @model="model = $event"
          @level="thinkingLevel = $event"
        />
        <ModeButton
          v-if="usedMode"
          :mode="usedMode"
          :loosest="profile?.approvalMode"
          @mode="approvalMode = $event"
        />
      </Composer>
      <div v-if="isDesk" class="flex h-8 items-center gap-0.5 px-1 text-[0.8125rem] text-faint">
        <span v-if="others.length" class="pr-1">Or in</span>
        <button
          v-for="path in others"
          :key="path"
          :title="path"
          class="h-7 truncate rounded-md px-2 font-medium text-soft hover:bg-hover"
          @click="workspace = path"
        >
          {{ baseName(path) }}
        </button>
      </div>
    </div>
  </div>
  <WorkspaceSheet v-if="choosing" v-model:open="choosing" :computer @choose="workspace = $event" />
</template>
