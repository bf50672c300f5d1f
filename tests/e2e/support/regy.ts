import { execFile } from "node:child_process";
import {
  globSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { Network } from "./network";
import { repository, Service } from "./processes";

const binary = process.env.REGY_BINARY ?? join(repository, "target/debug/regy-pc-agent");
const pi = join(repository, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");

/** The built daemon in a scratch home, with real Pi on the scripted model. Browsers reach it through `network`. */
export class Regy {
  // A Unix socket's path must be short.
  readonly home = realpathSync(mkdtempSync("/tmp/regy-"));
  /** The folder that `start` runs in. */
  readonly workspace = join(this.home, "project");
  readonly piDir = join(this.home, ".pi/agent");
  private readonly bin = join(this.home, ".bin");
  /** Change these before `start`. */
  args = ["--self-host", "--listen", "127.0.0.1:0"];
  env: Record<string, string> = {
    PATH: `${this.bin}:${process.env.PATH}`,
    HOME: this.home,
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    PI_OFFLINE: "1",
  };
  network: Network;
  daemon?: Service;
  private model: Service;

  static async prepare() {
    const regy = new Regy();
    mkdirSync(regy.workspace);
    // As npm installs it. The `pi` that pnpm puts on the PATH is a wrapper, for which no Pi is parked.
    mkdirSync(regy.bin);
    symlinkSync(pi, join(regy.bin, "pi"));
    regy.model = new Service(process.execPath, [
      join(repository, "tests/support/scripted-model.mjs"),
      regy.piDir,
    ]);
    [regy.network] = await Promise.all([Network.start(), regy.model.line()]);
    return regy;
  }

  /** Where browsers load the app. It stays the same across restarts. */
  get origin() {
    return this.network.origin;
  }

  async start() {
    this.daemon = new Service(binary, ["start", "--json", ...this.args], {
      cwd: this.workspace,
      env: this.env,
    });
    const ready = JSON.parse(await this.daemon.line((line) => JSON.parse(line).phase === "ready"));
    if (this.args.includes("--self-host"))
      this.network.target = Number(new URL(ready.frontend_deep_link).port);
  }

  async stop(signal?: NodeJS.Signals) {
    await this.daemon?.stop(signal);
  }

  async restart(signal?: NodeJS.Signals) {
    await this.stop(signal);
    await this.start();
  }

  /** Runs a command with `--json` and gives what it prints. */
  async cli(...args: string[]) {
    const { stdout } = await promisify(execFile)(binary, [...args, "--json"], {
      cwd: this.workspace,
      env: this.env,
    });
    return JSON.parse(stdout);
  }

  async pairingLink(origin = this.origin, ...flags: string[]) {
    return `${origin}/${new URL((await this.cli("pair", ...flags)).frontend_deep_link).hash}`;
  }

  /** Writes a file at a path relative to the workspace. */
  write(path: string, content: string | Uint8Array) {
    const file = join(this.workspace, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
  }

  /** As `write`, for a file that another process may be reading. */
  replace(path: string, content: string) {
    this.write(`${path}.next`, content);
    renameSync(join(this.workspace, `${path}.next`), join(this.workspace, path));
  }

  read(path: string) {
    return readFileSync(join(this.workspace, path), "utf8");
  }

  /** Installs a Pi extension for every chat that starts from now on. */
  extension(name: string, source: string) {
    this.write(`../.pi/agent/extensions/${name}.ts`, source);
  }

  /** Every message in Pi's own session files. */
  storedMessages() {
    return globSync(join(this.piDir, "sessions/**/*.jsonl"))
      .flatMap((file) => readFileSync(file, "utf8").split("\n").slice(0, -1))
      .flatMap((line) => JSON.parse(line).message ?? []);
  }

  storedPrompts(): string[] {
    return this.storedMessages()
      .filter((message) => message.role === "user")
      .map(({ content }) =>
        typeof content === "string" ? content : content.map((part) => part.text ?? "").join(""),
      );
  }

  /** Every living process that has this home, with its command line. */
  processes() {
    const read = (file: string) => {
      try {
        return readFileSync(file, "utf8");
      } catch {
        // It has ended, or is another user's.
        return "";
      }
    };
    return globSync("/proc/[0-9]*")
      .filter((folder) => read(`${folder}/environ`).split("\0").includes(`HOME=${this.home}`))
      .map((folder) => ({
        pid: Number(basename(folder)),
        command: read(`${folder}/cmdline`).replaceAll("\0", " ").trim(),
      }));
  }

  async dispose() {
    await Promise.all([this.stop(), this.model.stop()]);
    this.network.close();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
