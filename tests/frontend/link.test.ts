import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { PROTOCOL_VERSION } from "@/generated/protocol";
import { shakeHands } from "@/link/handshake";
import { greet } from "@/link/hello";
import { Link } from "@/link/link";
import { FarEnd, rejected, welcome } from "./support/far-end";

const HOUR = 3_600_000;
const ping = { type: "host.ping" };
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
let far: FarEnd;
let link: Link;

beforeEach(() => {
  vi.useFakeTimers();
  far = new FarEnd();
  link = new Link(() => {});
});

afterEach(() => {
  link.stop();
  vi.useRealTimers();
});

async function start() {
  link.start(far.caller);
  await pass();
}

test("it is back within seconds of the computer, however long that was away", async () => {
  far.reachable = false;
  await start();
  await pass(HOUR);
  expect(link.state).toMatchObject({ phase: "connecting", failure: { code: "OFFLINE" } });
  far.reachable = true;
  await pass(4000);
  expect(link.state.phase).toBe("online");
});

test.each([
  ["swallows", (isAway) => (far.swallowing = isAway)],
  ["refuses", (isAway) => (far.reachable = !isAway)],
])("it is back within 3 seconds of a network that %s dials, whenever that returns", async (_, setAway) => {
  far.dialMs = 200;
  await start();
  for (let awayMs = 100; awayMs < 100_000; awayMs += 700) {
    setAway(true);
    far.cut();
    await pass(awayMs);
    setAway(false);
    await pass(3000);
    expect([awayMs, link.state.phase, far.openPipes]).toEqual([awayMs, "online", 1]);
    await pass(30_000);
    expect(far.openPipes).toBe(1);
  }
});

test.each([
  [7000, 7000],
  [29_000, 45_000],
])("a dial that needs %i ms gets them, and no other is left open", async (dialMs, onlineAfterMs) => {
  far.dialMs = dialMs;
  await start();
  await pass(onlineAfterMs + 10);
  expect(link.state.phase).toBe("online");
  const { dials } = far;
  await pass(HOUR);
  expect([far.dials, far.openPipes]).toEqual([dials, 1]);
});

test("a page that nobody sees dials one at a time, and a stopped link not at all", async () => {
  link = new Link(
    () => {},
    () => false,
  );
  far.swallowing = true;
  await start();
  await pass(40_000);
  expect(far.dials).toBe(3);
  link.stop();

  link = new Link(() => {});
  await start();
  await pass(3000);
  link.stop();
  far.swallowing = false;
  await pass(HOUR);
  expect([far.dials, far.openPipes]).toEqual([5, 0]);
});

test.each([
  ["that timed out is made again", 6000, HOUR, "connected"],
  ["that is refused is not", 100, HOUR, "failed"],
  ["of a dial that is given up is not", 6000, 5500, "failed"],
])("a handshake %s", async (_, failsAfterMs, givenUpAfterMs, outcome) => {
  const after = (ms) => new Promise<void>((resolve) => setTimeout(resolve, ms));
  const connect = vi.fn(async () => "connected");
  connect.mockImplementationOnce(() => after(failsAfterMs).then(() => Promise.reject("failed")));
  const result = shakeHands(connect, after(givenUpAfterMs)).catch((error) => error);
  await pass(failsAfterMs);
  expect(await result).toBe(outcome);
});

test("a probe ends the pause between dials", async () => {
  far.reachable = false;
  await start();
  far.reachable = true;
  link.probe();
  await pass();
  expect(link.state.phase).toBe("online");
});

test("it goes on with the pipe on which it was paired, and dials once that breaks", async () => {
  const greeting = greet(far.caller, 1000);
  await pass();
  link.start(far.caller, await greeting);
  await pass();
  expect([link.state.phase, far.dials, far.openPipes]).toEqual(["online", 1, 1]);
  far.cut();
  await pass(1000);
  expect([link.state.phase, far.dials, far.openPipes]).toEqual(["online", 2, 1]);
});

/** Probes a link whose pings go unanswered, and gives the requests that reach the computer. */
async function probeInSilence() {
  const heard = [];
  far.serve = ({ type }, reply) => heard.push({ type, reply });
  link.watch({ request: () => ({ type: "inbox.watch" }) });
  await start();
  far.dialMs = 600;
  link.probe();
  link.probe();
  await pass(200);
  return { heard, watches: () => heard.filter(({ type }) => type === "inbox.watch").length };
}

