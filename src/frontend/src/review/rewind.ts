import { v4 as uuid } from "uuid";
import { imagesOf, textOf } from "@/chat/transcript/whole-text";
import type { Chat } from "@/state/chat";
import { returnToDrafts } from "@/state/draft";

/** Moves the chat to just before a prompt, which goes in front of what the composer holds. */
export async function rewind(chat: Chat, rowId: string): Promise<void> {
  const { link, serverId } = chat.computer;
  // The prompt may be older than the rows that are loaded.
  const { page } = await link.query({ type: "chat.around", chatId: chat.id, rowId }, "chat.page");
  const row = page.rows.find(({ id }) => id === rowId);
  const message = row?.kind === "prompt" && {
    text: await textOf(chat, row),
    images: await imagesOf(chat, row),
  };
  await link.request({ type: "chat.rewind", chatId: chat.id, rowId });
  if (message) await returnToDrafts(serverId, [{ id: uuid(), draftName: chat.id, message, reason: null }]);
}
