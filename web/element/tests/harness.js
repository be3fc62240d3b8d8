// A site that has installed the packed package, and ways to look at the element in it.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { test as base, expect, root, serve } from "../../testing/site.js";

export { expect, root, serve };

export const SCRIPT = "/node_modules/corpuscle/dist/corpuscle.js";

/** One red ball of radius 1, at rest in the middle of a black view that is 8 high. */
export const BALL = {
  bodies: [{ name: "ball", radius: 1, color: "red", style: { mark: "disc" } }],
  view: { background: "black", center: [0, 0], size: [8, 8], margin: 0 },
};

/** The same ball, bouncing in a box. */
export const BOUNCING = {
  ...BALL,
  time: { step: 0.01, speed: 1 },
  box: { min: [-4, -4], max: [4, 4] },
  bodies: [{ ...BALL.bodies[0], velocity: [9, 7] }],
};

export const inline = (scene, attributes = "") =>
  `<corpuscle-scene ${attributes}><script type="application/json">${JSON.stringify(scene)}</script></corpuscle-scene>`;

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "corpuscle-site-"));
      const installed = join(folder, "node_modules/corpuscle");
      mkdirSync(installed, { recursive: true });
      const pack = ["pack", "--silent", "--pack-destination", folder];
      const archive = String(execFileSync("npm", pack, { cwd: join(root, "web/element") })).trim();
      execFileSync("tar", ["-xzf", join(folder, archive), "-C", installed, "--strip-components=1"]);
      const { url, close } = await serve(folder);
      const write = (name, text) => writeFileSync(join(folder, name), text);
      await use({ folder, installed, url, write });
      close();
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  /** Opens a page with this body, in which `scene` is the first element. An uncaught error fails the test. */
  open: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(async (body, { head = "", script = SCRIPT, wait = true } = {}) => {
      site.write("page.css", "body { margin: 0 }");
      site.write(
        "page.html",
        `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
        ${head}<link rel="icon" href="data:,"><link rel="stylesheet" href="page.css">
        <script type="module" src="${script}"></script><body>${body}`,
      );
      await page.goto(`${site.url}/page.html`);
      await page.evaluate(() => void (window.scene = document.querySelector("corpuscle-scene")));
      if (wait) {
        await page.evaluate(() => window.scene?.ready);
        await frames(page);
      }
      return page.locator("corpuscle-scene").first();
    });
    expect(errors).toEqual([]);
  },
});

/** Waits for some of the browser's frames. */
export const frames = (page, count = 3) =>
  page.evaluate(async (count) => {
    while (count--) await new Promise(window.plainFrame ?? requestAnimationFrame);
  }, count);

export const time = (page) => page.evaluate(() => window.scene.simulation.time);

/** Waits until the first scene has played on by this much scene time. */
export async function playsOn(page, span = 0.05) {
  const start = await time(page);
  await expect.poll(() => time(page)).toBeGreaterThan(start + span);
}

/** A particle's position and velocity, and its place in the window, by name or by index. */
export const particle = (page, which) =>
  page.evaluate((which) => {
    const { simulation: sim } = window.scene;
    const index = typeof which === "number" ? which : sim.indexOf(which);
    const row = (all) => [...all.subarray(index * sim.dimensions, (index + 1) * sim.dimensions)];
    const box = window.scene.getBoundingClientRect();
    const scale = box.width / window.scene.offsetWidth;
    const [x, y] = window.scene.toScreen(row(sim.positions));
    const pixel = [box.left + x * scale, box.top + y * scale];
    return { position: row(sim.positions), velocity: row(sim.velocities), pixel };
  }, which);

/** Presses on a particle and moves by so many pixels, without letting go. */
export async function pull(page, which, [right, down]) {
  await frames(page);
  const [x, y] = (await particle(page, which)).pixel;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 3 });
  return [x + right, y + down];
}

/** What is on the screen: `where` gives the count and extent of the device pixels of some colours. */
export async function picture(target) {
  const { width, height, data } = PNG.sync.read(await target.screenshot());
  const at = (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
  const where = (matches) => {
    let [count, left, right, top, bottom] = [0, width, -1, height, -1];
    for (let index = 0; index < width * height; index++) {
      if (!matches(data[4 * index], data[4 * index + 1], data[4 * index + 2])) continue;
      const [x, y] = [index % width, Math.floor(index / width)];
      [count, left, right] = [count + 1, Math.min(left, x), Math.max(right, x)];
      [top, bottom] = [Math.min(top, y), y];
    }
    const center = [(left + right + 1) / 2, (top + bottom + 1) / 2];
    return { count, width: right - left + 1, height: bottom - top + 1, center };
  };
  return { width, height, at, where };
}

export const red = (r, g) => r > 127 && g < 60;

export const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
