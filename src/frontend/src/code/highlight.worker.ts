import { createCssVariablesTheme, createHighlighterCore, type LanguageInput } from "shiki/core";
import { createJavaScriptRegexEngine } from "shiki/engine/javascript";
import { serveJobs } from "@/ui/worker-jobs";
import type { HighlightJob, Span } from "./highlight";

/** Each grammar is a file of its own, fetched on first use. */
const GRAMMARS = new Map<string, LanguageInput>([
  ["c", () => import("shiki/langs/c.mjs")],
  ["csharp", () => import("shiki/langs/csharp.mjs")],
  ["css", () => import("shiki/langs/css.mjs")],
  ["dart", () => import("shiki/langs/dart.mjs")],
  ["diff", () => import("shiki/langs/diff.mjs")],
  ["docker", () => import("shiki/langs/docker.mjs")],
  ["elixir", () => import("shiki/langs/elixir.mjs")],
  ["go", () => import("shiki/langs/go.mjs")],
  ["haskell", () => import("shiki/langs/haskell.mjs")],
  ["hcl", () => import("shiki/langs/hcl.mjs")],
  ["html", () => import("shiki/langs/html.mjs")],
  ["ini", () => import("shiki/langs/ini.mjs")],
  ["java", () => import("shiki/langs/java.mjs")],
  ["json", () => import("shiki/langs/json.mjs")],
  ["kotlin", () => import("shiki/langs/kotlin.mjs")],
  ["lua", () => import("shiki/langs/lua.mjs")],
  ["make", () => import("shiki/langs/make.mjs")],
  ["markdown", () => import("shiki/langs/markdown.mjs")],
  ["nix", () => import("shiki/langs/nix.mjs")],
  ["php", () => import("shiki/langs/php.mjs")],
  ["python", () => import("shiki/langs/python.mjs")],
  ["ruby", () => import("shiki/langs/ruby.mjs")],
  ["rust", () => import("shiki/langs/rust.mjs")],
  ["shellscript", () => import("shiki/langs/shellscript.mjs")],
  ["sql", () => import("shiki/langs/sql.mjs")],
  ["swift", () => import("shiki/langs/swift.mjs")],
  ["toml", () => import("shiki/langs/toml.mjs")],
  ["tsx", () => import("shiki/langs/tsx.mjs")],
  ["typescript", () => import("shiki/langs/typescript.mjs")],
  ["xml", () => import("shiki/langs/xml.mjs")],
  ["yaml", () => import("shiki/langs/yaml.mjs")],
  ["zig", () => import("shiki/langs/zig.mjs")],
]);
/** Minified code is left plain. */
const LONGEST_LINE = 1000;

const theme = createCssVariablesTheme({ name: "regy", variablePrefix: "--code-" });
const ready = createHighlighterCore({
  themes: [theme],
  engine: createJavaScriptRegexEngine({ forgiving: true }),
});

serveJobs(async ({ code, grammar, context }: HighlightJob): Promise<Span[][] | null> => {
  const load = GRAMMARS.get(grammar);
  if (!load) return null;
  const highlighter = await ready;
  if (!highlighter.getLoadedLanguages().includes(grammar)) await highlighter.loadLanguage(load);
  // Shiki skips a line of the length that it is given.
  const options = { lang: grammar, theme: "regy", tokenizeMaxLineLength: LONGEST_LINE + 1 };
  return highlighter
    .codeToTokensBase(code, { ...options, grammarContextCode: context })
    .map((line) => line.map(({ content, color }) => ({ text: content, color })));
});
