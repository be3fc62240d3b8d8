// A frame as it leaves Rust. `crates/corpuscle-view/src/frame.rs` says what the bytes mean.
import type { Core } from "../generated/corpuscle_wasm.js";

export const LINE_BYTES = 36;
export const DISC_BYTES = 20;

/** The left end of the baseline, the text, and its CSS colour. */
export type Label = [x: number, y: number, text: string, color: string];

export interface Frame {
  /** Premultiplied red, green, blue and alpha, from 0 to 1. */
  background: [number, number, number, number];
  lines: Uint8Array;
  discs: Uint8Array;
  labels: Label[];
}

/** Draws the current frame. Its arrays point into wasm memory, and last until the next call into wasm. */
export function readFrame(core: Pick<Core, "draw" | "labels">, memory: WebAssembly.Memory): Frame {
  // By index: taking a typed array apart goes through an iterator, which shows in so short a frame.
  const parts = core.draw();
  const labels = parts[4] ? JSON.parse(core.labels()) : [];
  const { buffer } = memory;
  return {
    lines: new Uint8Array(buffer, parts[0], parts[1] * LINE_BYTES),
    discs: new Uint8Array(buffer, parts[2], parts[3] * DISC_BYTES),
    labels,
    background: [parts[5] / 255, parts[6] / 255, parts[7] / 255, parts[8] / 255],
  };
}
