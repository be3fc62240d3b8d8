// Saved work, in the browser's own database. Each piece has two entries: what the gallery lists, and the rest.
import { createStore, delMany, get, promisifyRequest } from "idb-keyval";
import type { Kept } from "../engine/protocol.js";

const VERSION = 1;
const store = createStore("corpuscle", "works");

export interface Work {
  version: number;
  id: string;
  title: string;
  /** In milliseconds since 1970. */
  saved: number;
  /** Differs with every save, so that a tab can tell whether another has saved since. */
  stamp: string;
}

export interface Contents {
  kept: Kept;
  /** A text with a mistake in it, which was being edited. */
  draft?: string;
}

const token = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** The newest first. */
export async function listWorks(): Promise<Work[]> {
  const all = IDBKeyRange.bound("about:", "about;");
  const works: Work[] = await store("readonly", (entries) => promisifyRequest(entries.getAll(all)));
  return works.sort((a, b) => b.saved - a.saved);
}

export async function loadWork(id: string): Promise<Contents & { work: Work }> {
  const [work, contents] = await Promise.all([get(`about:${id}`, store), get(`data:${id}`, store)]);
  if (!work) {
    throw new Error(
      "This address names work that is kept in another browser. Use Share to make a link.",
    );
  }
  if (work.version > VERSION)
    throw new Error("This work was saved by a later version of Corpuscle.");
  return { work, ...contents };
}

/** Saves over `last`, unless another tab has saved over it or deleted it: then this becomes a piece of its own. */
export function saveWork(last: Work | undefined, title: string, contents: Contents): Promise<Work> {
  return store("readwrite", async (entries) => {
    const found: Work | undefined =
      last && (await promisifyRequest(entries.get(`about:${last.id}`)));
    const id = found && found.stamp === last?.stamp ? found.id : token();
    const work = { version: VERSION, id, title, saved: Date.now(), stamp: token() };
    entries.put(work, `about:${id}`);
    entries.put(contents, `data:${id}`);
    await promisifyRequest(entries.transaction);
    return work;
  });
}

export function deleteWork(id: string): Promise<void> {
  return delMany([`about:${id}`, `data:${id}`], store);
}
