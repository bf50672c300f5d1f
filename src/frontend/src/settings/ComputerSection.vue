<script setup lang="ts">
import { Unplug } from "@lucide/vue";
import { computed, shallowRef } from "vue";
import { useRouter } from "vue-router";
import type { HostStatus } from "@/generated/protocol";
import { failedWith } from "@/link/errors";
import type { Computer } from "@/state/computer";
import { forgetComputer } from "@/state/computers";
import ConfirmSheet from "@/ui/ConfirmSheet.vue";
import { formatMoment } from "@/ui/format";
import ActionRow from "./ActionRow.vue";
import { pollWhileSeen } from "./polling";
import SettingsRow from "./SettingsRow.vue";
import SettingsSection from "./SettingsSection.vue";

const { computer } = defineProps<{ computer: Computer }>();
const router = useRouter();

const SYSTEMS: Record<string, string> = { linux: "Linux", macos: "macOS" };
/** The round trip that is shown is the median of this many. */
const SAMPLES = 5;

const { host, online, link } = computer;
const status = shallowRef<HostStatus | null>(null);
const roundTrips = shallowRef<number[]>([]);
const forgetting = shallowRef(false);

const connection = computed(() => {
  if (!online.value) return "Not connected";
  const median = roundTrips.value.toSorted((a, b) => a - b)[(roundTrips.value.length - 1) >> 1];
  return median === undefined ? "Connected" : `${Math.ceil(median)} ms round trip`;
});
const relay = computed(() => {
  if (!status.value) return "…";
  const { selfHosted, relay } = status.value;
  if (selfHosted) return "The computer’s own";
  return relay.state === "connected" ? new URL(relay.url).host : "Not reached";
});

async function forget(): Promise<void> {
  const revoke = { type: "device.revoke", deviceId: computer.deviceId } as const;
  // It succeeds by cutting this very link.
  if (online.value)
    await link.request(revoke).catch((error) => failedWith(error, "OFFLINE") || Promise.reject(error));
  await forgetComputer(computer.serverId);
  await router.replace("/");
}

pollWhileSeen(computer, async () => {
  status.value = (await link.request({ type: "host.status" }, "host.status")).status;
  const sent = performance.now();
  await link.request({ type: "host.ping" });
  roundTrips.value = [...roundTrips.value, performance.now() - sent].slice(-SAMPLES);
});
</script>

<template>
  <SettingsSection title="Computer" note="A relay carries the connection and cannot read it.">
    <SettingsRow label="Name" :value="`${host.username}@${host.hostname}`" />
    <SettingsRow label="Connection" :value="connection" />
    <SettingsRow label="Relay" :value="relay" />
    <SettingsRow label="Regy" :value="`${host.agentVersion} on ${SYSTEMS[host.os] ?? host.os}`" />
    <SettingsRow label="Started" :value="status ? formatMoment(Date.parse(status.startedAt)) : '…'" />
    <SettingsRow label="ID" :value="host.serverId" />
    <ActionRow :icon="Unplug" danger @click="forgetting = true">Forget this computer</ActionRow>
  </SettingsSection>
  <ConfirmSheet
    v-if="forgetting"
    :title="`Forget ${host.hostname}?`"
    action="Forget"
    :run="forget"
    @close="forgetting = false"
  >
    This browser loses its pairing, its drafts and its unsent messages. Chats stay on the computer.
    {{ online ? "" : "It cannot be reached, so it will list this device until you revoke it there." }}
  </ConfirmSheet>
</template>
