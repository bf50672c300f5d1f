import { expect, test } from "vitest";
import { commandIn, shellCommandIn } from "@/chat/commands";
import { matchCommands, triggerAt } from "@/chat/composer/trigger";
import { levelFor } from "@/chat/models/choices";
import { formatCost, formatDuration, formatProviderError, withTilde } from "@/ui/format";

test.each([
  ["/rev|", "/ rev 0 4"],
  ["see @sr|c now", "@ sr 4 8"],
  ["a\n@|", "@  2 3"],
  ["me@example|", null],
  ["look at /usr|", null],
  ["/usr/bin|", null],
  ["/review |", null],
])("the word being completed in %j", (marked, expected) => {
  const trigger = triggerAt(marked.replace("|", ""), marked.indexOf("|"));
  expect(trigger && Object.values(trigger).join(" ")).toBe(expected);
});

test("commands that start with the query come first", () => {
  const commands = [
    { name: "x", description: "A Review" },
    { name: "skill:review" },
    { name: "other" },
    { name: "review" },
  ];
  expect(matchCommands(commands, "REV").map(({ name }) => name)).toEqual(["review", "skill:review", "x"]);
});

test.each([
  ["/name  A new name ", "name: A new name"],
  [" /name\r\n", "name: "],
  ["/new", "new"],
  ["/new ideas for the logo?", undefined],
  ["/names", undefined],
  ["see /new", undefined],
])("what %j does in the app", (text, expected) => {
  const commands = [
    { name: "name", run: (words) => `name: ${words}` },
    { name: "new", run: () => "new" },
  ];
  expect(commandIn(text, commands)?.()).toBe(expected);
});

test("a command that only Pi's terminal has is refused with the way out, and costs no turn", async () => {
  await expect(commandIn("/reload", [])()).rejects.toMatchObject({
    hint: expect.stringContaining("Close Pi"),
  });
  await expect(commandIn("/compact", [])()).rejects.toMatchObject({ hint: expect.stringContaining("begun") });
  expect(commandIn("/session is the route that fails", [])).toBeUndefined();
});

test.each([
  ["!ls -l", "ls -l"],
  [" !! make\nmake test\n", "make\nmake test"],
  ["!", undefined],
  ["!!! it broke", undefined],
  ["no!", undefined],
  ["![shot](a.png)", undefined],
])("the shell command in %j", (text, expected) => expect(shellCommandIn(text)).toBe(expected));

test("a thinking level that the model lacks becomes the nearest that it has", () => {
  const model = { thinkingLevels: ["low", "high"] };
  expect(["off", "medium", "max"].map((level) => levelFor(model, level))).toEqual(["low", "high", "high"]);
});

test("figures and errors read plainly", () => {
  expect([0, 420, 9400, 59_700, 3_720_000].map(formatDuration)).toEqual([
    "0.1 s",
    "0.4 s",
    "9 s",
    "1 min 0 s",
    "1 h 2 min",
  ]);
  expect([0, 0.001, 0.034].map(formatCost)).toEqual(["$0.00", "<$0.01", "$0.03"]);
  expect(["/home/al/x", "/home/alice"].map((path) => withTilde(path, "/home/al"))).toEqual([
    "~/x",
    "/home/alice",
  ]);
  expect(formatProviderError('529 {"type":"error","error":{"message":"Overloaded"}}')).toBe(
    "Overloaded (529)",
  );
  expect(formatProviderError('404 {"error":"No such model"}')).toBe("No such model (404)");
  expect(formatProviderError('{"error":"Bad Request","message":"Too long"}')).toBe("Too long");
  expect(formatProviderError("Connection error.")).toBe("Connection error.");
});
