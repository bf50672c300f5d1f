import { until } from "@vueuse/core";
import { createApp } from "vue";
import { loadRouteLocation } from "vue-router";
import App from "./App.vue";
import { startIroh } from "./link/iroh";
import { isPairingLink } from "./link/pairing-link";
import { prefetchChat, router } from "./routes";
import { chatPath } from "./shell/locations";
import { applyTheme } from "./shell/theme";
import { computers, loadComputers } from "./state/computers";
import { painted } from "./state/frame";
import "./styles/main.css";

async function start(): Promise<void> {
  const first = router.resolve(location.pathname);
  const loaded = loadComputers(() => prefetchChat(first));
  if (first.params.serverId || isPairingLink(location.hash)) startIroh();
  applyTheme();
  const app = createApp(App).use(router);
  // A page that cannot be loaded is reported by the router, in the mounted app.
  await Promise.all([loaded, router.isReady().catch(() => {})]);
  app.mount("#app");

  await painted();
  import("./install/background").then(
    (background) => background.start(),
    () => {},
  );
  if (!first.params.chatId) prepareForChat().catch(() => {});
}

/** Once pairing is done with the network, which may be gone by the time that a chat is opened. */
async function prepareForChat(): Promise<void> {
  if (computers.value.length === 0) {
    await until(computers).changed();
    await painted();
  }
  await loadRouteLocation(router.resolve(chatPath("any", "any")));
  (await import("./chat/warm-up")).warmUp();
}

// Not awaited: a lazy page imports this script, so it could not load while this script waited for it.
void start();
