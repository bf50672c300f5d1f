// How this device shows terminals.

import { preference } from "@/state/preferences";

export { TERMINAL_TEXT_SIZES as TEXT_SIZES } from "@/state/preferences";
export const textSize = preference("terminalTextSize");
export const readsAloud = preference("terminalReadsAloud");
