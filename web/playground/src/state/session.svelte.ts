// One open scene: its worker, the loop that asks it for frames, and what the last frame told.
import { createContext } from "svelte";
import { type Call, Engine } from "../engine/engine.js";
import type {
  Frame,
  Method,
  Methods,
  Opening,
  Outline,
  Shown,
  Status,
} from "../engine/protocol.js";
import { notices } from "./notices.svelte.js";

/** Milliseconds after which a frame is overdue, and after which a worker that is being left is given up. */
const OVERDUE = 1500;
const PATIENCE = 15_000;

export class Session {
  status: Status;
  outline: Outline;
  /** The state of the scene's controls, as JSON. */
  widgets = $state("[]");
  /** Counts the frames shown. */
  frames = $state(0);
  /** A text with a mistake, which the source panel still holds. */
  draft = $state<string | undefined>();
  /** The whole seconds for which a frame has been overdue. */
  stalled = $state(0);
  plots: string[];
  weight = $state("heavy");
  frame: Frame;
  /** The picture's size in CSS pixels. */
  size: [number, number] = [1, 1];
  /** Each is called with every frame. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing is drawn from it.
  readonly painters = new Set<(frame: Frame) => void>();
  /** Reads from the studio, or changes it without a frame. */
  readonly call: Call;

  readonly #engine: Engine;
  readonly #latest: Record<string, (() => Promise<unknown>) | null> = {};
  #request = 0;
  /** When the frame that is on its way was asked for. */
  #asked: number | undefined;
  #stale = false;
  #closed = false;
  /** The time of the screen's last frame, and that up to which the studio has played. */
  #now = 0;
  #played: number | undefined;

  private constructor(engine: Engine, call: Call, first: Shown) {
    this.#engine = engine;
    this.call = call;
    this.status = $state.raw(first.status);
    this.outline = $state.raw(first.outline!);
    this.widgets = first.widgets;
    this.frame = first.frame;
    this.plots = $state([first.outline!.featured ?? "energy"]);
  }

  static async open(opening: Opening, signal: AbortSignal): Promise<Session> {
    const engine = new Engine();
    const stop = (): void => engine.dispose();
    signal.addEventListener("abort", stop);
    try {
      const call = await engine.open(...opening);
      return new Session(engine, call, await call("frame", 0));
    } catch (error) {
      stop();
      throw error;
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }

  /** Changes the studio and shows the result, or says why that failed. Resolves to whether it worked. */
  async act<K extends Method>(method: K, ...args: Parameters<Methods[K]>): Promise<boolean> {
    const done = this.call(method, ...args);
    this.refresh();
    return done.then(
      () => true,
      (error) => (notices.fail(error), false),
    );
  }

  /** For a slider: while one change under `key` is on its way, only the newest of those that follow is kept. */
  async slide(key: string, change: () => Promise<unknown>): Promise<void> {
    const waiting = key in this.#latest;
    this.#latest[key] = change;
    if (waiting) return;
    for (let next; (next = this.#latest[key]);) {
      this.#latest[key] = null;
      await next();
    }
    delete this.#latest[key];
  }

  /** Takes up a tool, with the weight that suits it. */
  choose(tool: string): void {
    const attracts = this.outline.on.includes("gravity");
    this.weight = tool === "orbit" ? "light" : attracts && tool === "body" ? "heavy" : "medium";
    void this.act("choose_tool", tool, this.weight);
  }

  set(path: string, value: unknown): Promise<boolean> {
    notices.clearErrors();
    return this.act("set", path, JSON.stringify(value));
  }

  /** Asks for a frame. */
  refresh(): void {
    this.#stale = true;
    if (!this.#request) this.#request = requestAnimationFrame(this.#tick);
  }

  /** The time for which the page was hidden is not played, nor counted as slowness. */
  forgetAbsence(): void {
    this.#played = undefined;
  }

  /** Stops the frames, and tells the state after every call so far, unless a tick holds up the worker. */
  lastStatus(): Promise<Status | undefined> {
    this.#closed = true;
    return Promise.race([
      this.call("status").then(JSON.parse, () => undefined),
      new Promise((done) => setTimeout(done, PATIENCE)),
    ]);
  }

  dispose(): void {
    this.#engine.dispose();
  }

  get #wanted(): boolean {
    return !this.#closed && (this.#stale || this.status.playing || this.status.seeking);
  }

  readonly #tick = (now: number): void => {
    this.#now = now;
    const waited = now - (this.#asked ?? now);
    this.stalled = waited > OVERDUE ? Math.round(waited / 1000) : 0;
    const goesOn = this.#wanted || (this.#asked !== undefined && !this.#closed);
    this.#request = goesOn ? requestAnimationFrame(this.#tick) : 0;
    void this.#pump();
  };

  /** One frame is on its way at a time. After one that came late, the next is asked for at once. */
  async #pump(): Promise<void> {
    while (this.#asked === undefined && this.#wanted && this.#played !== this.#now) {
      const seconds = this.status.playing ? (this.#now - (this.#played ?? this.#now)) / 1000 : 0;
      [this.#played, this.#asked, this.#stale] = [this.#now, this.#now, false];
      try {
        this.#show(await this.call("frame", seconds));
      } catch (error) {
        this.#closed = true;
        notices.fail(error);
      }
      this.#asked = undefined;
    }
  }

  #show({ frame, status, outline, widgets, failure }: Shown): void {
    if (this.#closed) return;
    [this.frame, this.status, this.widgets] = [frame, status, widgets];
    if (outline) this.outline = outline;
    this.frames++;
    this.painters.forEach((paint) => paint(frame));
    if (status.said) notices.announce(status.said);
    if (failure) notices.fail(failure);
  }
}

export const [getSession, setSession] = createContext<Session>();
