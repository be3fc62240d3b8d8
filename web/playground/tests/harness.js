// The built site under a sub-path, and a visitor who uses it through its interface alone.
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32, deflateRawSync } from "node:zlib";
import { PNG } from "pngjs";
import { test as base, expect, root, serve } from "../../testing/site.js";

export { expect, root };

const FOLDER = "school/physics/";
export const DESKTOP = { width: 1100, height: 720 };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** A red ball that drifts to the right from the middle, and a blue one at rest. It opens paused. */
export const PAIR = {
  title: "Pair",
  time: { step: 0.01, speed: 1 },
  box: { min: [-5, -5], max: [5, 5] },
  bodies: [
    { name: "red", radius: 0.5, velocity: [1, 0], color: "#f00" },
    { name: "blue", radius: 0.5, position: [-3, 2], color: "#00f" },
  ],
  view: { paused: true, background: "black", style: { mark: "disc" } },
};

/** The address of a link that holds some text. */
export function linkTo(text) {
  const data = deflateRawSync(text).toString("base64url");
  return `#link=1.${data.length}.${crc32(data).toString(16).padStart(8, "0")}.${data}`;
}

export class Visitor {
  constructor(page, site) {
    Object.assign(this, { page, site, errors: [] });
    page.on("pageerror", (error) => this.errors.push(error.message));
    this.stage = page.getByRole("application");
    this.timeline = page.getByRole("slider", { name: "Timeline" });
    this.alert = page.getByRole("alert");
    this.heard = page.getByRole("status");
    this.title = page.getByRole("heading", { level: 1 });
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (name) => this.page.getByRole("textbox", { name, exact: true });
  toggle = (name) => this.page.getByRole("switch", { name, exact: true });
  tick = async () => Number(await this.timeline.inputValue());
  saved = () => expect(this.page.getByText("Saved", { exact: true })).toBeVisible();

  async press(...names) {
    for (const name of names) await this.button(name)[this.byTouch ? "tap" : "click"]();
  }

  get byTouch() {
    return this.page.viewportSize().width === PHONE.viewport.width;
  }

  async open(address = "") {
    await this.page.goto(new URL(address, this.site).href);
    if (address) await this.settled();
  }

  /** Waits until the picture has the stage's size. */
  async settled() {
    const fits = (stage) =>
      Math.abs(stage.querySelector("canvas")?.height - stage.clientHeight) <= 1;
    await expect.poll(() => this.stage.evaluate(fits), { intervals: [30] }).toBe(true);
  }

  /** Drops a file on the page. */
  async drop(name, text) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, text]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await this.page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  }

  /** Opens a scene of the test's own. */
  load = (scene) => this.open(linkTo(JSON.stringify({ scene })));

  async type(name, text) {
    await this.field(name).fill(String(text));
    await this.field(name).press("Enter");
    await this.field(name).blur();
  }

  /** Drags through some points, by the mouse or by one finger. `held` runs before letting go. */
  async drag(points, held) {
    if (this.byTouch) return this.touch([points], held);
    const { mouse } = this.page;
    await mouse.move(...points[0]);
    await mouse.down();
    for (const point of points.slice(1)) await mouse.move(...point, { steps: 3 });
    await held?.();
    await mouse.up();
  }

  /** Each finger goes through its own points. */
  async touch(fingers, held) {
    const device = await this.page.context().newCDPSession(this.page);
    for (const step of fingers[0].keys()) {
      const touchPoints = fingers.map((way, id) => ({ id, x: way[step][0], y: way[step][1] }));
      const type = step ? "touchMove" : "touchStart";
      await device.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await held?.();
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  tap = (point) => this.drag([point]);

  /** Waits until so many more ticks have played. */
  async playsOn(ticks) {
    const start = await this.tick();
    await expect.poll(this.tick, { intervals: [50] }).toBeGreaterThan(start + ticks);
  }

  async pause() {
    await this.press("Pause");
    await expect(this.button("Play")).toBeVisible();
  }

  /** What the clock's card tells of a paused run: at the present tick, or after going to another. */
  async vitals(tick) {
    const clock = this.page.getByRole("button", { name: /^t =/ });
    await clock.click();
    const card = this.page.getByRole("region", { name: "This moment" });
    if (tick !== undefined) await this.type("Go to tick", tick);
    const values = card.getByRole("definition");
    await expect(values.first()).toHaveText(String(tick ?? (await this.tick())));
    const [now, particles, springs, error, hash] = await values.allTextContents();
    await clock.click();
    return { tick: +now, particles: +particles, springs: +springs, error: +error, hash };
  }

  async download(name) {
    const started = this.page.waitForEvent("download");
    await (typeof name === "string"
      ? this.press(name)
      : this.page.getByRole("button", { name }).click());
    const file = await started;
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  /** A plot's CSV, as a list of numbers for each column. */
  async csv(plot) {
    const { bytes } = await this.download(`Download ${plot} as CSV`);
    const [names, ...rows] = String(bytes)
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    return Object.fromEntries(names.map((name, at) => [name, rows.map((row) => Number(row[at]))]));
  }

  async link({ recorded = false } = {}) {
    await this.press("Share");
    await this.toggle("Replay my drags and changes").setChecked(recorded);
    await this.press("Copy link");
    return this.field("Link").inputValue();
  }

  /** Where the pure red or blue pixels of the window are, and how wide they lie. */
  async find(color) {
    return spot(await this.page.screenshot(), color);
  }
}

export function spot(png, color) {
  const { width, data } = PNG.sync.read(png);
  const [high, low] = color === "red" ? [0, 2] : [2, 0];
  let [count, x, y] = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + high] < 240 || data[at + 1] > 15 || data[at + low] > 15) continue;
    [count, x, y] = [count + 1, x + ((at / 4) % width), y + Math.floor(at / 4 / width)];
  }
  return { at: [x / count, y / count], radius: Math.sqrt(count / Math.PI) };
}

export const test = base.extend({
  viewport: DESKTOP,

  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const top = mkdtempSync(join(tmpdir(), "corpuscle-playground-"));
      for (const name of ["element", "playground"])
        cpSync(join(root, "web", name, "dist"), join(top, FOLDER), { recursive: true });
      const { url, close } = await serve(top);
      await use(`${url}/${FOLDER}`);
      close();
      rmSync(top, { recursive: true });
    },
    { scope: "worker" },
  ],

  /** An uncaught error, or a request outside the site's own folder, fails the test. */
  user: async ({ page, site }, use) => {
    const user = new Visitor(page, site);
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(site)) user.errors.push(url);
    });
    await use(user);
    expect(user.errors).toEqual([]);
  },

  /** Someone else, in a clean profile with a window of another size. */
  stranger: async ({ browser, site }, use) => {
    const context = await browser.newContext({ viewport: { width: 900, height: 600 } });
    const stranger = new Visitor(await context.newPage(), site);
    await use(stranger);
    expect(stranger.errors).toEqual([]);
    await context.close();
  },
});
