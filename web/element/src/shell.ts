// The element's shadow tree: the stage, the poster, messages, and the bar of controls.
import { append } from "./controls.js";
import css from "./shell.css";

const HELP =
  "Space plays and pauses. N and P choose a particle, the arrow keys move it, and Escape lets go of it.";

let sheet: CSSStyleSheet | undefined;

export class Shell {
  readonly box: HTMLElement;
  readonly stage: HTMLElement;
  readonly poster: HTMLImageElement;
  readonly start: HTMLButtonElement;
  readonly bar: HTMLElement;
  readonly play: HTMLButtonElement;
  readonly reset: HTMLButtonElement;
  readonly controls: HTMLElement;
  readonly #message: HTMLElement;
  readonly #voice: HTMLElement;

  constructor(host: HTMLElement) {
    const root = host.attachShadow({ mode: "open" });
    // A constructed sheet needs no grant from a Content Security Policy.
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(css);
    root.adoptedStyleSheets = [sheet];

    this.box = append(root, "div", "box");
    const picture = append(this.box, "div", "picture");
    this.stage = append(picture, "div", "stage");
    this.poster = append(picture, "img", "poster", { alt: "", hidden: true });
    this.start = append(picture, "button", "button start", { hidden: true });
    this.#message = append(picture, "div", "message", { role: "alert" });
    this.bar = append(this.box, "div", "controls", { role: "group", ariaLabel: "Controls" });
    const transport = append(this.bar, "div", "transport");
    this.play = append(transport, "button", "button play");
    this.reset = append(transport, "button", "button reset", {
      ariaLabel: "Reset",
      title: "Reset",
    });
    this.controls = append(this.bar, "div", "declared");
    this.#voice = append(this.box, "div", "voice", { role: "status" });
  }

  /** A backdrop is a picture, or decoration if it has no name. Anything else takes the keyboard. */
  describe(name: string, backdrop: boolean): void {
    const { stage } = this;
    stage.role = backdrop ? "img" : "application";
    stage.ariaLabel = name;
    stage.ariaHidden = String(backdrop && !name);
    stage.ariaDescription = backdrop ? null : HELP;
    if (backdrop) stage.removeAttribute("tabindex");
    else stage.tabIndex = 0;
  }

  showPlaying(playing: boolean): void {
    for (const button of [this.play, this.start]) {
      button.classList.toggle("playing", playing);
      button.title = button.ariaLabel = playing ? "Pause" : "Play";
    }
  }

  /** Gives the controls the scene's own colours. Empty ones leave the page's. */
  showColors([background, ink]: string[]): void {
    this.box.style.setProperty("--paper", background);
    this.box.style.setProperty("--ink", ink);
  }

  /** The page's text colour here, as 0xrrggbbaa, in whatever form CSS gave it. */
  pageInk(): number {
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;
    context.fillStyle = getComputedStyle(this.box).color;
    context.fillRect(0, 0, 1, 1);
    return new DataView(context.getImageData(0, 0, 1, 1).data.buffer).getUint32(0);
  }

  showMessage(text: string): void {
    this.#message.textContent = text;
  }

  announce(text: string): void {
    this.#voice.textContent = text;
  }
}
