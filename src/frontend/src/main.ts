import { createApp } from "vue";
import App from "./App.vue";
import { router } from "./routes";
import { loadComputers } from "./state/computers";
import "./styles/main.css";

await loadComputers();
createApp(App).use(router).mount("#app");
