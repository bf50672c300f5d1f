import { spawn, type ChildProcess, type SpawnOptions } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const repository = join(import.meta.dirname, "../../..");

/** A program that runs beside a test. */
export class Service {
  stderr = "";
  private child: ChildProcess;
  private exited: Promise<unknown>;

  constructor(program: string, args: string[], options: SpawnOptions = {}) {
    this.child = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    this.child.stderr.on("data", (chunk) => (this.stderr += chunk));
    this.exited = once(this.child, "exit");
  }

  get pid() {
    return this.child.pid;
  }

  /** The first line of its output that `wanted` accepts. */
  line(wanted = (line: string) => line !== ""): Promise<string> {
    return new Promise((resolve, reject) => {
      createInterface(this.child.stdout).on("line", (line) => wanted(line) && resolve(line));
      this.exited.then(() => reject(new Error(`${this.child.spawnfile} ended: ${this.stderr}`)), reject);
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    this.child.kill(signal);
    await this.exited;
  }
}
