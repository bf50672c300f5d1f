// `demo.mjs COMMAND...` runs Regy in a scratch home, on a sample project, with the scripted model.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [program, ...args] = process.argv.slice(2);
// Under /tmp, because the path of the daemon's Unix socket must be short.
const home = mkdtempSync("/tmp/regy-demo-");
process.on("exit", () => rmSync(home, { recursive: true, force: true }));
const project = join(home, "basket");
const agentDir = join(home, ".pi/agent");
// None of the user's keys or settings, so no real provider can be called.
const { PATH, TERM, LANG, SHELL, RUST_LOG, PC_AGENT_FRONTEND_ORIGIN } = process.env;
const env = { PATH, TERM, LANG, SHELL, RUST_LOG, PC_AGENT_FRONTEND_ORIGIN, HOME: home, PI_OFFLINE: "1" };

cpSync(join(import.meta.dirname, "project"), project, { recursive: true });
// A repository, to try Commit and worktrees in. The rest of the demo needs no git.
writeFileSync(join(home, ".gitconfig"), "[user]\nname = Demo\nemail = demo@example.test\n");
spawnSync("sh", ["-c", "git init -b main && git add . && git commit -m 'Add the basket'"], {
  cwd: project,
  env,
});

const model = spawn(
  process.execPath,
  [join(import.meta.dirname, "../../tests/support/scripted-model.mjs"), agentDir],
  {
    env: { OPENING_SCRIPT: join(import.meta.dirname, "answer.json") },
    stdio: ["ignore", "pipe", "inherit"],
  },
);
await once(model.stdout, "data");

console.error(`This is a demo. Pi and its tools are real, but the answers are scripted: no model is called.
Send any message, such as "Fix the failing test". The project in ${project} is deleted on exit.
To try the command line, in another terminal: env -i HOME=${home} ${program} chats
`);
const regy = spawn(program, args, { cwd: project, env, stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => regy.kill("SIGTERM"));
const [code] = await once(regy, "exit");
model.kill();
process.exitCode = code ?? 1;
