// Runs studios away from the page, which stays responsive however long a tick takes.
import { readFrame } from "../../../element/src/frame.js";
import init, { Studio } from "../../generated/corpuscle_wasm.js";
import type { Bytes, Frame, Kept, Reply, Request, Shown, Status } from "./protocol.js";

/** Bytes. Less is not made a `Blob`, since some private windows refuse to store one. */
const MOST_COPIED = 1 << 20;

const studios = new Map<number, Studio>();
const transfer: Transferable[] = [];
let memory: Promise<WebAssembly.Memory> | undefined;
let revision = "";

function moved<T extends Uint8Array>(bytes: T): T {
  transfer.push(bytes.buffer);
  return bytes;
}

function picture(studio: Studio, memory: WebAssembly.Memory): Frame {
  const frame = readFrame(studio, memory);
  return { ...frame, lines: moved(frame.lines.slice()), discs: moved(frame.discs.slice()) };
}

function show(studio: Studio, memory: WebAssembly.Memory, seconds: number): Shown {
  let failure;
  try {
    studio.advance(seconds);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    failure = (error as Error).message;
  }
  const status: Status = JSON.parse(studio.status());
  const outline = status.revision === revision ? undefined : JSON.parse(studio.outline());
  revision = status.revision;
  return { frame: picture(studio, memory), status, outline, widgets: studio.widgets(), failure };
}

function keep(studio: Studio): Kept & { title: string } {
  const [text, checkpoint] = [new TextEncoder().encode(studio.source()), studio.checkpoint()].map(
    (bytes) => (bytes.length > MOST_COPIED ? new Blob([bytes as BlobPart]) : (bytes as Bytes)),
  );
  const title = JSON.parse(studio.get("title"));
  return { title, text, checkpoint };
}

function serve({ slot, method, args }: Request, memory: WebAssembly.Memory): unknown {
  const studio = studios.get(slot);
  if (!studio) return void studios.set(slot, Reflect.get(Studio, method)(...args));
  if (method === "picture") return picture(studio, memory);
  if (method === "frame") return show(studio, memory, args[0] as number);
  if (method === "keep") return keep(studio);
  if (method === "free") studios.delete(slot);
  return Reflect.get(studio, method).apply(studio, args);
}

/** The first message is the compiled module. */
onmessage = async ({ data }: MessageEvent<Request | WebAssembly.Module>) => {
  if (!memory) return void (memory = init({ module_or_path: data }).then((wasm) => wasm.memory));
  const reply: Reply = { id: (data as Request).id };
  try {
    const request = data as Request;
    const ready = await memory;
    // Only an opening has a blob, and nothing else is asked of a studio until it is open.
    for (const [index, part] of request.args.entries())
      if (part instanceof Blob) request.args[index] = new Uint8Array(await part.arrayBuffer());
    reply.value = serve(request, ready);
  } catch (error) {
    const crashed = error instanceof WebAssembly.RuntimeError;
    reply.error = crashed
      ? "The engine stopped, most likely for lack of memory. Reload the page to go on."
      : (error as Error).message;
  }
  postMessage(reply, { transfer: transfer.splice(0) });
};
