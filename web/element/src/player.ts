// Plays one scene in one box of a page: frames while it is seen and moving, and none otherwise.
import type { Core } from "../generated/corpuscle_wasm.js";
import { readFrame } from "./frame.js";
import { type InputTarget, listen, type Phase } from "./input.js";
import { cancelFrame, requestFrame } from "./loop.js";
import { Surface } from "./surface.js";

/** After stepping for this many milliseconds, a scene leaves the page alone for twice as long as it took. */
const HEAVY = 40;
/** A scene that steps for this many milliseconds, several frames in a row, is paused. */
const TOO_HEAVY = 400;
const TOO_HEAVY_FRAMES = 3;

export interface PlayerHooks {
  /** A frame was painted. */
  frame?(): void;
  /** Something other than time changed: a command, the selection, play or pause. */
  change?(): void;
  /** The run or a gesture failed. The scene is paused at its last good state. */
  error(error: Error): void;
  /** Text for a screen reader. */
  announce?(text: string): void;
}

export class Player<C extends Core = Core> implements InputTarget {
  /** The most frames a second. */
  fps = Infinity;
  #core: C;
  readonly #memory: WebAssembly.Memory;
  readonly #hooks: PlayerHooks;
  readonly #surface: Surface;
  readonly #life = new AbortController();
  #size = [0, 0];
  #onScreen = false;
  #stale = true;
  #lastFrame: number | undefined;
  #nextFrame = 0;
  #heavyFrames = 0;
  /** Whether the core trapped. It cannot be called again, not even to be freed. */
  #broken = false;

  /** Takes over `core`, which may come from any build of the wasm module. `host` must be positioned. */
  constructor(host: HTMLElement, core: C, memory: WebAssembly.Memory, hooks: PlayerHooks) {
    this.#core = core;
    this.#memory = memory;
    this.#hooks = hooks;
    this.#surface = new Surface(host, () => this.redraw());
    const { signal } = this.#life;

    const sizes = new ResizeObserver((entries) => {
      const entry = entries.at(-1)!;
      this.#size = [entry.contentRect.width, entry.contentRect.height];
      this.#surface.resize(entry);
      this.#fit();
      this.#stale = true;
      if (this.#onScreen) this.redraw();
      this.#schedule();
    });
    const sights = new IntersectionObserver(
      (entries) => {
        this.#onScreen = entries.at(-1)!.isIntersecting;
        this.#schedule();
      },
      { rootMargin: "40px" },
    );
    const watchPixelRatio = (): void => {
      sizes.unobserve(host);
      sizes.observe(host);
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      query.addEventListener("change", watchPixelRatio, { signal, once: true });
    };
    watchPixelRatio();
    sights.observe(host);
    document.addEventListener("visibilitychange", () => this.#schedule(), { signal });
    listen(host, this, signal);
    signal.onabort = () => {
      sizes.disconnect();
      sights.disconnect();
    };
  }

  get core(): C {
    return this.#core;
  }

  /** Plays another scene, and frees the last. */
  set core(core: C) {
    if (!this.#broken) this.#core.free();
    this.#broken = false;
    this.#core = core;
    this.#fit();
    this.changed();
  }

  /** Whether it plays, and is seen. */
  get moving(): boolean {
    return this.#lastFrame !== undefined;
  }

  /** Call this after changing `core` directly. */
  changed(): void {
    this.#stale = true;
    this.#schedule();
    this.#hooks.change?.();
  }

  /** Paints now, without moving time. */
  redraw(): void {
    if (!this.#size[0] || !this.#size[1] || this.#life.signal.aborted) return;
    this.#stale = false;
    this.#guard(() => this.#surface.paint(() => readFrame(this.#core, this.#memory)));
  }

  pointer(
    phase: Phase,
    id: number,
    x: number,
    y: number,
    time: number,
    touch: boolean,
    shift: boolean,
  ): number {
    return this.#react((core) => core.pointer(phase, id, x, y, time, touch, shift)) ?? 0;
  }

  wheel(x: number, y: number, pixels: number, ctrl: boolean): boolean {
    return !!this.#react((core) => core.wheel(x, y, pixels, ctrl));
  }

  key(key: string, shift: boolean): boolean {
    const said = this.#react((core) => core.key(key, shift));
    if (said) this.#hooks.announce?.(said);
    return said !== undefined;
  }

  /** Uses the scene's control number `index`. */
  operate(index: number, value: number): void {
    const said = this.#react((core) => core.operate(index, value));
    if (said) this.#hooks.announce?.(said);
  }

  dispose(): void {
    this.#life.abort();
    cancelFrame(this.#frame);
    this.#surface.dispose();
    if (!this.#broken) this.#core.free();
  }

  #react<T>(input: (core: C) => T): T | undefined {
    const result = this.#guard(() => input(this.#core));
    if (!this.#broken && this.#core.takeChanged()) this.changed();
    return result;
  }

  #guard<T>(work: () => T): T | undefined {
    if (this.#broken) return;
    try {
      return work();
    } catch (cause) {
      this.#broken = cause instanceof WebAssembly.RuntimeError;
      const trap = new Error("This scene ran out of memory, or met a fault in the engine.", {
        cause,
      });
      this.#hooks.error(this.#broken ? trap : (cause as Error));
    }
  }

  #fit(): void {
    const [width, height] = this.#size;
    if (width && height) this.#guard(() => this.#core.resize(width, height));
  }

  #schedule(): void {
    if (this.#life.signal.aborted || this.#broken) return cancelFrame(this.#frame);
    const seen = this.#onScreen && !document.hidden && this.#size[0] && this.#size[1];
    const moving = seen && this.#core.playing;
    if (!moving) this.#lastFrame = undefined;
    if (moving || (seen && this.#stale)) requestFrame(this.#frame);
    else cancelFrame(this.#frame);
  }

  readonly #frame = (now: number, budget: number): void => {
    // A frame that comes a little early still counts, or a cap of 30 would give 20 on a 60 Hz screen.
    const due = now >= this.#nextFrame - 2 && this.#core.playing;
    if (due) this.#advance(now, budget);
    if (due || this.#stale) {
      this.redraw();
      if (!this.#broken) this.#hooks.frame?.();
    }
    this.#schedule();
  };

  #advance(now: number, budget: number): void {
    const seconds = (now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    const start = performance.now();
    this.#react((core) => core.advance(seconds, budget));
    const cost = performance.now() - start;
    this.#nextFrame = now + Math.max(1000 / this.fps, cost > HEAVY ? 3 * cost : 0);
    this.#heavyFrames = cost > TOO_HEAVY ? this.#heavyFrames + 1 : 0;
    if (this.#heavyFrames < TOO_HEAVY_FRAMES || this.#broken) return;
    this.#heavyFrames = 0;
    this.#core.playing = false;
    this.changed();
    this.#hooks.error(new Error("This scene is too heavy for this device, so it was paused."));
  }
}
