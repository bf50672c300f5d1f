import Anser from "anser";
import { h, type CSSProperties, type FunctionalComponent } from "vue";

// Titles, links and other sequences that are not colours, and a sequence that is still arriving.
const NOT_COLOURS =
  // eslint-disable-next-line no-control-regex
  /\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)?|\x1b[()][0-9A-Z]|\x1b[^[]|\x1b\[?[0-9;?]*$|[\x00-\x08]/g;
/** Past this, text is drawn plain: colours would cost an element each. */
const MOST_SPANS = 1000;

/** A progress bar redraws its line after a carriage return; only the last drawing counts. */
const lastDrawings = (text: string): string =>
  text
    .split("\n")
    .map((line) => line.split("\r").findLast(Boolean) ?? "")
    .join("\n");

function colorOf({ fg, fg_truecolor }: Anser.AnserJsonEntry): string | undefined {
  const name = /^ansi-(?:bright-)?([a-z]+)$/.exec(fg)?.[1];
  if (name && name !== "truecolor") return `var(--ansi-${name})`;
  const rgb = fg_truecolor || (fg && Anser.ansiToJson(`\x1b[38;5;${fg.split("-").at(-1)}m.`).at(-1)?.fg);
  // Chosen for an unknown background: the hue is kept and the lightness is ours.
  return rgb ? `light-dark(oklch(from rgb(${rgb}) 0.45 c h), oklch(from rgb(${rgb}) 0.8 c h))` : undefined;
}

function styleOf(entry: Anser.AnserJsonEntry): CSSProperties {
  const has = (decoration: Anser.DecorationName): boolean => entry.decorations.includes(decoration);
  return {
    color: colorOf(entry) ?? (has("dim") ? "var(--faint)" : undefined),
    fontWeight: has("bold") ? 600 : undefined,
    fontStyle: has("italic") ? "italic" : undefined,
    textDecoration: has("underline") ? "underline" : undefined,
  };
}

const entriesOf = (text: string): Anser.AnserJsonEntry[] =>
  Anser.ansiToJson(lastDrawings(text).replace(NOT_COLOURS, ""), { use_classes: true, remove_empty: true });

export const stripAnsi = (text: string): string =>
  entriesOf(text)
    .map(({ content }) => content)
    .join("");

/** A program's output in its own colours. */
export const Ansi: FunctionalComponent<{ text: string }> = ({ text }) => {
  const entries = entriesOf(text);
  const plain = entries.splice(0, entries.length - MOST_SPANS).map(({ content }) => content);
  return [
    plain.join(""),
    ...entries.map((entry) =>
      entry.fg || entry.decorations.length
        ? h("span", { style: styleOf(entry) }, entry.content)
        : entry.content,
    ),
  ];
};
Ansi.props = ["text"];
