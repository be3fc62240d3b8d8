// A frame as it leaves Rust. `crates/corpuscle-view/src/frame.rs` says what the bytes mean.
import type { Core } from "../generated/corpuscle_wasm.js";

export const LINE_BYTES = 32;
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
  const [lines, lineCount, discs, discCount, labelCount, r, g, b, a] = core.draw();
  return {
    background: [r / 255, g / 255, b / 255, a / 255],
    labels: labelCount ? JSON.parse(core.labels()) : [],
    lines: new Uint8Array(memory.buffer, lines, lineCount * LINE_BYTES),
    discs: new Uint8Array(memory.buffer, discs, discCount * DISC_BYTES),
  };
}
