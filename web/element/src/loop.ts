// The one animation loop of a page. It runs only while some scene asks for a frame.

/** Milliseconds of each frame that all scenes together may spend on stepping. */
const STEPPING_BUDGET = 10;

/** Called with the frame's time, and with its share of the budget, both in milliseconds. */
export type FrameCallback = (now: number, budget: number) => void;

const waiting = new Set<FrameCallback>();
let request = 0;

function run(now: number): void {
  request = 0;
  const due = [...waiting];
  for (const callback of due) {
    try {
      if (waiting.delete(callback)) callback(now, STEPPING_BUDGET / due.length);
    } catch (error) {
      // The other scenes go on.
      reportError(error);
    }
  }
}

export function requestFrame(callback: FrameCallback): void {
  waiting.add(callback);
  request ||= requestAnimationFrame(run);
}

export function cancelFrame(callback: FrameCallback): void {
  waiting.delete(callback);
  if (waiting.size) return;
  cancelAnimationFrame(request);
  request = 0;
}
