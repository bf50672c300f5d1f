import type { Level, Model } from "@/generated/protocol";

const LEVELS: Level[] = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];

/** The level that Pi uses: the one asked for, else the next higher that the model has, else its highest. */
export function levelFor(model: Model | undefined, wanted: Level): Level {
  if (!model) return wanted;
  const offered = LEVELS.filter((level) => model.thinkingLevels.includes(level));
  return offered.find((level) => LEVELS.indexOf(level) >= LEVELS.indexOf(wanted)) ?? offered.at(-1) ?? "off";
}

/** The models that hold every word of the query, those of `first` in front. */
export function searchModels(all: readonly Model[], first: readonly Model[], query: string): Model[] {
  const words = query.toLowerCase().split(/\s+/);
  return [...new Set([...first, ...all])].filter(({ provider, id, name }) =>
    words.every((word) => `${provider}/${id} ${name}`.toLowerCase().includes(word)),
  );
}

export function formatPrice({ inputPrice, outputPrice }: Model): string {
  const dollars = (price: number): string => `$${Number.isInteger(price) ? price : price.toFixed(2)}`;
  return inputPrice > 0 || outputPrice > 0 ? `${dollars(inputPrice)} / ${dollars(outputPrice)}` : "–";
}
