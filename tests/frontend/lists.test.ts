import fc from "fast-check";
import { expect, test } from "vitest";
import { byProject, byState, nextWaiting } from "@/inbox/sections";
import { ListLayout } from "@/ui/list-layout";

const computer = { serverId: "s" };
const entries = (...chats: string[]) =>
  chats.map((chat, index) => {
    const [attention, workspace = "/p", project] = chat.split(" ");
    return { computer, chat: { chatId: String(index), attention, workspace, project } };
  });
const outline = (items) => items.map((item) => item.label ?? item.chat.chatId).join(" ");

test("a phone lists by state, and a desktop by project with what asks first", () => {
  const chats = entries("idle /a", "done /a", "working /b", "needsYou /b", "failed /a");
  expect(outline(byState(chats))).toBe("Needs you 3 Working 2 Done 4 1 Recent 0");
  expect(outline(byProject(chats))).toBe("b 3 2 a 4 1 0");
});

test("a chat in its own worktree stands under the folder that it was started in", () => {
  const chats = entries("idle /own /a", "idle /a", "idle /own/web /a/web", "idle /a/web");
  expect(outline(byProject(chats))).toBe("a 0 1 web 2 3");
});

test("both groupings list every chat once", () => {
  const chat = fc.constantFrom("idle /a", "idle /b", "idle /x/a", "done /a", "needsYou /c");
  fc.assert(
    fc.property(fc.array(chat, { maxLength: 80, size: "max" }), (chats) => {
      for (const items of [byState(entries(...chats)), byProject(entries(...chats))]) {
        expect(items.filter(({ kind }) => kind === "chat")).toHaveLength(chats.length);
        expect(new Set(items.map(({ key }) => key)).size).toBe(items.length);
      }
    }),
  );
});

test("the key for the next chat goes round those that ask, then to what is unread", () => {
  const asking = entries("needsYou", "done", "needsYou");
  expect([undefined, "0", "2"].map((id) => nextWaiting(asking, id).chat.chatId)).toEqual(["0", "2", "0"]);
  expect(nextWaiting(entries("needsYou", "done"), "0").chat.chatId).toBe("1");
  expect(nextWaiting(entries("idle", "working"), "0")).toBeUndefined();
});

test("what is in view keeps its place when items are added and measured on both sides", () => {
  const heights = fc.array(fc.integer({ min: 1, max: 300 }), { maxLength: 30 });
  const named = (prefix, sizes) => sizes.map((height, index) => ({ key: `${prefix}${index}`, height }));
  fc.assert(
    fc.property(heights, heights, fc.nat(1500), (above, below, top) => {
      const layout = new ListLayout(() => 50);
      const middle = named("m", Array(40).fill(50));
      layout.setItems(middle);
      const anchors = layout.anchorsAt(top, 400);
      const all = [...named("a", above), ...middle, ...named("b", below)];
      layout.setItems(all);
      layout.measure(all.map(({ key, height }) => [key, height]));
      expect(layout.topFor(anchors)).toBe(top + above.reduce((sum, height) => sum + height, 0));
    }),
  );
});
