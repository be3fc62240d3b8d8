// <corpuscle-scene>: its attributes, properties and events, and the loading of its scene.
import { preset } from "#assets";
import { Core } from "../generated/corpuscle_wasm.js";
import type { Scene } from "../generated/scene.js";
import { loadRuntime } from "./runtime.js";
import { Shell } from "./shell.js";
import { Show } from "./show.js";
import { sceneText, type Simulation } from "./simulation.js";

/** Two particles met, or a particle met a wall, in which case `b` is absent. After a merge, `a` remains. */
export interface Contact {
  time: number;
  a: number;
  b?: number;
}

export interface CorpuscleSceneEventMap extends HTMLElementEventMap {
  frame: CustomEvent<{ time: number }>;
  collision: CustomEvent<Contact>;
  merge: CustomEvent<Contact>;
  selection: CustomEvent<{ ids: number[] }>;
}

const SOURCES = ["src", "preset", "set", "transparent"];

// The module must import where there is no DOM.
const Base = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);

/** How a load ends. One that is overtaken by another leaves this to the other. */
class Outcome {
  pending = true;
  settle!: (error?: Error) => void;
  readonly promise = new Promise<void>((resolve, reject) => {
    this.settle = (error) => {
      this.pending = false;
      if (error) reject(error);
      else resolve();
    };
  });

  constructor() {
    // The `error` event tells of a failure, so a page need not watch the promise.
    this.promise.catch(() => {});
  }
}

export class CorpuscleScene extends Base {
  static observedAttributes = [
    ...SOURCES,
    "paused",
    "background",
    "controls",
    "poster",
    "alt",
    "fps",
  ];

  readonly #shell = new Shell(this);
  readonly #bound = new Set<() => void>();
  /** Values set before the scene was ready. */
  readonly #early = new Map<string, unknown>();
  #show: Show | undefined;
  #given: string | undefined;
  /** What `play` or `pause` asked for, which outranks the scene, the attribute and reduced motion. */
  #wish: boolean | undefined;
  /** The kinds of event that somebody has listened for. The frequent ones are not made for nobody. */
  readonly #heard = new Set<string>();
  #loading: AbortController | undefined;
  #outcome = new Outcome();

  /** Resolves when the latest scene runs, and rejects if it cannot. */
  get ready(): Promise<void> {
    return this.#outcome.promise;
  }

  /** The running scene's state, once it is ready. */
  get simulation(): Simulation | undefined {
    return this.#show?.simulation;
  }

  /** The running scene. Set an object or text to play another; if that is refused, the running one goes on. */
  get scene(): Scene | undefined {
    return this.simulation?.scene;
  }

  set scene(scene: Scene | string | undefined) {
    this.#given = scene ? sceneText(scene) : undefined;
    this.#load();
  }

  get paused(): boolean {
    return this.#show ? !this.#show.player.core.playing : this.hasAttribute("paused");
  }

  set paused(paused: boolean) {
    this.toggleAttribute("paused", !!paused);
    this.#show?.setPlaying(!paused);
  }

