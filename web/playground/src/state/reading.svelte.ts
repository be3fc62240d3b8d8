// A value that a component reads from the worker, kept up to date for as long as the component lives.
import { untrack } from "svelte";
import { notices } from "./notices.svelte.js";
import { getSession } from "./session.svelte.js";

export interface Reading<T> {
  readonly current: T | undefined;
}

/** The milliseconds between readings of what moves. */
const INTERVAL = 100;

/** Reads JSON again whenever `about` changes, but with only one request on its way, and none too soon. */
function watch<T>(about: () => unknown, read: () => Promise<string>, pause: number): Reading<T> {
  let text = $state<string>();
  const current: T | undefined = $derived(text && JSON.parse(text));
  let [busy, stale] = [false, false];

  async function refresh(): Promise<void> {
    stale = true;
    if (busy) return;
    busy = true;
    while (stale) {
      stale = false;
      text = await read();
      if (pause) await new Promise((done) => setTimeout(done, pause));
    }
    busy = false;
  }

  $effect(() => {
    about();
    untrack(refresh).catch(notices.fail);
    return () => (stale = false);
  });
  return {
    get current() {
      return current;
    },
  };
}

/** The value at a path of the scene. */
export function sceneValue<T>(path: () => string): Reading<T> {
  const session = getSession();
  const about = $derived(`${session.status.revision} ${path()}`);
  return watch(
    () => about,
    () => session.call("get", path()),
    0,
  );
}

/** Something that changes as the scene plays, or when what `about` reads does. */
export function liveValue<T>(read: () => Promise<string>, about?: () => unknown): Reading<T> {
  const session = getSession();
  return watch(() => [session.frames, about?.()], read, INTERVAL);
}
