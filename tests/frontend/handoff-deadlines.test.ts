// The stated waits of the extension in a terminal's Pi. Only the test moves the clock.
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { Link } from "../../src/pi-extension/handoff/link";
import { Prompts } from "../../src/pi-extension/handoff/prompts";

// The mock timers do not reach a function that was imported by name.
vi.mock("node:timers/promises", () => ({
  setTimeout: (time) => new Promise((resolve) => setTimeout(resolve, time)),
}));

let link: Link;
let folder: string;

beforeEach(() => {
  const data = mkdtempSync(`${tmpdir()}/regy-`);
  folder = `${data}/regy/pc-agent`;
  mkdirSync(folder, { recursive: true });
  vi.stubEnv("XDG_DATA_HOME", data);
  vi.useFakeTimers();
  link = new Link({});
  return () => {
    link.leave(false);
    vi.useRealTimers();
    rmSync(data, { recursive: true });
  };
});

async function silentDaemon() {
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  onTestFinished(() => void server.close());
  await once(server.listen(`${folder}/handoff.sock`), "listening");
  return server;
}

test("a daemon that starts is dialled within half a second", async () => {
  link.dial();
  const called = once(await silentDaemon(), "connection");
  const isUp = () => link.unlessLost(Promise.resolve(true));
  vi.advanceTimersByTime(499);
  expect(await isUp()).toBeUndefined();
  vi.advanceTimersByTime(1);
  expect(await isUp()).toBe(true);
  await called;
});

test("a silent daemon is waited for 6 seconds, once", async () => {
  await silentDaemon();
  link.dial();
  const [never, gaveUp] = [new Promise(() => {}), vi.fn()];
  void link.unlessLost(never).then(gaveUp);
  await vi.advanceTimersByTimeAsync(5999);
  expect(gaveUp).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(gaveUp).toHaveBeenCalled();
  expect(await link.unlessLost(never)).toBeUndefined();
});

test("Pi has 15 seconds to start on a prompt", async () => {
  const outcomeOfStartAfter = async (time) => {
    const handlers = {};
    const pi = { on: (name, run) => (handlers[name] = run), getCommands: () => [], sendUserMessage() {} };
    const prompts = new Prompts(pi, { model: {}, isIdle: () => true }, link, () => {});
    const told = [];
    prompts.take({ message: "hi" }, (it) => told.push(it)).catch((error) => told.push(error.message));
    await vi.advanceTimersByTimeAsync(time);
    handlers.agent_start();
    await vi.advanceTimersByTimeAsync(60_000);
    return told;
  };
  expect(await outcomeOfStartAfter(14_999)).toEqual(["started"]);
  expect(await outcomeOfStartAfter(15_000)).toEqual([expect.stringContaining("did not start on it")]);
});
