// The computers that this browser is paired with, the same in every tab.

import { computed, shallowRef } from "vue";
import type { Greeting } from "@/link/hello";
import { iroh } from "@/link/iroh";
import type { Bytes } from "@/link/pipe";
import { onChange, tellOtherTabs } from "./changes";
import { Computer } from "./computer";
import { distinctNames } from "./names";
import { announceParting } from "./parting";
import { forgetPreferences } from "./preferences";
import { keysOf, storageFailure, stored, type PairedComputer } from "./storage";

/** In the order in which they were paired. */
export const computers = shallowRef<readonly Computer[]>([]);
/** With one, nothing needs to say which is meant. */
export const hasSeveral = computed(() => computers.value.length > 1);
const records = new Map<string, PairedComputer>();

export function findComputer(serverId: string): Computer | undefined {
  return computers.value.find((computer) => computer.serverId === serverId);
}

export function pairedRecord(serverId: string): PairedComputer | undefined {
  return records.get(serverId);
}

/**
 * Await this once, before the app mounts. It reads storage only, with what `readAhead` asks of the computers;
 * the links come up behind the first screen.
 */
export async function loadComputers(readAhead?: () => void): Promise<void> {
  onChange("computers", () => void reload());
  await reload();
  readAhead?.();
  // The first screen is then drawn once, not again for each part.
  await Promise.all(computers.value.map(({ cache }) => cache.caughtUp()));
}

/** This browser's lasting key. Throws when it cannot be stored. */
export async function deviceSecret(): Promise<Bytes> {
  const secret = await stored(async (database) => {
    const { store, done } = database.transaction("device", "readwrite");
    const getOrCreate = async (): Promise<Bytes> => {
      const found = await store.get("secret");
      if (found) return found;
      const created = crypto.getRandomValues(new Uint8Array(32));
      await store.put(created, "secret");
      return created;
    };
    return (await Promise.all([getOrCreate(), done]))[0];
  });
  if (!secret) throw storageFailure.value;
  return secret;
}

/** Its link goes on with `greeting`, the connection on which it was paired. */
export async function addComputer(record: PairedComputer, greeting: Greeting): Promise<Computer> {
  const { nickname, pairedAt } = records.get(record.serverId) ?? record;
  const kept = { ...record, nickname, pairedAt };
  await stored((database) => database.put("computers", kept, record.serverId));
  // Asks the browser not to evict the key when space runs short. Plain HTTP has no such call.
  void navigator.storage?.persist();
  tellOtherTabs("computers");
  await reload({ credential: record.credential, greeting });
  const computer = findComputer(record.serverId);
  if (!computer) throw storageFailure.value;
  computer.noteUsed();
  return computer;
}

/** Removes all that this browser holds of a computer, drafts and unsent messages too. */
export async function forgetComputer(serverId: string): Promise<void> {
  findComputer(serverId)?.close();
  void announceParting(serverId);
  forgetPreferences(serverId);
  await stored(async (database) => {
    const stores = ["draftTexts", "draftImages", "outbox", "returned", "cache"] as const;
    const transaction = database.transaction([...stores, "computers"], "readwrite");
    await Promise.all([
      ...stores.map((store) => transaction.objectStore(store).delete(keysOf(serverId))),
      transaction.objectStore("computers").delete(serverId),
      transaction.done,
    ]);
  });
  for (const storage of [localStorage, sessionStorage])
    for (const key of Object.keys(storage)) if (key.includes(`:${serverId}/`)) storage.removeItem(key);
  tellOtherTabs("computers");
  await reload();
}

async function reload(paired?: { credential: string; greeting: Greeting }): Promise<void> {
  const [found, secret] =
    (await stored((database) =>
      Promise.all([database.getAll("computers"), database.get("device", "secret")]),
    )) ?? [];
  if (!found || !secret) return;
  const names = distinctNames(found);
  const current = found
    .sort((a, b) => a.pairedAt - b.pairedAt)
    .map((record) => {
      const computer = findComputer(record.serverId) ?? new Computer(record);
      const greeting = paired?.credential === record.credential ? paired.greeting : undefined;
      if (greeting || records.get(record.serverId)?.credential !== record.credential)
        computer.connect(record, iroh, secret, greeting);
      records.set(record.serverId, record);
      computer.name.value = names.get(record.serverId)!;
      return computer;
    });
  for (const gone of computers.value.filter((computer) => !current.includes(computer))) {
    gone.close();
    records.delete(gone.serverId);
  }
  const before = computers.value;
  if (current.length !== before.length || current.some((computer, index) => computer !== before[index])) {
    computers.value = current;
  }
}
