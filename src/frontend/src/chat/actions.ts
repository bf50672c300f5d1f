import {
  Camera,
  CameraOff,
  FoldVertical,
  GitFork,
  PackageCheck,
  Pencil,
  Power,
  Search,
  TableOfContents,
  Trash2,
} from "@lucide/vue";
import { useEventBus } from "@vueuse/core";
import type { Router } from "vue-router";
import { deleteChat } from "@/history/deletion";
import { chatPath } from "@/shell/locations";
import type { Chat } from "@/state/chat";
import type { MenuItem } from "@/ui/menu";
import { toast } from "@/ui/toast";

/** Asks the chat in view to open one of its sheets. */
export const chatSheets = useEventBus<"rename" | "outline" | "export">("chat sheets");
/** Asks it to show its end, for a prompt that was not sent from the composer. */
export const chatEnd = useEventBus<void>("chat end");

export const outlineAction = {
  label: "Outline",
  icon: TableOfContents,
  run: () => chatSheets.emit("outline"),
};

export async function forkChat(chat: Chat, router: Router): Promise<void> {
  await openFork(chat, await chat.fork(), router);
}

export async function openFork({ computer }: Chat, forkId: string, router: Router): Promise<void> {
  await router.push(chatPath(computer.serverId, forkId));
  toast("You are in the fork now.", { hint: "The first chat stays as it was." });
}

/** The items of a chat's menu. A read-only device gets those marked `watches`. */
export const chatActions = (chat: Chat, router: Router): MenuItem[] =>
  allActions(chat, router).filter(({ watches }) => watches || !chat.computer.readOnly.value);

function allActions(chat: Chat, router: Router): (MenuItem & { watches?: boolean })[] {
  const state = chat.state.value;
  const idle = state?.activity === "idle";
  return [
    { label: "Rename", icon: Pencil, run: () => chatSheets.emit("rename") },
    {
      label: "Search this chat",
      icon: Search,
      watches: true,
      run: () => router.push({ path: "/search", query: { on: chat.computer.serverId, in: chat.id } }),
    },
    {
      label: "Fork to a new chat",
      icon: GitFork,
      disabled: !idle,
      run: () => forkChat(chat, router),
    },
    {
      label: `Turn capture ${state?.capture ? "off" : "on"}`,
      icon: state?.capture ? CameraOff : Camera,
      async run() {
        const capture = !state?.capture;
        await chat.computer.link.request({ type: "chat.capture.set", chatId: chat.id, capture });
        if (capture) toast("Pi can capture evidence now.", { hint: "Ask it to prove that something works." });
      },
    },
    { label: "Export", icon: PackageCheck, run: () => chatSheets.emit("export") },
    { label: "Compact context", icon: FoldVertical, disabled: !idle, run: () => chat.compact() },
    {
      label: "Close Pi",
      icon: Power,
      disabled: !state?.awake || !!state.terminal,
      async run() {
        await chat.close();
        toast("Pi is closed, with all that it started.", { hint: "The chat is kept; a message wakes it." });
      },
    },
    { label: "Delete", icon: Trash2, danger: true, run: () => deleteChat(chat.computer, chat.id, router) },
  ];
}
