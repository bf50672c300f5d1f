import { useMutationObserver, usePreferredDark } from "@vueuse/core";
import type { ITheme } from "@xterm/xterm";
import { shallowRef, watch, type Ref } from "vue";

/** Black and white keep their meaning, since programs also use them as backgrounds. */
const COLOURS: Partial<Record<keyof ITheme, string>> = {
  background: "var(--page)",
  foreground: "var(--ink)",
  cursor: "var(--accent)",
  cursorAccent: "var(--page)",
  selectionBackground: "var(--accent)",
  overviewRulerBorder: "var(--page)",
  scrollbarSliderBackground: "var(--edge)",
  black: "light-dark(var(--ink), var(--line))",
  red: "var(--ansi-red)",
  green: "var(--ansi-green)",
  yellow: "var(--ansi-yellow)",
  blue: "var(--ansi-blue)",
  magenta: "var(--ansi-magenta)",
  cyan: "var(--ansi-cyan)",
  white: "light-dark(var(--edge), var(--soft))",
  brightBlack: "var(--faint)",
  brightRed: "var(--ansi-red)",
  brightGreen: "var(--ansi-green)",
  brightYellow: "var(--ansi-yellow)",
  brightBlue: "var(--ansi-blue)",
  brightMagenta: "var(--ansi-magenta)",
  brightCyan: "var(--ansi-cyan)",
  brightWhite: "light-dark(var(--raised), var(--ink))",
};

/** xterm.js takes plain colours only, so the browser works each one out. */
function resolve(): ITheme {
  const probe = document.body.appendChild(document.createElement("span"));
  const entries = Object.entries(COLOURS).map(([name, colour]) => {
    probe.style.color = colour;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return Object.fromEntries(entries) as ITheme;
}

export function useTerminalTheme(): Ref<ITheme> {
  const theme = shallowRef(resolve());
  const refresh = (): void => void (theme.value = resolve());
  watch(usePreferredDark(), refresh);
  useMutationObserver(document.documentElement, refresh, { attributeFilter: ["data-theme"] });
  return theme;
}
