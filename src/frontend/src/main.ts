import { createApp } from "vue";
import App from "./App.vue";
import { router } from "./routes";
import { loadComputers } from "./state/computers";
import "./styles/main.css";

const app = createApp(App).use(router);
await Promise.all([loadComputers(), router.isReady()]);
app.mount("#app");

// Fetched now, since the network may be gone by the time that a chat is opened.
import("./chat/ChatPage.vue").catch(() => {});
