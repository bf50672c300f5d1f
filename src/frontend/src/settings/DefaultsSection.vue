<script setup lang="ts">
import { Undo2 } from "@lucide/vue";
import { computed, shallowRef } from "vue";
import ModelSheet from "@/chat/models/ModelSheet.vue";
import type { Level, ModelRef } from "@/generated/protocol";
import type { Computer } from "@/state/computer";
import { preferredFolder } from "@/state/preferences";
import { withTilde } from "@/ui/format";
import { attempt } from "@/ui/toast";
import WorkspaceSheet from "@/workspace/WorkspaceSheet.vue";
import ActionRow from "./ActionRow.vue";
import SettingsRow from "./SettingsRow.vue";
import SettingsSection from "./SettingsSection.vue";

const { computer } = defineProps<{ computer: Computer }>();

type Defaults = { model?: ModelRef; thinkingLevel?: Level };

const { models } = computer;
const folder = preferredFolder(computer.serverId);
const [choosingModel, choosingFolder] = [shallowRef(false), shallowRef(false)];
/** Shown until Pi has stored it. */
const chosen = shallowRef<Defaults>({});
const model = computed(() => models.find(chosen.value.model ?? models.reply.value?.defaultModel));
const level = computed(() => chosen.value.thinkingLevel ?? models.reply.value?.defaultThinkingLevel ?? "off");
const summary = computed(() => {
  if (!model.value) return models.reply.value ? "None yet" : "…";
  return level.value === "off" ? model.value.name : `${model.value.name} · ${level.value}`;
});
let saving = Promise.resolve();

/** One after the other, so that the last choice is the one that stays. */
function save(change: Defaults): void {
  const shown = (chosen.value = { ...chosen.value, ...change });
  saving = saving.then(async () => {
    await attempt(() => computer.link.request({ type: "models.defaults.set", ...change }));
    if (chosen.value === shown && computer.online.value) await models.refreshAfterChange();
    if (chosen.value === shown) chosen.value = {};
  });
}

models.follow();
</script>

<template>
  <SettingsSection title="New chats" note="Pi starts with this model in a terminal too.">
    <SettingsRow label="Model" :value="summary" opens @click="choosingModel = true" />
    <SettingsRow
      label="Folder"
      :value="folder ? withTilde(folder, computer.host.value.homeDir) : 'The most recent'"
      opens
      @click="choosingFolder = true"
    />
    <ActionRow v-if="folder" :icon="Undo2" :aria-haspopup="false" @click="folder = null">
      Use the most recent folder
    </ActionRow>
  </SettingsSection>
  <ModelSheet
    v-if="choosingModel"
    v-model:open="choosingModel"
    :computer
    :model
    :level
    @model="save({ model: { provider: $event.provider, id: $event.id } })"
    @level="save({ thinkingLevel: $event })"
  />
  <WorkspaceSheet v-if="choosingFolder" v-model:open="choosingFolder" :computer @choose="folder = $event" />
</template>
