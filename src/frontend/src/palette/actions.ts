import { Laptop, SquarePen, SunMoon } from "@lucide/vue";
import type { Router } from "vue-router";
import { chatActions, outlineAction } from "@/chat/actions";
import { newChatLocation } from "@/shell/locations";
import { destinations } from "@/shell/navigation";
import { panels } from "@/shell/panels";
import type { Chat } from "@/state/chat";
import type { Computer } from "@/state/computer";
import { preference } from "@/state/preferences";
import { baseName, withTilde } from "@/ui/format";
import { withoutRepeats, type Option } from "./options";

type Action = Omit<Option, "key">;

/** Of two with one name, the first stays: a chat's panel, rather than the page for use without a chat. */
const keyed = (actions: Action[]): Option[] =>
  withoutRepeats(actions.map((action) => ({ key: `action ${action.label} ${action.detail}`, ...action })));

/** Offered before anything is typed. */
export function commonActions({ serverId }: Computer, chat: Chat | undefined): Option[] {
  return keyed([
    { label: "New chat", mark: { icon: SquarePen }, target: { to: newChatLocation(serverId) } },
    ...(chat ? panels : []).map(({ id, label, icon }) => ({
      label,
      mark: { icon },
      target: { to: { query: { panel: id } } },
    })),
    ...destinations.map(({ label, icon, to }) => ({ label, mark: { icon }, target: { to: to(serverId) } })),
  ]);
}

export function otherActions(computer: Computer, chat: Chat | undefined, router: Router): Option[] {
  const ofChat = chat ? [outlineAction, ...chatActions(chat, router).filter((item) => !item.disabled)] : [];
  return keyed([
    ...(computer.workspaces.reply.value?.recent ?? []).map((workspace) => ({
      label: `New chat in ${baseName(workspace)}`,
      detail: withTilde(workspace, computer.host.value.homeDir),
      mark: { icon: SquarePen },
      target: { to: newChatLocation(computer.serverId, workspace) },
    })),
    ...ofChat.map(({ label, icon = SquarePen, run }) => ({
      label,
      detail: "This chat",
      mark: { icon },
      target: { run },
    })),
    ...(["Light", "Dark", "System"] as const).map((name) => ({
      label: `${name} theme`,
      mark: { icon: SunMoon },
      target: { run: () => (preference("theme").value = name.toLowerCase() as Lowercase<typeof name>) },
    })),
    { label: "Add a computer", mark: { icon: Laptop }, target: { to: "/pair" } },
  ]);
}
