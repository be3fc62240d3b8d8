// An element while it has a scene: joins the player to the shell, to the page around it, and to its events.
import type { Core } from "../generated/corpuscle_wasm.js";
import { Controls } from "./controls.js";
import { forwardKey, locate } from "./input.js";
import { Player } from "./player.js";
import type { Shell } from "./shell.js";
import { Simulation } from "./simulation.js";

/** Milliseconds between updates of readouts. */
const READOUT_INTERVAL = 125;
/** Seconds of play behind the still picture of reduced motion, and the most milliseconds spent on them. */
const STILL = [3, 40] as const;
const CONTACTS = ["collision", "merge"];

export class Show {
  readonly player: Player;
  simulation!: Simulation;
  readonly #element: HTMLElement;
  readonly #shell: Shell;
  readonly #controls: Controls;
  readonly #heard: Set<string>;
  readonly #life = new AbortController();
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #pausedByCalm = false;
  #tellsContacts = false;
  #selection = "";
  #nextReadout = 0;

  constructor(
    element: HTMLElement,
    shell: Shell,
    core: Core,
    memory: WebAssembly.Memory,
    hooks: { heard: Set<string>; error(error: Error): void; change(): void },
  ) {
    this.#element = element;
    this.#shell = shell;
    this.#heard = hooks.heard;
    const player = (this.player = new Player(shell.stage, core, memory, {
      error: hooks.error,
      announce: (text) => shell.announce(text),
      frame: () => this.#afterFrame(),
      change: () => {
        hooks.change();
        this.#afterChange();
      },
    }));
    this.#controls = new Controls(shell.controls, (index, value) => player.operate(index, value));

    const options = { signal: this.#life.signal };
    const toggle = (): void => this.setPlaying(!player.core.playing);
    shell.play.addEventListener("click", toggle, options);
    shell.start.addEventListener("click", toggle, options);
    shell.reset.addEventListener("click", () => this.simulation.reset(), options);
    shell.box.addEventListener("transitionend", () => this.#takeInk(), options);
    // After a click on one of the scene's buttons, its keys still work.
    shell.bar.addEventListener(
      "keydown",
      (event) => {
        if (event.target instanceof HTMLButtonElement && event.key !== " ")
          forwardKey(event, player);
      },
      options,
    );
    this.#calm.addEventListener("change", () => this.#followCalm(), options);
    document.addEventListener("pointermove", (event) => this.#hover(event), options);
    for (const type of ["pointerleave", "pointercancel"]) {
      document.documentElement.addEventListener(type, () => player.core.hover(NaN, NaN), options);
    }
  }

  /** Starts on a scene. `wish` is an explicit call to play or to pause. */
  open(core: Core, wish: boolean | undefined): void {
    this.simulation = new Simulation(core, () => this.player.changed());
    if (core !== this.player.core) this.player.core = core;
    // A scene that opens paused needs a way to be started.
    this.#shell.start.hidden = core.playing;
    this.#pausedByCalm = false;
    if (this.#element.hasAttribute("paused")) core.playing = false;
    if (wish !== undefined) core.playing = wish;
    else if (this.#calm.matches && core.playing) {
      core.skip(...STILL);
      this.#followCalm();
    }
    this.#takeInk();
  }

  /** Follows the element's attributes and listeners. */
  present(): void {
    const element = this.#element;
    const backdrop = element.hasAttribute("background");
    const fallback = backdrop
      ? ""
      : JSON.parse(this.player.core.get("title")) || "Particle simulation";
    this.#shell.describe(element.getAttribute("alt") ?? fallback, backdrop);
    this.#tellsContacts = CONTACTS.some((type) => this.#heard.has(type));
    if (this.#tellsContacts) this.player.core.watchContacts();
    this.player.fps = Number(element.getAttribute("fps")) || Infinity;
    this.#afterChange();
  }

  setPlaying(playing: boolean): void {
    this.#pausedByCalm = false;
    this.player.core.playing = playing;
    if (playing) this.#shell.showMessage("");
    this.player.changed();
  }

  dispose(): void {
    this.#life.abort();
    this.#shell.controls.replaceChildren();
    this.player.dispose();
  }

  #followCalm(): void {
    const stop = this.#calm.matches && this.player.core.playing;
    if (stop || this.#pausedByCalm) this.setPlaying(!this.#calm.matches);
    this.#pausedByCalm = stop;
    if (stop) this.#shell.start.hidden = false;
  }

  #takeInk(): void {
    this.player.core.setTheme(this.#shell.pageInk(), 0);
    this.player.changed();
  }

  #hover(event: PointerEvent): void {
    if (!this.#element.hasAttribute("background") || !this.player.moving) return;
    this.player.core.hover(...locate(this.#shell.stage, event));
  }

  #showControls(): void {
    if (this.#element.hasAttribute("controls")) this.#controls.show(this.player.core);
  }

  #afterChange(): void {
    const { core } = this.player;
    this.#shell.showPlaying(core.playing);
    this.#shell.showColors(core.colors().split(";"));
    this.#showControls();
    this.#tellSelection();
  }

  #afterFrame(): void {
    const { core } = this.player;
    if (this.#controls.live && performance.now() > this.#nextReadout) {
      this.#nextReadout = performance.now() + READOUT_INTERVAL;
      this.#showControls();
    }
    if (this.#selection) this.#tellSelection();
    if (this.#tellsContacts) this.#tellContacts(core.takeContacts());
    if (this.#heard.has("frame")) this.#tell("frame", { time: core.time() });
  }

  #tellContacts(contacts: Float64Array): void {
    for (let at = 0; at < contacts.length; at += 4) {
      const [kind, time, a, b] = contacts.subarray(at);
      this.#tell(CONTACTS[kind], b < 0 ? { time, a } : { time, a, b });
    }
  }

  #tellSelection(): void {
    const ids = [...this.player.core.selection()];
    if (this.#selection === (this.#selection = ids.join())) return;
    this.#tell("selection", { ids });
  }

  #tell(type: string, detail: object): void {
    this.#element.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
