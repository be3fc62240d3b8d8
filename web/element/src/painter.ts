// Paints a frame's lines and discs with WebGL2, in two draws.
import { DISC_BYTES, type Frame, LINE_BYTES } from "./frame.js";
import { DISC_FRAGMENT, DISC_VERTEX, LINE_FRAGMENT, LINE_VERTEX } from "./shaders.js";

/** A field of a line or a disc: its count of components, and how each is stored. */
type Field = [size: number, storage: "float" | "color" | "byte"];
type Pass = (bytes: Uint8Array, width: number, height: number, ratio: number) => void;

function createPass(
  gl: WebGL2RenderingContext,
  [vertex, fragment]: [string, string],
  stride: number,
  fields: Field[],
): Pass {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`WebGL2 refused a shader. ${gl.getProgramInfoLog(program)}`);
  }

  const canvas = gl.getUniformLocation(program, "canvas");
  const layout = gl.createVertexArray();
  gl.bindVertexArray(layout);
  let offset = 0;
  fields.forEach(([size, storage], index) => {
    const type = storage === "float" ? gl.FLOAT : gl.UNSIGNED_BYTE;
    gl.enableVertexAttribArray(index);
    gl.vertexAttribPointer(index, size, type, storage === "color", stride, offset);
    gl.vertexAttribDivisor(index, 1);
    offset += storage === "float" ? 4 * size : size;
  });

  const last = { width: 0, height: 0, ratio: 0 };
  return (bytes, width, height, ratio) => {
    if (!bytes.length) return;
    gl.useProgram(program);
    if (last.width !== width || last.height !== height || last.ratio !== ratio) {
      gl.uniform3f(canvas, width, height, ratio);
      Object.assign(last, { width, height, ratio });
    }
    gl.bindVertexArray(layout);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, bytes.length / stride);
  };
}

export class Painter {
  readonly gl: WebGL2RenderingContext;
  readonly #lines: Pass;
  readonly #discs: Pass;

  constructor(readonly canvas: HTMLCanvasElement | OffscreenCanvas) {
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
    if (!gl) throw new Error("This scene needs WebGL2, which this browser does not offer.");
    this.gl = gl as WebGL2RenderingContext;
    // Both passes fill one buffer anew, so it stays bound.
    this.gl.bindBuffer(this.gl.ARRAY_BUFFER, this.gl.createBuffer());
    this.#lines = createPass(this.gl, [LINE_VERTEX, LINE_FRAGMENT], LINE_BYTES, [
      [4, "float"],
      [2, "float"],
      [4, "color"],
      [4, "color"],
      [1, "float"],
    ]);
    this.#discs = createPass(this.gl, [DISC_VERTEX, DISC_FRAGMENT], DISC_BYTES, [
      [3, "float"],
      [4, "color"],
      [1, "byte"],
    ]);
    this.gl.enable(this.gl.BLEND);
    this.gl.blendFunc(this.gl.ONE, this.gl.ONE_MINUS_SRC_ALPHA);
  }

  /** Paints into the top left `width` by `height` device pixels of the canvas. */
  paint(frame: Frame, width: number, height: number, ratio: number): void {
    const { gl } = this;
    gl.viewport(0, this.canvas.height - height, width, height);
    const color = frame.background;
    gl.clearColor(color[0], color[1], color[2], color[3]);
    gl.clear(gl.COLOR_BUFFER_BIT);
    this.#lines(frame.lines, width, height, ratio);
    this.#discs(frame.discs, width, height, ratio);
  }
}

/** Writes a frame's labels on a 2D canvas. */
export function paintLabels(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  frame: Frame,
  ratio: number,
): void {
  if (!frame.labels.length) return;
  context.font = `${12 * ratio}px system-ui, sans-serif`;
  for (const [x, y, text, color] of frame.labels) {
    context.fillStyle = color;
    context.fillText(text, x * ratio, y * ratio);
  }
}