test("a probe replaces a silent pipe in the time of one dial", async () => {
  const { watches } = await probeInSilence();
  await pass(500);
  expect([link.state.phase, watches(), far.dials, far.openPipes]).toEqual(["online", 2, 2, 1]);
});

test("a spare that is on its way takes over from a pipe that breaks", async () => {
  const { watches } = await probeInSilence();
  far.cut();
  await pass(500);
  expect([link.state.phase, watches(), far.dials, far.openPipes]).toEqual(["online", 2, 2, 1]);
});

test.each([
  ["answers late", (heard) => heard[1].reply({ type: "ok" })],
  ["is busy with other packets", () => far.packets++],
  ["cannot be replaced", () => (far.reachable = false)],
])("a probe keeps a pipe that %s", async (_, happen) => {
  const { heard, watches } = await probeInSilence();
  happen(heard);
  await pass(HOUR);
  expect([link.state.phase, watches(), far.openPipes]).toEqual(["online", 1, 1]);
});

test("a probe that is answered at once dials nothing, and a stop leaves no spare", async () => {
  await start();
  link.probe();
  await pass(HOUR);
  expect(far.dials).toBe(1);
  await probeInSilence();
  link.stop();
  await pass(HOUR);
  expect(far.openPipes).toBe(0);
});

test.each([
  ["revoked", rejected("INVALID_CREDENTIALS"), "INVALID_CREDENTIALS"],
  ["appTooOld", rejected("VERSION_MISMATCH", PROTOCOL_VERSION + 1), "This app is older"],
  ["appTooNew", rejected("VERSION_MISMATCH", PROTOCOL_VERSION - 1), "Regy on the computer is older"],
  ["connecting", rejected("STORAGE_FAILED"), "STORAGE_FAILED"],
])("a rejection is told apart as %s", async (phase, reply, message) => {
  far.helloReply = reply;
  await start();
  expect(link.state.phase).toBe(phase);
  expect(link.state.failure.message).toContain(message);
});

test("a revoked device stops dialling, and an updated daemon is found by itself", async () => {
  far.helloReply = rejected("INVALID_CREDENTIALS");
  await start();
  await pass(HOUR);
  expect(far.dials).toBe(1);

  far.helloReply = rejected("VERSION_MISMATCH", PROTOCOL_VERSION - 1);
  await start();
  far.helloReply = welcome;
  await pass(15_000);
  expect(link.state.phase).toBe("online");
});

test("a request is never sent late or twice; a query is repeated until it is answered", async () => {
  const heard = [];
  far.serve = ({ type }) => heard.push(type);
  await start();
  const once = link.request({ type: "chat.answer" }).catch(({ code }) => code);
  const repeated = link.query(ping, "ok");
  await pass();
  far.reachable = false;
  far.cut();
  await pass();
  const late = link.request({ type: "chat.answer" }).catch(({ code }) => code);
  await pass(HOUR);

  far.serve = ({ type }, reply) => heard.push(type) && reply({ type: "ok" });
  far.reachable = true;
  await pass(4000);
  expect(await Promise.all([once, late, repeated])).toEqual(["OFFLINE", "OFFLINE", { type: "ok" }]);
  expect(heard.sort()).toEqual(["chat.answer", "host.ping", "host.ping"]);
});

test("a refusal reaches the caller with the daemon's words, and is not repeated", async () => {
  const error = { code: "CWD_DENIED", message: "No.", hint: "Choose another folder." };
  far.serve = vi.fn((_, reply) => reply({ type: "error", ...error }));
  await start();
  await expect(link.query(ping, "ok")).rejects.toMatchObject(error);
  await pass(HOUR);
  expect(far.serve).toHaveBeenCalledOnce();
});

test("a watch resumes from its cursor on each connection, until it is stopped", async () => {
  const seen = [];
  far.serve = ({ cursor }, reply) => reply({ type: "chat.patches", seq: cursor + 1 });
  const watch = link.watch({
    request: () => ({ type: "chat.watch", cursor: seen.at(-1) ?? 0 }),
    onFrame: ({ seq }) => void seen.push(seq),
  });
  await start();
  for (let cuts = 0; cuts < 4; cuts++) {
    if (cuts === 2) watch.stop();
    far.cut();
    await pass(1000);
  }
  expect(seen).toEqual([1, 2, 3]);
});
