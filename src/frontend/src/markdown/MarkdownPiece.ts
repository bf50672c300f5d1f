// Draws markdown as Vue nodes. No HTML string is ever made, so nothing in the text can become markup.
import type { Token } from "markdown-it";
import remend from "remend";
import { h, type FunctionalComponent, type VNodeChild } from "vue";
import { lazy } from "@/ui/lazy";
import CodeBlock from "./CodeBlock.vue";
import { FileLink } from "./file-links";
import { parser } from "./parser";
import type { Piece, Pieces } from "./pieces";
import RemoteImage from "./RemoteImage.vue";

interface Props {
  piece: Piece;
  pieces: Pieces;
  /** Its end is still arriving, so unclosed emphasis and code are closed for now. */
  streaming?: boolean;
}

const Formula = lazy(() => import("./Formula.vue"));
const SAFE_LINK = /^(https?:\/\/|mailto:)/i;
const TASK = /^\[([ xX])\] /;
/** A cell with more characters keeps a readable width, and its table scrolls instead. */
const SENTENCE_CHARACTERS = 28;

function element(token: Token, children: VNodeChild[]): VNodeChild {
  const attribute = (name: string): string => String(token.attrGet(name) ?? "");
  switch (token.type) {
    case "link_open": {
      const href = attribute("href");
      if (!SAFE_LINK.test(href)) return h(FileLink, { href }, () => children);
      return h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, children);
    }
    case "heading_open":
      // The page has its own outline; an answer's headings all rank below its title.
      return h(token.tag, { "aria-level": 2, role: "heading" }, children);
    case "table_open":
      return h("div", { class: "table-block", tabindex: 0 }, h("table", children));
    case "th_open":
    case "td_open":
      return h(
        token.tag,
        { class: attribute("class") || undefined, style: { textAlign: attribute("style").split(":")[1] } },
        children,
      );
    case "ordered_list_open":
      return h("ol", { start: attribute("start") || undefined }, children);
    case "list_item_open":
      return h("li", { class: attribute("class") || undefined }, children);
    default:
      return token.hidden ? children : h(token.tag, children);
  }
}

function leaf(token: Token, props: Props): VNodeChild {
  switch (token.type) {
    case "inline":
      return nodes(token.children ?? [], props);
    case "code_inline":
      return h("code", token.content);
    case "fence":
    case "code_block": {
      const { piece, pieces } = props;
      const continued = piece.start > piece.blockStart && token.map?.[0] === 0;
      const inParts = token.level === 0 && (piece.cut || continued);
      const whole = inParts ? () => pieces.wholeCode(piece) : undefined;
      const language = token.info.trim().split(/\s/)[0] ?? "";
      return h(CodeBlock, { code: token.content, language, whole, continued, cut: inParts && piece.cut });
    }
    case "math_inline":
    case "math_block":
      return h(Formula, { tex: token.content, block: token.type === "math_block" });
    case "image":
      return h(RemoteImage, { url: String(token.attrGet("src")), description: token.content });
    case "softbreak":
      return "\n";
    case "hardbreak":
    case "hr":
      return h(token.tag);
    default:
      return token.content;
  }
}

/** Takes the `[x] ` off a list item's text and gives its checkbox. */
function takeCheckbox(item: Token | undefined, inline: Token): VNodeChild {
  const text = inline.children?.[0];
  const mark = item?.type === "list_item_open" && text?.type === "text" && TASK.exec(text.content);
  if (!mark) return null;
  text.content = text.content.slice(mark[0].length);
  item.attrSet("class", "task");
  const checked = mark[1] !== " ";
  return h("input", { type: "checkbox", disabled: true, checked, "aria-label": checked ? "Done" : "To do" });
}

function markSentence(cell: Token, inline: Token | undefined): void {
  const text = inline?.children?.map(({ content }) => content).join("") ?? "";
  if (text.length > SENTENCE_CHARACTERS) cell.attrSet("class", "sentence");
}

function nodes(tokens: Token[], props: Props): VNodeChild[] {
  const open: Array<{ token: Token; siblings: VNodeChild[] }> = [];
  let children: VNodeChild[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.nesting === 1) {
      if (token.type === "td_open") markSentence(token, tokens[index + 1]);
      open.push({ token, siblings: children });
      children = [];
    } else if (token.nesting === -1) {
      const parent = open.pop();
      if (parent) children = [...parent.siblings, element(parent.token, children)];
    } else {
      const checkbox = token.type === "inline" && takeCheckbox(tokens[index - 2], token);
      if (checkbox) children.push(checkbox);
      children.push(leaf(token, props));
    }
  }
  return children;
}

export const MarkdownPiece: FunctionalComponent<Props> = (props) => {
  const { source } = props.piece;
  const mended = props.streaming ? remend(source, { linkMode: "text-only", htmlTags: false }) : source;
  // A definition that is still arriving must not be remembered half written.
  const env = { references: { ...props.pieces.env.references } };
  return nodes(parser.parse(mended, env), props);
};
MarkdownPiece.props = ["piece", "pieces", "streaming"];
