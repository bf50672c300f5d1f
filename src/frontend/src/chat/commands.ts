// Pi has these commands only in its terminal interface; sent to it, they would reach the model as text.
import type { Router } from "vue-router";
import type { SlashCommand } from "@/generated/protocol";
import { Failure } from "@/link/errors";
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
  modelButton: () => { show(search: string): void; chooseLevel(name: string): void } | null,
): OwnCommand[] {
  const minor = [
    {
      name: "thinking",
      description: "Choose the thinking level",
      run: (level: string) => modelButton()?.chooseLevel(level),
    },
    {
      name: "login",
      description: "Sign in to a provider",
      run: (search: string) => (offer.value = { computer, search }),
    },
    { name: "resume", description: "Find another chat", run: () => router.push("/search") },
    {
      name: "settings",
      description: "Open Settings",
      run: () => router.push(settingsPath(computer.serverId)),
    },
  ];
  return [
    {
      name: "model",
      description: "Choose the model and thinking level",
      run: (search) => modelButton()?.show(search),
    },
    ...minor.map((command) => ({ ...command, isMinor: true })),
  ];
}

const NEEDS_A_CHAT = "It needs a chat that has begun.";
/** The way out for each of Pi's commands that the app, or a new chat, does not have. */
const INSTEAD = new Map([
  ...["compact", "export", "fork", "name", "new", "tree"].map((name) => [name, NEEDS_A_CHAT] as const),
  ["clone", "Use `/fork`."],
  ["copy", "Press Copy under the answer."],
  ["hotkeys", "Ctrl+K finds actions, chats and files."],
  ["logout", "Forget the provider in Settings."],
  ["quit", "Choose Close Pi in the chat's menu."],
  ["reload", "Choose Close Pi in the chat's menu. Your next message starts it afresh."],
  ["scoped-models", "Use `/model`."],
  ["session", "Press the model's name for the cost and the context."],
  ["share", "Use `/export`."],
  ["trust", "A chat offers that when Pi skips a project's own setup."],
]);

/** What carries out `text` if that is one of the commands, or refuses it if only Pi's terminal could. */
export function commandIn(text: string, commands: OwnCommand[]): (() => unknown) | undefined {
  const [, name = "", words = ""] = /^\/(\S+)\s*(.*)$/s.exec(text.trim()) ?? [];
  const command = commands.find((own) => own.name === name && (!words || own.run.length > 0));
  if (command) return () => command.run(words);
  const hint = !words && INSTEAD.get(name);
  if (!hint) return undefined;
  return () => Promise.reject(new Failure("INVALID_MESSAGE", `\`/${name}\` does not work here.`, hint));
}

/** The command of `!command` or `!!command`. `![name](…)` is a picture in markdown. */
export const shellCommandIn = (text: string): string | undefined =>
  /^!!?(?!\[\S)\s*([^\s!].*)$/s.exec(text.trim())?.[1];

/** Pi lists its built-in `/llama` to every client, and runs it in a terminal alone. */
export const worksInApp = ({ name, description }: SlashCommand): boolean =>
  name !== "llama" || description !== "Manage llama.cpp router models";
