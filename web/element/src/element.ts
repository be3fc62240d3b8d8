// <corpuscle-scene>: its attributes, properties and events, and the loading of its scene.
import { Core } from "../generated/corpuscle_wasm.js";
import type { Scene } from "../generated/scene.js";
import { Outcome, readScene } from "./loading.js";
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

const REFLECTED = ["src", "preset", "overrides", "poster", "alt", "controls"] as const;
const SOURCES = ["src", "preset", "overrides", "transparent"];

// The module must import where there is no DOM.
const Base = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);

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

  /** These reflect the attributes of the same names. */
  declare src: string;
  declare preset: string;
  declare overrides: string;
  declare poster: string;
  declare alt: string;
  declare controls: boolean;

  static {
    for (const name of REFLECTED) {
      Object.defineProperty(this.prototype, name, {
        get(this: HTMLElement) {
          return name === "controls" ? this.hasAttribute(name) : (this.getAttribute(name) ?? "");
        },
        set(this: HTMLElement, value: unknown) {
          if (value === false || value === null || value === undefined) this.removeAttribute(name);
          else this.setAttribute(name, value === true ? "" : String(value));
        },
      });
    }
  }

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
    // A framework may hand over a bare attribute as an empty string.
    const wanted = !!paused || (paused as unknown) === "";
    this.toggleAttribute("paused", wanted);
    this.#show?.setPlaying(!wanted);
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
    for (const key of ["scene", "paused", ...REFLECTED] as const) {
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
      const [memory, text] = await Promise.all([
        loadRuntime(),
        this.#given ?? readScene(this, signal),
      ]);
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

  #start(text: string, memory: WebAssembly.Memory): void {
    const clear = this.hasAttribute("transparent") ? "view.background=transparent;" : "";
    const core = new Core(text, clear + (this.getAttribute("overrides") ?? ""));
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
