// xterm.js, set up to agree with the screen that the daemon keeps.

import { clamp } from "@vueuse/core";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { Terminal, type IFunctionIdentifier, type ITheme } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import type { TerminalSize } from "@/generated/protocol";

const SCROLLBACK_LINES = 5000;
const SCROLLBAR_WIDTH = 8;
const SMALLEST: TerminalSize = { cols: 2, rows: 1 };
const LARGEST: TerminalSize = { cols: 1000, rows: 500 };

/** What xterm.js has no API for. Its version is pinned, and the browser tests fail when these move. */
interface Core {
  _viewport: { _sync(line?: number): void };
  _renderService: { dimensions: { device: { cell: { width: number; height: number } } } };
}
const coreOf = (terminal: Terminal): Core => (terminal as unknown as { _core: Core })._core;

/** The daemon answers these, once, however many devices watch. */
const DAEMONS_QUERIES: IFunctionIdentifier[] = [
  { final: "c" },
  { prefix: ">", final: "c" },
  { final: "n" },
  { intermediates: "$", final: "p" },
  { prefix: "?", intermediates: "$", final: "p" },
];
/** Only a device knows its colours. The one that is being typed on answers. */
const COLOUR_QUERIES = [4, 10, 11, 12];

export interface Emulator {
  terminal: Terminal;
  /** The size that fills its element; undefined while that is hidden. */
  fittingSize(): TerminalSize | undefined;
}

export async function openEmulator(element: HTMLElement, fontSize: number, theme: ITheme): Promise<Emulator> {
  const { fontFamily } = getComputedStyle(element);
  // Cells are measured once, so the font must be there first.
  await document.fonts.load(`${fontSize}px ${fontFamily}`).catch(() => {});
  const terminal = new Terminal({
    allowProposedApi: true,
    fontFamily,
    fontSize,
    fontWeightBold: 600,
    minimumContrastRatio: 4.5,
    overviewRuler: { width: SCROLLBAR_WIDTH },
    scrollback: SCROLLBACK_LINES,
    scrollOnEraseInDisplay: true,
    theme,
  });
  terminal.loadAddon(new Unicode11Addon());
  terminal.loadAddon(new WebLinksAddon());
  terminal.unicode.activeVersion = "11";

  const isUnfocused = (): boolean => !document.hasFocus() || document.activeElement !== terminal.textarea;
  for (const query of DAEMONS_QUERIES) terminal.parser.registerCsiHandler(query, () => true);
  for (const query of COLOUR_QUERIES)
    terminal.parser.registerOscHandler(query, (data) => data.includes("?") && isUnfocused());
  terminal.parser.registerDcsHandler({ intermediates: "$", final: "q" }, isUnfocused);
  terminal.open(element);
  syncScrollbarPerWrite(terminal);

  return { terminal, fittingSize: () => fittingSize(terminal, element) };
}

/** xterm's own add-on divides by a cell width that is rounded for the present size, and so can be a column off. */
function fittingSize(terminal: Terminal, element: HTMLElement): TerminalSize | undefined {
  const cell = coreOf(terminal)._renderService.dimensions.device.cell;
  if (!element.clientHeight || !cell.width || !cell.height) return undefined;
  const count = (space: number, size: number): number => Math.floor((space * devicePixelRatio) / size);
  return {
    cols: clamp(count(element.clientWidth - SCROLLBAR_WIDTH, cell.width), SMALLEST.cols, LARGEST.cols),
    rows: clamp(count(element.clientHeight, cell.height), SMALLEST.rows, LARGEST.rows),
  };
}

/** xterm.js moves its scrollbar for every line, which costs more than the line does, and has no option for it. */
function syncScrollbarPerWrite(terminal: Terminal): void {
  const viewport = coreOf(terminal)._viewport;
  const sync = viewport._sync.bind(viewport);
  let isDue = false;
  viewport._sync = (line) => {
    if (line !== undefined) return sync(line);
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      sync();
    });
  };
}

/** Lines `from` up to `to` of the scrollback and screen, with wrapped ones joined. */
export function textOf(terminal: Terminal, from: number, to: number): string {
  const buffer = terminal.buffer.active;
  let text = "";
  for (let index = from; index < to; index++) {
    const wraps = buffer.getLine(index + 1)?.isWrapped;
    const line = buffer.getLine(index)?.translateToString(true) ?? "";
    text += wraps ? line : `${line.trimEnd()}\n`;
  }
  return text;
}
