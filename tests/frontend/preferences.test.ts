import fc from "fast-check";
import { expect, test } from "vitest";
import { webAddress } from "@/providers/describe";
import { readPreferences } from "@/state/preferences";

const defaults = readPreferences("{}");

test("obsolete and invalid fields are dropped, and the rest is kept", () => {
  const stored = {
    version: 0,
    accessMode: "full",
    model: { provider: "a", id: "b" },
    theme: "dark",
    folders: { one: "/code", two: 5 },
    terminalTextSize: 900,
  };
  expect(readPreferences(JSON.stringify(stored))).toEqual({
    ...defaults,
    theme: "dark",
    folders: { one: "/code" },
  });
});

test("whatever is stored reads as whole preferences, which read back the same", () => {
  const field = fc.constantFrom(...Object.keys(defaults), "model");
  const stored = fc.oneof(
    fc.string(),
    fc.json(),
    fc.dictionary(field, fc.jsonValue()).map((it) => JSON.stringify(it)),
  );
  fc.assert(
    fc.property(stored, (text) => {
      const read = readPreferences(text);
      expect(Object.keys(read)).toEqual(Object.keys(defaults));
      expect(readPreferences(JSON.stringify(read))).toEqual(read);
    }),
  );
});

test("a provider's address becomes a link only if it is a web address", () => {
  expect(webAddress("https://example.com/a")?.host).toBe("example.com");
  for (const text of [" JavaScript:alert(1)", "data:text/html,a", "/settings"])
    expect(webAddress(text)).toBeNull();
});