  /** The ids of the selected particles. */
  get selection(): number[] {
    return [...(this.#show?.player.core.selection() ?? [])];
  }

  play(): void {
    this.#show?.setPlaying(true);
    if (this.#outcome.pending) this.#wish = true;
  }

  pause(): void {
    this.#show?.setPlaying(false);
    if (this.#outcome.pending) this.#wish = false;
  }

  /** Goes back to time 0, and keeps every value that was set. */
  reset(): void {
    this.simulation?.reset();
  }

  /** Sets a value of the scene by its path, such as `gravity.G`. Before the scene is ready, this waits for it. */
  set(path: string, value: unknown): void {
    if (this.#outcome.pending || !this.#show) this.#early.set(path, value);
    else this.#show.simulation.set(path, value);
  }

  /** Keeps a form field and a value of the scene equal, both ways, until the returned function is called. */
  bind(path: string, input: HTMLInputElement | HTMLSelectElement): () => void {
    const key = input.type === "checkbox" ? "checked" : "value";
    const field = input as unknown as Record<typeof key, unknown>;
    const numeric = ["range", "number"].includes(input.type);
    const send = (): void => {
      if (input.value !== "") this.set(path, numeric ? Number(input.value) : field[key]);
    };
    const receive = (): void => {
      const value = this.simulation!.get(path);
      if (value !== (numeric ? parseFloat(input.value) : field[key])) field[key] = value;
    };
    input.addEventListener("input", send);
    this.#bound.add(receive);
    if (this.#show) receive();
    return () => {
      input.removeEventListener("input", send);
      this.#bound.delete(receive);
    };
  }

  /** Where a point of the scene is drawn, in CSS pixels from the element's top left corner. */
  toScreen([x, y, z = 0]: ArrayLike<number> & Iterable<number>): number[] | undefined {
    return this.#show && [...this.#show.player.core.toScreen(x, y, z)];
  }

  override addEventListener<K extends keyof CorpuscleSceneEventMap>(
    type: K,
    listener: (event: CorpuscleSceneEventMap[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  override addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void;
  override addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void {
    super.addEventListener(...args);
    this.#heard.add(args[0]);
    this.#show?.present();
  }

  connectedCallback(): void {
    // A framework may have set these before the element was defined.
    for (const key of ["scene", "paused"] as const) {
      if (!Object.hasOwn(this, key)) continue;
      const value = this[key];
      delete this[key];
      Object.assign(this, { [key]: value });
    }
    this.#present();
    if (!this.#loading) this.#load();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#loading?.abort();
      this.#show?.dispose();
      this.#loading = this.#show = undefined;
      if (!this.#outcome.pending) this.#outcome = new Outcome();
    });
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now || !this.#loading) return;
    if ((name === "src" || name === "preset") && now !== null) this.#given = undefined;
    if (SOURCES.includes(name)) this.#load();
    else if (name === "paused") this.#show?.setPlaying(now === null);
    else this.#present();
  }

  #present(): void {
    const { poster } = this.#shell;
    const source = this.getAttribute("poster");
    if (source && poster.getAttribute("src") !== source) poster.src = source;
    poster.hidden = !source || !!this.#show;
    this.#show?.present();
    if (!this.#show) this.#shell.describe(this.getAttribute("alt") ?? "", true);
    this.#shell.bar.hidden = !this.#show;
  }

  async #load(): Promise<void> {
    this.#loading?.abort();
    this.#loading = undefined;
    if (!this.isConnected) return;
    const { signal } = (this.#loading = new AbortController());
    if (!this.#outcome.pending) this.#outcome = new Outcome();
    const outcome = this.#outcome;
    try {
      // Attributes set in one go lead to one request.
      await Promise.resolve();
      signal.throwIfAborted();
      const [memory, text] = await Promise.all([loadRuntime(), this.#read(signal)]);
      if (signal.aborted || !text.trim()) return;
      this.#start(text, memory);
    } catch (error) {
      if (signal.aborted) return;
      outcome.settle(error as Error);
      return this.#fail(error as Error);
    }
    outcome.settle();
    for (const [path, value] of this.#early) {
      this.#early.delete(path);
      this.#attempt(() => this.set(path, value));
    }
    this.dispatchEvent(new Event("load"));
  }

  async #read(signal: AbortSignal): Promise<string> {
    const [src, name] = [this.getAttribute("src"), this.getAttribute("preset")];
    if (this.#given) return this.#given;
    if (src) {
      const response = await fetch(src, { signal }).catch((cause: Error) => cause);
      if (response instanceof Response && response.ok) return response.text();
      const why = response instanceof Error ? response.message : `status ${response.status}`;
      throw new Error(`Could not fetch ${src}: ${why}`);
    }
    if (name) return preset(name);
    // The parser may not have reached the text inside the tag yet.
    if (document.readyState === "loading") {
      await new Promise((done) =>
        document.addEventListener("readystatechange", done, { signal, once: true }),
      );
    }
    return (this.querySelector("script") ?? this).textContent;
  }

  #start(text: string, memory: WebAssembly.Memory): void {
    const clear = this.hasAttribute("transparent") ? "view.background=transparent;" : "";
    const core = new Core(text, clear + (this.getAttribute("set") ?? ""));
    core.dropBooks();

    this.#show ??= new Show(this, this.#shell, core, memory, {
      heard: this.#heard,
      error: (error) => this.#fail(error),
      change: () => this.#bound.forEach((receive) => this.#attempt(receive)),
    });
    this.#shell.showMessage("");
    this.#show.open(core, this.#wish);
    this.#wish = undefined;
    this.#present();
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#fail(error as Error);
    }
  }

  #fail(error: Error): void {
    this.#shell.showMessage(error.message);
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }
}
