// Frames as pictures of any size: for thumbnails, the PNG and the video.
import { Painter, paintLabels } from "../../../element/src/painter.js";
import type { Frame } from "../engine/protocol.js";
import type { Session } from "../state/session.svelte.js";

const VIDEO_TYPES = ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm", "video/mp4"];
const VIDEO_BITS_A_SECOND = 12e6;
const VIDEO_WIDTH = 1920;

let painter: Painter | undefined;

/** Fills a canvas with a frame that is `across` CSS pixels wide. */
export function develop(frame: Frame, across: number, canvas: HTMLCanvasElement): void {
  if (!painter || painter.gl.isContextLost())
    painter = new Painter(document.createElement("canvas"));
  const { width, height } = canvas;
  if (painter.canvas.width !== width) painter.canvas.width = width;
  if (painter.canvas.height !== height) painter.canvas.height = height;
  painter.paint(frame, width, height, width / across);
  const context = canvas.getContext("2d")!;
  context.clearRect(0, 0, width, height);
  context.drawImage(painter.canvas, 0, 0);
  paintLabels(context, frame, width / across);
}

/** Video codecs need even sides. */
function canvasFor({ size }: Session, ratio: number): HTMLCanvasElement {
  const [width, height] = size.map((side) => 2 * Math.round((side * ratio) / 2));
  return Object.assign(document.createElement("canvas"), { width, height });
}

export function photograph(session: Session): Promise<Blob> {
  const canvas = canvasFor(session, Math.max(2, devicePixelRatio));
  develop(session.frame, session.size[0], canvas);
  return new Promise((done) => canvas.toBlob((blob) => done(blob!)));
}

/** Records what is shown, until the function that it returns is called. */
export function film(session: Session): () => Promise<Blob> {
  const mimeType = VIDEO_TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Error("This browser cannot record video.");
  const canvas = canvasFor(session, Math.min(devicePixelRatio, VIDEO_WIDTH / session.size[0]));
  const paint = (frame: Frame): void => develop(frame, session.size[0], canvas);
  paint(session.frame);
  const options = { mimeType, videoBitsPerSecond: VIDEO_BITS_A_SECOND };
  const recorder = new MediaRecorder(canvas.captureStream(), options);
  const recorded = new Promise<Blob>(
    (done) => (recorder.ondataavailable = ({ data }) => done(data)),
  );
  recorder.start();
  session.painters.add(paint);
  session.refresh();
  return () => {
    session.painters.delete(paint);
    recorder.stop();
    return recorded;
  };
}
