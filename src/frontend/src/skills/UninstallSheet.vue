<script setup lang="ts">
import { shallowRef } from "vue";
import type { InstalledSkill } from "@/generated/protocol";
import Button from "@/ui/Button.vue";
import Literals from "@/ui/Literals.vue";
import Sheet from "@/ui/Sheet.vue";
import { attempt, toast } from "@/ui/toast";
import { linkTo, placeOf, shortPath } from "./context";

const { serverId } = defineProps<{ serverId: string }>();
const skill = defineModel<InstalledSkill | null>({ required: true });
const emit = defineEmits<{ removed: [] }>();
const busy = shallowRef(false);

async function uninstall({ installationId, name }: InstalledSkill): Promise<void> {
  busy.value = true;
  await attempt(async () => {
    const { keptAt } = await linkTo(serverId).request(
      { type: "skills.uninstall", installationId },
      "skills.uninstalled",
    );
    toast(`Uninstalled ${name}`, {
      hint: keptAt && `Your edited copy is in \`${shortPath(serverId, keptAt)}\`.`,
    });
  });
  busy.value = false;
  skill.value = null;
  // After a failure too: the skill may be gone already.
  emit("removed");
}
</script>

<template>
  <Sheet :open="skill !== null" :title="`Uninstall ${skill?.name}?`" @update:open="skill = null">
    <p v-if="skill" class="text-sm wrap-anywhere text-soft">
      <Literals :text="`This removes \`${placeOf(serverId, skill)}\`.`" />
      {{
        skill.edited
          ? "You have edited it, so a copy stays on the computer."
          : "You can install it again at any time."
      }}
    </p>
    <template #footer>
      <Button variant="quiet" @click="skill = null">Cancel</Button>
      <Button variant="danger" :busy @click="skill && uninstall(skill)">Uninstall</Button>
    </template>
  </Sheet>
</template>
