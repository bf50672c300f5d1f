// Where the user was reading, for when they have looked at another chat and come back.

import type { Chat } from "@/state/chat";
import { ListMemory, type ListItem } from "@/ui/list-layout";

/** These last as long as the chat stays in memory. */
const places = new WeakMap<Chat, ListMemory>();

/** A chat with news opens at its end, as does one whose place is no longer among `items`. */
export function placeIn(chat: Chat, items: readonly ListItem[]): ListMemory {
  const left = places.get(chat);
  const anchor = left?.anchors[0];
  const listed = chat.computer.inbox.chats.value.find(({ chatId }) => chatId === chat.id);
  const holds = anchor && listed?.attention === "idle" && items.some(({ key }) => key === anchor.key);
  const place = holds ? left : new ListMemory();
  places.set(chat, place);
  return place;
}
