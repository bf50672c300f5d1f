// Shows output to xterm.js, set up as the app sets it up, and reports what it then displays.
// Reads a JSON array of `{cols, rows, output}` (base64) and prints an array of screens.
import { json } from "node:stream/consumers";
import unicode from "@xterm/addon-unicode11";
import headless from "@xterm/headless";

const ATTRIBUTES = ["Bold", "Dim", "Italic", "Underline", "Inverse", "Invisible", "Strikethrough"];

function look(cell) {
  const colour = (side) => (cell[`is${side}Default`]() ? [] : `${side}${cell[`get${side}Color`]()}`);
  const background = colour("Bg");
  // A blank shows only its background and its lines.
  const isBlank =
    cell.getChars().trim() === "" && !cell.isInverse() && !cell.isUnderline() && !cell.isStrikethrough();
  return [isBlank ? [] : [colour("Fg"), ATTRIBUTES.filter((name) => cell[`is${name}`]())], background]
    .flat(2)
    .join();
}

function lines(buffer, cols) {
  return Array.from({ length: buffer.length }, (_, y) => {
    const line = buffer.getLine(y);
    let [text, current] = ["", ""];
    for (let x = 0; x < cols; x++) {
      const cell = line.getCell(x);
      if (cell.getWidth() === 0) continue;
      if (look(cell) !== current) text += `«${(current = look(cell))}»`;
      text += cell.getChars() || " ";
    }
    return text.trimEnd().replace(/«»$/, "");
  });
}

async function show({ cols, rows, output }) {
  const terminal = new headless.Terminal({
    cols,
    rows,
    scrollback: 5000,
    scrollOnEraseInDisplay: true,
    allowProposedApi: true,
    logLevel: "off",
  });
  terminal.loadAddon(new unicode.Unicode11Addon());
  terminal.unicode.activeVersion = "11";
  await new Promise((resolve) => terminal.write(Buffer.from(output, "base64"), resolve));
  const { active } = terminal.buffer;
  const all = lines(active, cols);
  return {
    isAlternate: active.type === "alternate",
    scrollback: all.slice(0, active.baseY),
    lines: all.slice(active.baseY),
    continued: all.flatMap((_, y) => (y > 0 && active.getLine(y).isWrapped ? y : [])),
    cursor: [active.cursorX, active.cursorY],
    modes: terminal.modes,
  };
}

const screens = [];
for (const terminal of await json(process.stdin)) screens.push(await show(terminal));
console.log(JSON.stringify(screens));
