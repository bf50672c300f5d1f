<script setup lang="ts">
import type { Computer } from "@/state/computer";
import { preference, THEMES } from "@/state/preferences";
import Segments from "@/ui/Segments.vue";
import SettingsRow from "./SettingsRow.vue";
import SettingsSection from "./SettingsSection.vue";

defineProps<{ computer: Computer }>();
const theme = preference("theme");
</script>

<template>
  <SettingsSection title="This browser">
    <SettingsRow label="Theme">
      <Segments
        role="radiogroup"
        aria-label="Theme"
        :choices="THEMES"
        :chosen="theme"
        class="my-0.5 w-56"
        @choose="theme = $event"
      />
    </SettingsRow>
  </SettingsSection>
</template>
