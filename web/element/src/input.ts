// Hands pointer, wheel and key events to Rust, which decides what they mean. What it has no use for stays the page's.

/** What a pointer did. The order is that of `Phase` in Rust. */
export enum Phase {
  Down,
  Move,
  Up,
  Cancel,
}

/** The cursor for each `Response` of Rust: nothing, over a particle, dragging one, moving the camera. */
const CURSORS = ["", "grab", "grabbing", "move"];
const DRAGGING = 2;

/** Positions are CSS pixels from the top left of the host, and times are seconds. */
export interface InputTarget {
  pointer(
    phase: Phase,
    id: number,
    x: number,
    y: number,
    time: number,
    touch: boolean,
    shift: boolean,
  ): number;
  /** Returns whether the wheel was used. */
  wheel(x: number, y: number, pixels: number, ctrl: boolean): boolean;
  /** Returns whether the key was used. */
  key(key: string, shift: boolean): boolean;
}

/** Where an event happened inside `host`, whatever its CSS scale. */
export function locate(host: HTMLElement, event: MouseEvent): [x: number, y: number] {
  const box = host.getBoundingClientRect();
  const scale = Math.abs(box.width - host.offsetWidth) < 1 ? 1 : host.offsetWidth / box.width;
  return [(event.clientX - box.left) * scale, (event.clientY - box.top) * scale];
}

/** Listens on `host` until `signal` aborts. */
export function listen(host: HTMLElement, target: InputTarget, signal: AbortSignal): void {
  const options = { signal, passive: false };
  const dragging = new Set<number>();

  const forward = (phase: Phase) => (event: PointerEvent) => {
    if (phase === Phase.Down && event.button) return;
    const { pointerId: id, timeStamp, pointerType, shiftKey } = event;
    const [x, y] = locate(host, event);
    const touch = pointerType !== "mouse";
    const response = target.pointer(phase, id, x, y, timeStamp / 1000, touch, shiftKey);
    host.style.cursor = CURSORS[response];
    if (response < DRAGGING) return void dragging.delete(id);
    dragging.add(id);
    if (phase === Phase.Down && event.isTrusted) host.setPointerCapture(id);
  };
  host.addEventListener("pointerdown", forward(Phase.Down), options);
  host.addEventListener("pointermove", forward(Phase.Move), options);
  host.addEventListener("pointerup", forward(Phase.Up), options);
  host.addEventListener("pointercancel", forward(Phase.Cancel), options);
  host.addEventListener("pointerleave", forward(Phase.Cancel), options);

  // `touchstart` follows `pointerdown`, so a finger scrolls the page unless it has just taken hold of something.
  host.addEventListener(
    "touchstart",
    (event) => {
      if (dragging.size && event.cancelable) event.preventDefault();
    },
    options,
  );
  host.addEventListener(
    "wheel",
    (event) => {
      const pixels = event.deltaY * (event.deltaMode ? 20 : 1);
      const ctrl = event.ctrlKey || event.metaKey;
      if (target.wheel(...locate(host, event), pixels, ctrl)) event.preventDefault();
    },
    options,
  );
  host.addEventListener("keydown", (event) => forwardKey(event, target), options);
}

export function forwardKey(event: KeyboardEvent, target: Pick<InputTarget, "key">): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.key(event.key, event.shiftKey)) event.preventDefault();
}
