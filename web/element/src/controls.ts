// A scene's declared controls as native form elements. Rust says what each shows, and what using it does.

import type { Core } from "../generated/corpuscle_wasm.js";
import type { Control } from "../generated/scene.js";

/** A control's present state: `Widget` in Rust. */
type Widget = [value: number, text: string, track: [min: number, max: number, step: number]];
/** What controls read of a running scene. */
type Readable = Pick<Core, "revision" | "get" | "widgets">;
type Declared = Required<Control>;
type Operate = (value: number) => void;
type Update = (widget: Widget) => void;

const PLOT_POINTS = 120;

export function append<K extends keyof HTMLElementTagNameMap>(
  parent: ParentNode,
  tag: K,
  part = "",
  properties: Partial<HTMLElementTagNameMap[K]> = {},
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  if (part) element.part.value = element.className = part;
  return parent.appendChild(element);
}

function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function words({ label, path, type, reading }: Declared): string {
  return label ?? (type === "readout" ? reading : path);
}

function field(parent: HTMLElement, control: Declared): HTMLElement {
  const tag = control.type === "readout" ? "div" : "label";
  const box = append(parent, tag, `field ${control.type}`, { title: control.hint });
  append(box, "span", "label", { textContent: words(control) });
  return box;
}

function slider(parent: HTMLElement, control: Declared, operate: Operate): Update {
  const box = field(parent, control);
  const shown = append(box, "span", "value", { ariaHidden: "true" });
  const input = append(box, "input", "", { type: "range" });
  input.oninput = () => operate(input.valueAsNumber);
  let last: number;
  return ([value, text, track]) => {
    if (!input.max) [input.min, input.max, input.step] = track.map(String);
    // A thumb may pass several places that give one value, and must not be pulled back.
    if (value !== last) input.valueAsNumber = last = value;
    input.ariaValueText = text;
    setText(shown, text);
  };
}

function choice(parent: HTMLElement, control: Declared, operate: Operate): Update {
  const select = append(field(parent, control), "select");
  for (const { label } of control.options) append(select, "option", "", { textContent: label });
  select.onchange = () => operate(select.selectedIndex);
  return ([index]) => {
    if (select.selectedIndex !== index) select.selectedIndex = index;
  };
}

function button(parent: HTMLElement, control: Declared, operate: Operate): Update {
  const { type, hint, key } = control;
  const element = append(parent, "button", "button", { title: hint, ariaKeyShortcuts: key });
  element.onclick = () => operate(0);
  // A symbol is no name for a screen reader.
  if (hint && !/[\p{L}\p{N}]/u.test(words(control))) element.ariaLabel = hint;
  return ([on, text]) => {
    setText(element, text || words(control));
    // A toggle whose words change tells its state by them.
    if (type !== "button" && !text) element.ariaPressed = String(!!on);
  };
}

/** A reading, over a small plot of its recent course that starts from zero. */
function readout(parent: HTMLElement, control: Declared): Update {
  const box = field(parent, control);
  const shown = append(box, "span", "value");
  const plot = append(box, "div", "plot");
  const values: number[] = [];
  return ([value, text]) => {
    setText(shown, text);
    if (values.push(value) > PLOT_POINTS) values.shift();
    const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
    const height = (value: number): string => `${(100 * (high - value)) / (high - low || 1)}%`;
    const across = (index: number): string => `${(100 * index) / PLOT_POINTS}%`;
    const curve = values.map((value, index) => `${across(index)} ${height(value)}`);
    const base = height(0);
    plot.style.setProperty("--curve", `0 ${base},${curve},${across(values.length - 1)} ${base}`);
  };
}

const BUILDERS = { slider, choice, readout, button, toggle: button, select: button };

export class Controls {
  readonly #host: HTMLElement;
  readonly #operate: (index: number, value: number) => void;
  #core: Readable | undefined;
  #revision = -1;
  #declared = "";
  #updates: Update[] = [];
  /** Whether some control changes with time alone. */
  live = false;

  constructor(host: HTMLElement, operate: (index: number, value: number) => void) {
    this.#host = host;
    this.#operate = operate;
  }

  /** Elements are kept, and so is the focus, unless the controls themselves changed. */
  show(core: Readable): void {
    if (core !== this.#core || core.revision() !== this.#revision) {
      [this.#core, this.#revision] = [core, core.revision()];
      const declared = core.get("controls");
      if (declared !== this.#declared) this.#build(JSON.parse((this.#declared = declared)));
    }
    const widgets: Widget[] = JSON.parse(core.widgets());
    widgets.forEach((widget, index) => this.#updates[index](widget));
  }

  #build(controls: Declared[]): void {
    let parent = this.#host;
    parent.replaceChildren();
    this.live = controls.some(({ type }) => type === "readout");
    this.#updates = controls.map((control, index) => {
      const { group } = control;
      if (!group) parent = this.#host;
      else if (group !== controls[index - 1]?.group) {
        parent = append(this.#host, "div", "group", { role: "group", ariaLabel: group });
        append(parent, "span", "label", { textContent: group, ariaHidden: "true" });
      }
      return BUILDERS[control.type](parent, control, (value) => this.#operate(index, value));
    });
  }
}
