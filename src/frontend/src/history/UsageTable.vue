<script setup lang="ts">
import { computed, shallowRef } from "vue";
import type { Usage } from "@/generated/protocol";
import { COST, TOKENS, type Measure } from "./measures";

export interface UsageLine {
  key: string;
  name: string;
  detail: string;
  colour: string;
  usage: Usage;
}

const STEP = 8;

const { lines, measure } = defineProps<{ title: string; lines: UsageLine[]; measure: Measure }>();
const room = shallowRef(STEP);
const sorted = computed(() => lines.toSorted((a, b) => measure.of(b.usage) - measure.of(a.usage)));
const largest = computed(() => Math.max(Number.MIN_VALUE, ...lines.map((line) => measure.of(line.usage))));
</script>

<template>
  <div>
    <table :aria-label="`By ${title.toLowerCase()}`" class="w-full table-fixed text-sm">
      <thead>
        <tr class="eyebrow text-right *:pb-1 *:font-semibold">
          <th scope="col" class="text-left">{{ title }}</th>
          <th v-for="column in [TOKENS, COST]" :key="column.id" scope="col" class="w-18">
            {{ column.label }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="line in sorted.slice(0, room)" :key="line.key" class="align-top *:py-2">
          <th scope="row" class="text-left font-normal">
            <p class="truncate" :title="line.key">
              <span class="font-medium">{{ line.name }}</span>
              <span class="ml-2 text-xs text-faint">{{ line.detail }}</span>
            </p>
            <div class="mt-1.5 h-1 rounded-full bg-hover">
              <div
                class="h-full rounded-full"
                :class="line.colour"
                :style="{ width: `${(100 * measure.of(line.usage)) / largest}%` }"
              />
            </div>
          </th>
          <td
            v-for="column in [TOKENS, COST]"
            :key="column.id"
            class="text-right tabular-nums"
            :class="column === measure ? 'font-medium' : 'text-faint'"
          >
            {{ column.format(column.of(line.usage)) }}
          </td>
        </tr>
      </tbody>
    </table>
    <button
      v-if="lines.length > room"
      type="button"
      class="min-h-11 text-sm font-medium text-accent desk:min-h-8"
      @click="room += 4 * STEP"
    >
      Show more
    </button>
  </div>
</template>
