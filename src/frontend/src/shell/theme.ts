import { watchEffect } from "vue";
import { preference } from "@/state/preferences";

export function applyTheme(): void {
  const theme = preference("theme");
  watchEffect(() => (document.documentElement.dataset.theme = theme.value));
}
