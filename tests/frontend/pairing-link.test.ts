import { expect, test } from "vitest";
import { isPairingLink, parsePairingLink } from "@/link/pairing-link";

const parts = {
  endpoint: "ab".repeat(32),
  ticket: "endpointabc234",
  serverId: "Ab-_".repeat(5) + "xy",
  code: "0123456789AB",
};
const fragment = `#transport=iroh&endpoint=${parts.endpoint}&ticket=${parts.ticket}&server=${parts.serverId}&pair=${parts.code}`;
const link = `https://regy.example/${fragment}`;

test.each([
  ["whole", link],
  ["as its fragment", fragment],
  ["with spaces around it", `  ${link}\r\n`],
  ["behind a byte order mark", `\ufeff${link}`],
  ["wrapped by a terminal", link.replace(/.{40}/g, "$&\r\n")],
  ["wrapped, and pasted into the address bar", `${link.slice(0, 80)}%20${link.slice(80)}`],
  ["with its code in lower case", link.replace(parts.code, parts.code.toLowerCase())],
])("a link reads the same %s", (_, text) => {
  expect(isPairingLink(text)).toBe(true);
  expect(parsePairingLink(text)).toEqual(parts);
});

test("a link that is cut short anywhere is refused, naming a part", () => {
  for (let length = link.indexOf("#"); length < link.length; length++) {
    expect(() => parsePairingLink(link.slice(0, length))).toThrow(/its `\w+` part is (missing|damaged)/);
  }
});

test("other fragments are no pairing links", () => {
  for (const hash of ["", "#", "#section-2", "#repair=1"]) expect(isPairingLink(hash)).toBe(false);
});
