// How this device shows terminals.

import { useLocalStorage } from "@vueuse/core";

/** In pixels. */
export const TEXT_SIZES = { smallest: 8, largest: 20 };

export const textSize = useLocalStorage("regy.terminal.textSize", 13);
/** xterm.js then announces output, at the cost of speed and of some phone keyboards' input. */
export const readsAloud = useLocalStorage("regy.terminal.readsAloud", false);
