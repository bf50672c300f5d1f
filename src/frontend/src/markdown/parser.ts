import MarkdownIt, { type StateBlock, type StateInline } from "markdown-it";

/** `$$…$$`, `\(…\)`, and `$…$` as pandoc reads it, so that "$5 and $10" stays money. */
const INLINE_MATH = /\$\$([^$]+)\$\$|\\\((.+?)\\\)|\$(?![\s{(])([^$`\n]*[^\s$`\\/:])\$(?!\w)/y;
const MATH_FENCES = new Map([
  ["$$", "$$"],
  ["\\[", "\\]"],
]);

function inlineMath(state: StateInline, silent: boolean): boolean {
  INLINE_MATH.lastIndex = state.pos;
  const match = INLINE_MATH.exec(state.src);
  if (!match || INLINE_MATH.lastIndex > state.posMax) return false;
  if (!silent) state.push("math_inline", "", 0).content = match[1] ?? match[2] ?? match[3] ?? "";
  state.pos += match[0].length;
  return true;
}

function blockMath(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number): string => state.src.slice(state.bMarks[line], state.eMarks[line]).trim();
  const first = lineAt(start);
  const closer = MATH_FENCES.get(first.slice(0, 2));
  if (!closer || (first.includes(closer, 2) && !first.endsWith(closer))) return false;
  if (silent) return true;
  const lines = [first.slice(2)];
  const isClosed = (): boolean => lines.at(-1)?.endsWith(closer) ?? false;
  let next = start + 1;
  while (!isClosed() && next < end && !state.isEmpty(next)) lines.push(lineAt(next++));
  const token = state.push("math_block", "", 0);
  token.content = lines.join("\n").slice(0, isClosed() ? -2 : undefined);
  token.map = [start, next];
  state.line = next;
  return true;
}

/** Raw HTML stays text. */
export const parser = new MarkdownIt({ html: false, linkify: true });
// File names such as `main.rs` and `setup.py` are also domains.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.inline.ruler.before("escape", "math", inlineMath);
parser.block.ruler.before("fence", "math", blockMath, { alt: ["paragraph"] });
