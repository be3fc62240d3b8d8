// Light or dark: the system's, until someone chooses.
import { MediaQuery } from "svelte/reactivity";

const KEY = "corpuscle.theme";
const system = new MediaQuery("prefers-color-scheme: dark");

/** Below this the bars dock under the picture, as `bench.css` has it. */
export const narrow = new MediaQuery("(max-width: 819px), (max-height: 460px)");
export const calm = new MediaQuery("prefers-reduced-motion: reduce");

class Theme {
  #chosen = $state<string | null>(null);
  readonly dark = $derived(this.#chosen ? this.#chosen === "dark" : system.current);
  /** The ink and the paper of a transparent scene, as 0xrrggbbaa. */
  readonly colors: [number, number] = $derived(
    this.dark ? [0xe2e8f4ff, 0x0b0f1aff] : [0x1c2230ff, 0xf5f6faff],
  );

  constructor() {
    try {
      this.#chosen = localStorage.getItem(KEY);
    } catch {
      // A browser may refuse storage; the system's theme then holds.
    }
  }

  toggle(): void {
    this.#chosen = this.dark ? "light" : "dark";
    localStorage.setItem(KEY, this.#chosen);
  }
}

export const theme = new Theme();
