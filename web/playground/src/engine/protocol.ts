// What passes between the page and its worker. `crates/corpuscle-studio/src/readings.rs` says what the readings mean.
import type { Frame } from "../../../element/src/frame.js";
import type { Studio } from "../../generated/corpuscle_wasm.js";
import type { Control } from "../../generated/scene.js";

export type { Frame };
export type Opener = Exclude<keyof typeof Studio, "prototype">;
/** Many bytes pass as a `Blob`, which the page's thread need not copy. */
export type Bytes = Uint8Array<ArrayBuffer> | Blob;
type Passed<Args extends unknown[]> = {
  [I in keyof Args]: Args[I] extends string ? string : Bytes;
};
export type Opening = { [K in Opener]: [K, ...Passed<Parameters<(typeof Studio)[K]>>] }[Opener];

/** A studio's own methods, and those that the worker adds. */
export type Methods = Omit<Studio, typeof Symbol.dispose> & {
  picture(): Frame;
  frame(seconds: number): Shown;
  keep(): Kept & { title: string };
};
export type Method = keyof Methods;

export interface Request {
  id: number;
  /** Which of the worker's studios is meant. */
  slot: number;
  method: Method | Opener;
  args: unknown[];
}

export interface Reply {
  id: number;
  value?: unknown;
  error?: string;
}

export interface Shown {
  frame: Frame;
  status: Status;
  /** Present when it has changed. */
  outline?: Outline;
  widgets: string;
  /** Why the run has stopped. */
  failure?: string;
}

/** The scene as UTF-8, and the run's checkpoint, which may be empty. */
export interface Kept {
  text: Bytes;
  checkpoint: Bytes;
}

export interface Status {
  playing: boolean;
  seeking: boolean;
  replaying: boolean;
  time: number;
  tick: number;
  last_tick: number;
  pace: number;
  count: number;
  dimensions: number;
  revision: string;
  edits: number;
  altered: boolean;
  can_undo: boolean;
  can_redo: boolean;
  tool: string;
  selected: [path: string, id: number | null] | null;
  ghost: [path: string, value: unknown, failure: string | null] | null;
  background: string;
  said: string;
}

export interface Outline {
  title: string;
  description: string;
  controls: Required<Control>[];
  lists: [list: string, length: number, names: (string | null)[]][];
  on: string[];
  color_by: string;
  follow: string | null;
  featured: string | null;
  warnings: string[];
}

export interface Vitals {
  tick: number;
  hash: string;
  error: number | null;
  springs: number;
}

export interface Particle {
  path: string;
  name: string | null;
  mass: number;
  position: number[];
  velocity: number[];
  orbit: [around: string, [axis: number, eccentricity: number, period: number | null]] | null;
}

export type Column = [name: string, values: (number | null)[]];
