import { FoldVertical, GitFork, Power, Search, Trash2 } from "@lucide/vue";
import type { Router } from "vue-router";
import { deleteChat } from "@/history/deletion";
import { chatPath } from "@/shell/locations";
import type { Chat } from "@/state/chat";
import type { MenuItem } from "@/ui/menu";
import { toast } from "@/ui/toast";

/** The items of a chat's menu. */
export function chatActions(chat: Chat, router: Router): MenuItem[] {
  const state = chat.state.value;
  const idle = state?.activity === "idle";
  return [
    {
      label: "Search this chat",
      icon: Search,
      run: () => router.push({ path: "/search", query: { on: chat.computer.serverId, in: chat.id } }),
    },
    {
      label: "Fork to a new chat",
      icon: GitFork,
      disabled: !idle,
      run: async () => router.push(chatPath(chat.computer.serverId, await chat.fork())),
    },
    { label: "Compact context", icon: FoldVertical, disabled: !idle, run: () => chat.compact() },
    {
      label: "Close Pi",
      icon: Power,
      disabled: !state?.awake,
      async run() {
        await chat.close();
        toast("Pi is closed, with all that it started.", { hint: "The chat is kept; a message wakes it." });
      },
    },
    { label: "Delete", icon: Trash2, danger: true, run: () => deleteChat(chat.computer, chat.id, router) },
  ];
}
