// Pi has these commands only in its terminal interface; sent to it, they would reach the model as text.
import type { Router } from "vue-router";
import type { SlashCommand } from "@/generated/protocol";
import { offer } from "@/providers/offer";
import { settingsPath } from "@/shell/locations";
import type { Computer } from "@/state/computer";

export interface OwnCommand extends Pick<SlashCommand, "name" | "description"> {
  /** One that takes no words is a prompt when words follow it. */
  run(words: string): unknown;
  /** Kept out of the suggestions until a letter is typed, to leave room for skills. */
  isMinor?: boolean;
}

/** Those that need no chat. */
export function generalCommands(
  computer: Computer,
  router: Router,
  chooseModel: (search: string) => void,
): OwnCommand[] {
  const minor = [
    { name: "thinking", description: "Choose the thinking level", run: () => chooseModel("") },
    { name: "login", description: "Sign in to a provider", run: () => (offer.value = { computer }) },
    { name: "resume", description: "Find another chat", run: () => router.push("/search") },
    {
      name: "settings",
      description: "Open Settings",
      run: () => router.push(settingsPath(computer.serverId)),
    },
  ];
  return [
    { name: "model", description: "Choose the model and thinking level", run: chooseModel },
    ...minor.map((command) => ({ ...command, isMinor: true })),
  ];
}

/** What carries out `text`, if that is one of the commands. */
export function commandIn(text: string, commands: OwnCommand[]): (() => unknown) | undefined {
  const [, name, words = ""] = /^\/(\S+)\s*(.*)$/s.exec(text.trim()) ?? [];
  const command = commands.find((own) => own.name === name && (!words || own.run.length > 0));
  return command && (() => command.run(words));
}

/** The command of `!command` or `!!command`. */
export const shellCommandIn = (text: string): string | undefined =>
  /^!!?\s*([^\s!].*)$/s.exec(text.trim())?.[1];

/** Pi lists its built-in `/llama` to every client, and runs it in a terminal alone. */
export const worksInApp = ({ name, description }: SlashCommand): boolean =>
  name !== "llama" || description !== "Manage llama.cpp router models";
