<script setup lang="ts">
import type { SignInNotice } from "@/generated/protocol";
import CopyButton from "@/ui/CopyButton.vue";
import ProviderLink from "./ProviderLink.vue";

defineProps<{ notice: SignInNotice }>();
</script>

<template>
  <div class="flex flex-col gap-2.5 text-sm wrap-anywhere text-soft">
    <template v-if="notice.type === 'device_code'">
      <p>Enter this code on the provider’s page, on any device.</p>
      <div class="grid grid-cols-[2.75rem_1fr_2.75rem] place-items-center rounded-xl bg-sunken px-1 py-4">
        <code class="col-start-2 text-2xl font-semibold tracking-widest text-ink select-all">
          {{ notice.userCode }}
        </code>
        <CopyButton :text="notice.userCode" label="Copy the code" />
      </div>
      <ProviderLink :url="notice.verificationUri" />
    </template>
    <template v-else-if="notice.type === 'auth_url'">
      <p>{{ notice.instructions ?? "Sign in on the provider’s page." }}</p>
      <ProviderLink :url="notice.url" />
    </template>
    <template v-else-if="notice.type === 'info'">
      <p class="whitespace-pre-wrap">{{ notice.message }}</p>
      <ProviderLink v-for="{ url, label } in notice.links" :key="url" :url :label />
    </template>
  </div>
</template>
