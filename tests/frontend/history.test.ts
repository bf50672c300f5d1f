import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { nextTick, shallowRef } from "vue";
import { splitModel, ticksFor } from "@/history/measures";
import { boundsOf, SPANS } from "@/history/periods";
import { matching } from "@/palette/options";
import { withoutMarkdown } from "@/ui/format";
import { useLoaded } from "@/ui/loaded";

afterEach(() => vi.unstubAllEnvs());

test("days end at the viewer's midnights, also when the clocks change", () => {
  vi.stubEnv("TZ", "Europe/Berlin");
  const bounds = boundsOf(SPANS[0], new Date("2026-03-30T22:30:00Z"));
  expect(new Date(bounds.at(-1)).toISOString()).toBe("2026-03-31T22:00:00.000Z");
  const hours = bounds.slice(1).map((end, day) => (end - bounds[day]) / 3_600_000);
  expect(hours).toEqual([24, 24, 24, 24, 23, 24, 24]);
});

test("a year is twelve whole months, also on the 31st", () => {
  vi.stubEnv("TZ", "Asia/Kolkata");
  const bounds = boundsOf(SPANS[3], new Date("2026-03-31T12:00:00Z"));
  expect(bounds.map((at) => new Date(at).getMonth())).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3]);
  expect(new Date(bounds[0]).toISOString()).toBe("2025-03-31T18:30:00.000Z");
});

test("an axis has a few ticks and room for its tallest bar", () => {
  expect(ticksFor(37)).toEqual([0, 10, 20, 30, 40]);
  fc.assert(
    fc.property(fc.double({ min: 1e-9, max: 1e15, noNaN: true }), (largest) => {
      const ticks = ticksFor(largest);
      expect(ticks.length).toBeLessThanOrEqual(6);
      expect(largest / ticks.at(-1)).toBeLessThan(1.000001);
      expect(largest / ticks.at(-1)).toBeGreaterThan(0.5);
    }),
  );
});

test("a model's id keeps its slashes", () => {
  expect(splitModel("openrouter/qwen/qwen3")).toEqual({ provider: "openrouter", id: "qwen/qwen3" });
  expect(splitModel("")).toEqual({ provider: "", id: "Unknown model" });
});

test("a slow answer never replaces that of a later question", async () => {
  const question = shallowRef("slow");
  const slow = Promise.withResolvers();
  const { value } = useLoaded(async () => (question.value === "slow" ? slow.promise : question.value));
  question.value = "quick";
  await expect.poll(() => value.value).toBe("quick");
  slow.resolve("slow");
  await new Promise((resolve) => setTimeout(resolve));
  await nextTick();
  expect(value.value).toBe("quick");
});

test("a piece of an answer loses its marks, and keeps what only looks like one", () => {
  expect(withoutMarkdown("# Plan **now**: ```rust `a * b` ``` ## Issue # 4")).toBe(
    "Plan now:  a * b  Issue # 4",
  );
});

test("the palette matches words in any order, case and accent, and puts a matching start first", () => {
  const options = [{ label: "Fix the café menu" }, { label: "Menu", detail: "Cafe" }, { label: "Menu" }];
  expect(matching(options, " MENU cafe")).toEqual([options[1], options[0]]);
});
