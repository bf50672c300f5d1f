// Asks Pi one thing in the current folder, through the control socket of a running Regy:
//   node ask.mjs "What does this project do?"
import { randomUUID } from "node:crypto";
import { connect } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { inflateRawSync } from "node:zlib";

const data = process.env.XDG_DATA_HOME || join(homedir(), ".local/share");
const HEADER_BYTES = 5;
const DEFLATED = 0x80;

/** One request on a connection of its own. Leaving the loop over its replies cancels it. */
async function* call(request) {
  const socket = connect(join(data, "regy/pc-agent/control.sock"));
  const json = Buffer.from(JSON.stringify(request));
  const header = Buffer.alloc(HEADER_BYTES);
  header.writeUInt32BE(json.length);
  socket.write(Buffer.concat([header, json]));

  let unread = Buffer.alloc(0);
  for await (const chunk of socket) {
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= HEADER_BYTES && unread.length >= HEADER_BYTES + unread.readUInt32BE()) {
      const payload = unread.subarray(HEADER_BYTES, HEADER_BYTES + unread.readUInt32BE());
      const reply = JSON.parse(unread[4] & DEFLATED ? inflateRawSync(payload) : payload);
      unread = unread.subarray(HEADER_BYTES + payload.length);
      if (reply.type === "error") throw new Error(`${reply.message} ${reply.hint ?? ""}`);
      yield reply;
    }
  }
}

const chatId = randomUUID();
const create = { workspace: process.cwd() };
await Array.fromAsync(call({ type: "chat.prompt", chatId, requestId: "1", text: process.argv[2], create }));

let state;
for await (const reply of call({ type: "chat.watch", chatId })) {
  state = reply.state ?? reply.patches.findLast((patch) => patch.op === "state")?.state ?? state;
  if (state.activity === "idle") break;
}
const failure = state.failure ?? state.queue[0]?.reason;
if (failure) throw new Error(failure);

// A watch starts with a snapshot, which by now holds the whole answer.
for await (const { page } of call({ type: "chat.watch", chatId })) {
  for (const row of page.rows)
    if (row.kind === "text" || (row.kind === "step" && row.text)) console.log(row.text);
  break;
}
