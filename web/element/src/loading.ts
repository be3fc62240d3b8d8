// Getting an element's scene.
import { preset } from "#assets";

/** How a load ends. One that is overtaken by another leaves this to the other. */
export class Outcome {
  pending = true;
  settle!: (error?: Error) => void;
  readonly promise = new Promise<void>((resolve, reject) => {
    this.settle = (error) => {
      this.pending = false;
      if (error) reject(error);
      else resolve();
    };
  });

  constructor() {
    // The `error` event tells of a failure, so a page need not watch the promise.
    this.promise.catch(() => {});
  }
}

/** The text that `src` or `preset` names, or else that inside the tag. */
export async function readScene(element: HTMLElement, signal: AbortSignal): Promise<string> {
  const [src, name] = [element.getAttribute("src"), element.getAttribute("preset")];
  if (src) {
    const response = await fetch(src, { signal }).catch((cause: Error) => cause);
    if (response instanceof Response && response.ok) return response.text();
    const why = response instanceof Error ? response.message : `status ${response.status}`;
    throw new Error(`Could not fetch ${src}: ${why}`);
  }
  if (name) return preset(name);
  // The parser may not have reached the text inside the tag yet.
  if (document.readyState === "loading") {
    await new Promise((done) =>
      document.addEventListener("readystatechange", done, { signal, once: true }),
    );
  }
  return (element.querySelector("script") ?? element).textContent;
}
