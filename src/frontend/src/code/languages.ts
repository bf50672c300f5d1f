const ALIASES: Record<string, string> = {
  "c++": "c",
  bash: "shellscript",
  cc: "c",
  cjs: "tsx",
  console: "shellscript",
  cpp: "c",
  cs: "csharp",
  dockerfile: "docker",
  ex: "elixir",
  exs: "elixir",
  h: "c",
  hpp: "c",
  hs: "haskell",
  javascript: "tsx",
  js: "tsx",
  jsonc: "json",
  jsonl: "json",
  jsx: "tsx",
  kt: "kotlin",
  makefile: "make",
  md: "markdown",
  mjs: "tsx",
  mts: "typescript",
  patch: "diff",
  py: "python",
  rs: "rust",
  scss: "css",
  sh: "shellscript",
  shell: "shellscript",
  svelte: "html",
  svg: "xml",
  tf: "hcl",
  ts: "typescript",
  vue: "html",
  yml: "yaml",
  zsh: "shellscript",
};

/** The grammar for a fence's label or a file's path. */
export function grammarName(labelOrPath: string): string {
  const name = labelOrPath.toLowerCase().split(/[./]/).at(-1) ?? "";
  return Object.hasOwn(ALIASES, name) ? (ALIASES[name] ?? name) : name;
}
