// Where a scene's frames appear. Every surface of a page shares one WebGL2 context, since browsers allow few.
//
// A frame is painted on the shared canvas and copied to the surface's own. A surface that has been the only one
// painting for a while borrows the shared canvas itself, which saves the copy.
import type { Frame } from "./frame.js";
import { Painter, paintLabels } from "./painter.js";

const FRAMES_BEFORE_BORROWING = 20;
const MOST_PIXELS_ACROSS = 8192;
const CANVAS_STYLE = "position:absolute;inset:0;width:100%;height:100%;pointer-events:none";

const surfaces = new Set<Surface>();
let painter: Painter | undefined;
let borrower: Surface | undefined;
let lastToPaint: Surface | undefined;
let framesAlone = 0;

function createCanvas(): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = CANVAS_STYLE;
  return canvas;
}

function setSize(canvas: Painter["canvas"], width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

function takeBack(): void {
  (painter?.canvas as HTMLCanvasElement | undefined)?.remove();
  borrower = undefined;
  framesAlone = 0;
}

function sharedPainter(): Painter {
  if (painter) return painter;
  const canvas = createCanvas();
  const created = new Painter(canvas);
  // A lost context is dropped, not restored: the next frame makes a new one.
  canvas.addEventListener("webglcontextlost", () => {
    if (painter !== created) return;
    takeBack();
    painter = undefined;
    for (const surface of surfaces) surface.redraw();
  });
  return (painter = created);
}

export class Surface {
  readonly #canvas = createCanvas();
  readonly #context = this.#canvas.getContext("2d")!;
  #blank = true;
  #width = 1;
  #height = 1;
  #ratio = 1;

  /**
   * Fills `host`, which must be positioned. Throws where there is no WebGL2.
   * `redraw` is called when the picture was lost, and should call `paint` at once.
   */
  constructor(
    host: HTMLElement,
    readonly redraw: () => void,
  ) {
    sharedPainter();
    host.prepend(this.#canvas);
    surfaces.add(this);
  }

  /** Takes its size from a `ResizeObserver`'s entry for the host. */
  resize({ contentRect: box, devicePixelContentBoxSize: exact }: ResizeObserverEntry): void {
    const ratio = Math.min(devicePixelRatio, MOST_PIXELS_ACROSS / Math.max(box.width, box.height));
    // The browser knows how it snapped the box to pixels, but not under an emulated pixel ratio.
    const pixels = (length: number, snapped = -1): number =>
      Math.max(1, Math.abs(snapped - length * ratio) <= 1 ? snapped : Math.round(length * ratio));
    this.#width = pixels(box.width, exact?.[0].inlineSize);
    this.#height = pixels(box.height, exact?.[0].blockSize);
    this.#ratio = ratio;
  }

  /** Paints the frame that `draw` returns. */
  paint(draw: () => Frame): void {
    if (borrower && borrower !== this) {
      const lender = borrower;
      takeBack();
      lender.redraw();
    }
    const shared = sharedPainter();
    const canvas = shared.canvas as HTMLCanvasElement;
    const width = this.#width;
    const height = this.#height;
    framesAlone = lastToPaint === this ? framesAlone + 1 : 0;
    if (!borrower && (surfaces.size === 1 || framesAlone > FRAMES_BEFORE_BORROWING)) {
      this.#canvas.before(canvas);
    }
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- The page's surfaces take turns.
    lastToPaint = this;
    borrower = canvas.parentNode ? this : undefined;

    const frame = draw();
    if (borrower) setSize(canvas, width, height);
    else setSize(canvas, Math.max(canvas.width, width), Math.max(canvas.height, height));
    shared.paint(frame, width, height, this.#ratio);

    setSize(this.#canvas, width, height);
    if (!this.#blank) this.#context.clearRect(0, 0, width, height);
    if (!borrower) this.#context.drawImage(canvas, 0, 0, width, height, 0, 0, width, height);
    paintLabels(this.#context, frame, this.#ratio);
    this.#blank = !!borrower && !frame.labels.length;
  }

  /** The last surface to go takes the context with it. */
  dispose(): void {
    if (borrower === this) takeBack();
    if (lastToPaint === this) lastToPaint = undefined;
    this.#canvas.remove();
    setSize(this.#canvas, 0, 0);
    surfaces.delete(this);
    if (surfaces.size) return;
    painter?.gl.getExtension("WEBGL_lose_context")?.loseContext();
    painter = undefined;
  }
}
