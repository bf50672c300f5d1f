import type { Provider, SignInMethod } from "@/generated/protocol";

/** Shown first, since most people have one of these. */
const COMMON = ["anthropic", "openai", "openai-codex", "google", "github-copilot", "openrouter"];

export const METHOD_NAMES: Record<SignInMethod, string> = { account: "Account", key: "API key" };

/** Those that can be signed in to and hold every word of the query. */
export function searchProviders(all: readonly Provider[], query: string): Provider[] {
  const words = query.toLowerCase().split(/\s+/);
  const rank = ({ id }: Provider): number => (COMMON.includes(id) ? COMMON.indexOf(id) : COMMON.length);
  return all
    .filter(({ id, name, methods }) => {
      const text = [id, name, ...methods.map(({ label }) => label)].join(" ").toLowerCase();
      return methods.length > 0 && words.every((word) => text.includes(word));
    })
    .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name));
}

export function describeCredential({ stored, usable, suppliedBy }: Provider): string {
  if (!stored) return `From ${suppliedBy}`;
  return usable ? METHOD_NAMES[stored] : `${METHOD_NAMES[stored]}, which Pi cannot use`;
}

/** Null for what a link must not open, such as `javascript:`. */
export function webAddress(text: string): URL | null {
  const url = URL.canParse(text) ? new URL(text) : null;
  return url && ["http:", "https:"].includes(url.protocol) ? url : null;
}
