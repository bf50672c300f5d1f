<script setup lang="ts">
import { FolderOpen } from "@lucide/vue";
import { computed, shallowRef, useId, watch } from "vue";
import type { InstalledSkill, SkillPreview } from "@/generated/protocol";
import { Failure } from "@/link/errors";
import Button from "@/ui/Button.vue";
import Choice from "@/ui/Choice.vue";
import FailureNotice from "@/ui/FailureNotice.vue";
import Sheet from "@/ui/Sheet.vue";
import WorkspaceSheet from "@/workspace/WorkspaceSheet.vue";
import { computerOf, linkTo, projectName, shortPath } from "./context";

const { serverId, provider, skillId, preview, projects, installations } = defineProps<{
  serverId: string;
  provider: string;
  skillId: string;
  preview: SkillPreview;
  projects: string[];
  installations: InstalledSkill[];
}>();
const open = defineModel<boolean>("open", { required: true });
const emit = defineEmits<{ installed: [skill: InstalledSkill] }>();

const MOST_PROJECTS = 4;

const group = useId();
/** Null stands for every project. */
const workspace = shallowRef<string | null>(null);
const browsing = shallowRef(false);
const browsed = shallowRef<string[]>([]);
const places = computed(() =>
  [...new Set([null, ...browsed.value, ...projects.slice(0, MOST_PROJECTS)])].filter(
    (place) => !installations.some((it) => it.workspace === place),
  ),
);
const busy = shallowRef(false);
const failure = shallowRef<Failure | null>(null);

watch(open, () => {
  workspace.value = places.value[0] ?? null;
  failure.value = null;
});

function chooseFolder(path: string): void {
  browsed.value = [path];
  workspace.value = path;
}

async function install(): Promise<void> {
  busy.value = true;
  try {
    const scope = workspace.value ? "workspace" : "global";
    const { contentHash } = preview;
    const { item } = await linkTo(serverId).request(
      {
        type: "skills.install",
        provider,
        skillId,
        scope,
        workspace: workspace.value,
        confirmUpdate: false,
        contentHash,
      },
      "skills.installed",
    );
    open.value = false;
    emit("installed", item);
  } catch (error) {
    failure.value = Failure.from(error);
  } finally {
    busy.value = false;
  }
}
</script>

<template>
  <Sheet v-model:open="open" :title="`Install ${preview.name}`">
    <p class="mb-3 text-sm text-soft">
      Pi follows a skill’s instructions and runs its scripts with your rights.
    </p>
    <FailureNotice v-if="failure" :failure class="mb-3" />
    <div role="radiogroup" aria-label="Where to install" class="flex flex-col gap-2">
      <Choice
        v-for="place in places"
        :key="place ?? ''"
        :group
        :label="place ? `Only in ${projectName(place)}` : 'In every project'"
        :checked="workspace === place"
        class="flex-none"
        @choose="workspace = place"
      >
        <span class="block pl-6 text-xs text-faint">{{
          place ? `${shortPath(serverId, place)}/.agents/skills` : "With Pi’s global skills"
        }}</span>
      </Choice>
    </div>
    <Button variant="quiet" :icon="FolderOpen" class="mt-2 flex-none self-start" @click="browsing = true"
      >Another folder</Button
    >
    <template #footer>
      <Button variant="quiet" @click="open = false">Cancel</Button>
      <Button variant="primary" :busy :disabled="places.length === 0" @click="install">Install</Button>
    </template>
  </Sheet>
  <WorkspaceSheet v-model:open="browsing" :computer="computerOf(serverId)" @choose="chooseFolder" />
</template>
