// A worker with the wasm module in it, called as if it were here.
import wasmUrl from "../../generated/corpuscle_wasm_bg.wasm?url";
import type { Method, Methods, Opening, Reply, Request } from "./protocol.js";

export type Call = <K extends Method>(
  method: K,
  ...args: Parameters<Methods[K]>
) => Promise<ReturnType<Methods[K]>>;

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await (await fetch(wasmUrl)).arrayBuffer());
  } catch (cause) {
    compiled = undefined;
    throw new Error(`The playground needs WebAssembly, which did not start: ${cause}`, { cause });
  }
}

export class Engine {
  readonly #worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  readonly #ready = (compiled ??= compile()).then((module) => this.#worker.postMessage(module));
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #ids = 0;

  constructor() {
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      this.#waiting.get(data.id)?.(data);
      this.#waiting.delete(data.id);
    };
    this.#worker.onerror = () => {
      const error = "A part of the playground did not load. Reload the page.";
      this.#waiting.forEach((settle, id) => settle({ id, error }));
    };
  }

  /** Makes a studio, and returns the way to call it. Calls run in the order in which they are made. */
  async open(...[opener, ...args]: Opening): Promise<Call> {
    const slot = ++this.#ids;
    await this.#send(slot, opener, args);
    return (method, ...args) => this.#send(slot, method, args) as never;
  }

  /** Ends whatever runs, at once. Calls that wait never settle. */
  dispose(): void {
    this.#worker.terminate();
  }

  #send(slot: number, method: Request["method"], args: unknown[]): Promise<unknown> {
    const id = ++this.#ids;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, ({ value, error }) =>
        error ? reject(new Error(error)) : resolve(value),
      );
      this.#ready.then(() => this.#worker.postMessage({ id, slot, method, args }), reject);
    });
  }
}
