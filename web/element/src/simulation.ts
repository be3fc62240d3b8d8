// A running scene, with or without a page.
import { Core } from "../generated/corpuscle_wasm.js";
import type { Command, Scene } from "../generated/scene.js";
import { loadRuntime } from "./runtime.js";

/**
 * `error` is the change in the total that nothing accounts for, relative to the run's energy scale.
 * An element tracks it only if its scene has a readout for it; otherwise it is NaN.
 */
export interface Energy {
  kinetic: number;
  potential: number;
  total: number;
  error: number;
}

export function sceneText(scene: Scene | string): string {
  return typeof scene === "string" ? scene : JSON.stringify(scene);
}

/**
 * Arrays are copies, in the order of `ids`. A vector takes `dimensions` numbers: x, y, x, y, … in 2D.
 * What cannot be done throws an `Error` that names the cause and the place, and changes nothing.
 */
export class Simulation {
  readonly #core: Core;
  readonly #changed?: () => void;

  /** @internal */
  constructor(core: Core, changed?: () => void) {
    this.#core = core;
    this.#changed = changed;
  }

  static async load(scene: Scene | string): Promise<Simulation> {
    await loadRuntime();
    return new Simulation(new Core(sceneText(scene), ""));
  }

  step(ticks = 1): void {
    this.#change((core) => core.step(ticks));
  }

  /** Runs to exactly `time`. */
  runUntil(time: number): void {
    this.#change((core) => core.runUntil(time));
  }

  /** Reads a value of the scene by its path, such as `gravity.G`. */
  get(path: string): unknown {
    return JSON.parse(this.#core.get(path));
  }

  set(path: string, value: unknown): void {
    this.#change((core) => core.set(path, JSON.stringify(value ?? null)));
  }

  apply(command: Command): void {
    this.#change((core) => core.apply(JSON.stringify(command)));
  }

  /** Goes back to time 0, and keeps every value that was set. */
  reset(): void {
    this.#change((core) => core.restart());
  }

  /** The place in the arrays of the particle with this name, or -1. */
  indexOf(name: string): number {
    return this.#core.indexOf(name);
  }

  /** The scene, with every value set so far. */
  get scene(): Scene {
    return JSON.parse(this.#core.scene());
  }

  /** Sixteen hex digits, the same on every platform for the same state. */
  get hash(): string {
    return this.#core.hash();
  }

  get time(): number {
    return this.#core.time();
  }

  get tick(): number {
    return this.#core.tick();
  }

  get dimensions(): number {
    return this.#core.dimensions();
  }

  get count(): number {
    return this.#core.count();
  }

  get ids(): Float64Array {
    return this.#core.ids();
  }

  get masses(): Float64Array {
    return this.#core.masses();
  }

  get radii(): Float64Array {
    return this.#core.radii();
  }

  get positions(): Float64Array {
    return this.#core.positions();
  }

  get velocities(): Float64Array {
    return this.#core.velocities();
  }

  get energy(): Energy {
    const [kinetic, potential, total, error] = this.#core.ledger();
    return { kinetic, potential, total, error };
  }

  get momentum(): Float64Array {
    return this.#core.ledger().slice(4, 4 + this.dimensions);
  }

  /** Frees the memory now, without waiting for the garbage collector. An element frees its own. */
  free(): void {
    if (!this.#changed) this.#core.free();
  }

  #change(work: (core: Core) => void): void {
    try {
      work(this.#core);
    } finally {
      this.#changed?.();
    }
  }
}
