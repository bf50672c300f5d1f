import type { Regy } from "./regy";

export const tool = (name: string, args: object) => ({ name, args });
export const bash = (command: string) => tool("bash", { command });

/** Tells the scripted model how to answer these prompts, which can then be plain words. */
export function answers(regy: Regy, scripts: Record<string, object[]>) {
  regy.write("../.pi/agent/scripts.json", JSON.stringify(scripts));
}

export function piSettings(regy: Regy, settings: object) {
  const path = "../.pi/agent/settings.json";
  regy.write(path, JSON.stringify({ ...JSON.parse(regy.read(path)), ...settings }));
}
