import { h, type FunctionalComponent } from "vue";
import type { Span } from "./highlight";

const PLAIN = "var(--code-foreground)";

export const Spans: FunctionalComponent<{ spans: Span[] }> = ({ spans }) =>
  spans.map(({ text, color = PLAIN, marked }) =>
    color === PLAIN && !marked
      ? text
      : h("span", { style: { color }, class: marked && "rounded-xs bg-(--mark)" }, text),
  );
Spans.props = ["spans"];
