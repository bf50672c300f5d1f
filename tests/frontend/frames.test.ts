import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FrameReader, jsonFrame, MAX_FRAME_BYTES, rawFrame } from "@/link/frames";

function readerOf(bytes: Uint8Array, chunkSizes = [Infinity]) {
  const source = {
    reads: 0,
    async read() {
      if (bytes.length === 0) return null;
      const chunk = new Uint8Array(bytes.subarray(0, chunkSizes[source.reads++ % chunkSizes.length]));
      bytes = bytes.subarray(chunk.length);
      return chunk;
    },
  };
  return Object.assign(new FrameReader(source), { pulls: () => source.reads });
}

function frameOf(kind: number, payload: Uint8Array, length = payload.length) {
  const header = Buffer.from([0, 0, 0, 0, kind]);
  header.writeUInt32BE(length);
  return Buffer.concat([header, payload]);
}

test("a frame is a big-endian length, a kind and the payload", () => {
  expect([...jsonFrame({})]).toEqual([0, 0, 0, 2, 0, 123, 125]);
  expect([...rawFrame(Uint8Array.of(7))]).toEqual([0, 0, 0, 1, 1, 7]);
});

test("frames come out as they went in, however the stream is cut and whichever are deflated", async () => {
  const content = fc.oneof(fc.uint8Array(), fc.record({ text: fc.string({ unit: "binary" }) }));
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(content, fc.boolean())), sizes, async (sent, chunkSizes) => {
      const frames = sent.map(([value, deflated]) => {
        const plain = value instanceof Uint8Array ? rawFrame(value) : jsonFrame(value);
        return deflated ? frameOf(plain[4] | 0x80, deflateRawSync(plain.subarray(5))) : plain;
      });
      const reader = readerOf(Buffer.concat(frames), chunkSizes);
      for (const [value] of sent) expect(await reader.next()).toEqual(value);
      expect(await reader.next()).toBeNull();
    }),
  );
});

test("nothing is pulled beyond the frame that was asked for", async () => {
  const reader = readerOf(Buffer.concat(Array(50).fill(rawFrame(new Uint8Array(95)))), [100]);
  await reader.next();
  expect(reader.pulls()).toBe(1);
});

test("half an emoji is sent as a replacement character", async () => {
  expect(await readerOf(jsonFrame({ text: "half \ud83d" })).next()).toEqual({ text: "half \ufffd" });
});

test("a stream that ends inside a frame is a broken link, not an end", async () => {
  const whole = jsonFrame({ type: "ok" });
  for (let length = 1; length < whole.length; length++) {
    await expect(readerOf(whole.subarray(0, length)).next()).rejects.toMatchObject({ code: "OFFLINE" });
  }
});

test.each([
  ["is over 16 MiB", frameOf(1, new Uint8Array(), MAX_FRAME_BYTES + 1)],
  ["is over 16 MiB", frameOf(0x81, deflateRawSync(new Uint8Array(MAX_FRAME_BYTES + 1)))],
  ["is of an unknown kind", frameOf(2, new Uint8Array())],
  ["is damaged", frameOf(0, Buffer.from("{"))],
  ["is damaged", frameOf(0x80, Buffer.from([255, 255]))],
])("a frame that %s is refused", async (fault, bytes) => {
  await expect(readerOf(bytes).next()).rejects.toThrow(fault);
});

test("a message over the limit is refused before it is sent", () => {
  expect(() => jsonFrame({ text: "x".repeat(MAX_FRAME_BYTES) })).toThrow("over 16 MiB");
});
