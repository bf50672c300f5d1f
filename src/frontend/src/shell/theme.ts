import { useLocalStorage } from "@vueuse/core";
import { watchEffect } from "vue";

export const theme = useLocalStorage<"system" | "light" | "dark">("regy.theme", "system", {
  writeDefaults: false,
});

watchEffect(() => (document.documentElement.dataset.theme = theme.value));
