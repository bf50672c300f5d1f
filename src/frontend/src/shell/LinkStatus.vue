<!-- Nothing while all is well. A break floats on the header's edge, where it moves and covers nothing; what needs the user takes room. -->
<script setup lang="ts">
import { HardDrive, Unplug } from "@lucide/vue";
import { computed } from "vue";
import { useRoute } from "vue-router";
import { reloadApp } from "@/install/updates";
import { computers, forgetComputer, hasSeveral } from "@/state/computers";
import { storageFailure } from "@/state/storage";
import Button from "@/ui/Button.vue";
import Callout from "@/ui/Callout.vue";
import { formatMoment } from "@/ui/format";
import Literals from "@/ui/Literals.vue";
import Spinner from "@/ui/Spinner.vue";
import { attempt } from "@/ui/toast";

const route = useRoute();
const troubled = computed(() =>
  computers.value.flatMap((computer) => {
    const trouble = computer.trouble.value;
    const inView = (route.params.serverId ?? computer.serverId) === computer.serverId;
    if (!trouble || !inView) return [];
    const chat = computer.chats.find(String(route.params.chatId));
    const seenAt = chat ? chat.shownAsOf.value : trouble.seenAt;
    return [{ ...trouble, seenAt, computer, name: computer.name.value }];
  }),
);
/** Of several, one may be off for days. The inbox names those, and only a page that is about one says more. */
const reconnecting = computed(() =>
  hasSeveral.value && !route.params.serverId
    ? []
    : troubled.value.filter(({ kind }) => kind === "reconnecting"),
);
const refused = computed(() => troubled.value.filter(({ kind }) => kind !== "reconnecting"));
</script>

<template>
  <div
    role="status"
    class="pointer-events-none absolute inset-x-3 top-10.5 z-30 flex flex-col items-center gap-1"
  >
    <button
      v-for="{ computer, name, seenAt, failure } in reconnecting"
      :key="computer.serverId"
      :title="`${failure?.message ?? ''} Click to try now.`.trim()"
      class="pointer-events-auto flex h-5 max-w-full items-center gap-1.5 rounded-full border border-warn/30 bg-warn-wash px-2 text-xs whitespace-nowrap shadow-lift"
      @click="computer.link.probe()"
    >
      <Spinner class="scale-80 text-warn" />
      <span class="truncate font-medium">Reconnecting{{ hasSeveral ? ` to ${name}` : "" }}</span>
      <span v-if="seenAt" class="text-soft">as of {{ formatMoment(seenAt) }}</span>
    </button>
  </div>
  <Callout
    v-for="{ computer, name, kind, failure } in refused"
    :key="computer.serverId"
    tone="error"
    :icon="Unplug"
    class="m-2"
  >
    <p class="font-medium">{{ name }}: <Literals :text="failure?.message ?? ''" /></p>
    <p v-if="failure?.hint" class="text-soft"><Literals :text="failure.hint" /></p>
    <div class="mt-2 flex flex-wrap gap-2">
      <template v-if="computer.hasParted.value">
        <Button to="/pair">Paste a new link</Button>
        <Button variant="quiet" @click="attempt(() => forgetComputer(computer.serverId))"
          >Forget it and its drafts</Button
        >
      </template>
      <Button v-else-if="kind === 'appTooOld' || kind === 'barred'" @click="reloadApp()">Reload</Button>
      <Button v-else @click="computer.link.probe()">Check again</Button>
    </div>
  </Callout>
  <Callout v-if="storageFailure" tone="warning" :icon="HardDrive" class="m-2">
    {{ storageFailure.withHint }}
  </Callout>
</template>
