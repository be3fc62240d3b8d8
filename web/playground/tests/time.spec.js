// The same run at any refresh rate, at any speed of play, and as on the command line.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, PAIR, root, test } from "./harness.js";

function nativeHash(scene, ticks) {
  const run = ["run", "-", "--steps", String(ticks), "--json"];
  const command = join(root, "target/debug/corpuscle");
  return JSON.parse(execFileSync(command, run, { input: scene, stdio: "pipe" })).hash;
}

/** Lets a test be the screen: after `takeScreen`, `giveFrames` gives each frame once the last is answered. */
function fakeScreen() {
  const { postMessage } = Worker.prototype;
  let [waiting, answered, next, now] = [0, () => {}, undefined, 1e7];
  Worker.prototype.postMessage = function (request) {
    if (request.id) {
      waiting++;
      this.addEventListener("message", function hear({ data }) {
        if (data.id !== request.id) return;
        this.removeEventListener("message", hear);
        if (!--waiting) answered();
      });
    }
    postMessage.call(this, request);
  };
  window.takeScreen = () => (window.requestAnimationFrame = (callback) => ((next = callback), 1));
  window.giveFrames = async (hertz, count) => {
    while (count--) {
      next((now += 1000 / hertz));
      // A call is posted in a microtask.
      await null;
      while (waiting) await new Promise((done) => (answered = done));
    }
  };
}

test("ten seconds of frames are the same time at 30, 60, 144 and 240 Hz", async ({
  user,
  page,
}) => {
  await page.setViewportSize({ width: 400, height: 400 });
  await page.addInitScript(fakeScreen);
  await user.load(PAIR);
  await user.vitals(1);
  // No time passes inside a frame, however busy the machine is.
  await page
    .workers()
    .at(-1)
    .evaluate(() => void (performance.now = () => 0));
  await page.evaluate(() => void window.takeScreen());
  await user.press("Play");
  await page.evaluate(() => window.giveFrames(60, 1));
  for (const hertz of [30, 60, 144, 240]) {
    const start = await user.tick();
    await page.evaluate((hertz) => window.giveFrames(hertz, 10 * hertz), hertz);
    expect(Math.abs((await user.tick()) - start - 1000)).toBeLessThanOrEqual(1);
  }
});

test("play at 0.25×, 1× and 16× has the command's hash wherever it is paused", async ({
  user,
  page,
}) => {
  const scene = {
    ...PAIR,
    collisions: { mode: "merge" },
    emitters: [{ position: [3, 3], rate: 20, radius: 0.1, speed: [1, 4], lifetime: 2 }],
  };
  await user.load(scene);
  for (const rate of ["0.25×", "1×", "16×"]) {
    await page.getByRole("combobox", { name: "Speed" }).selectOption(rate);
    await user.press("Back to the start");
    await expect(user.timeline).toHaveValue("0");
    await user.press("Play");
    await user.playsOn(15);
    await user.pause();
    const { tick, hash } = await user.vitals();
    expect(hash).toBe(nativeHash(JSON.stringify(scene), tick));
  }
});

test.describe("with reduced motion", () => {
  test.use({ contextOptions: { reducedMotion: "reduce" }, viewport: { width: 820, height: 480 } });

  for (const file of readdirSync(join(root, "scenes"))) {
    test(`${file} opens still, and steps to the command's hash`, async ({ user }) => {
      await user.open(`?scene=${file.replace(".json", "")}`);
      await expect(user.button("Play")).toBeVisible();
      await expect(user.timeline).toHaveValue("0");
      // A scene that fills its window has this window's box.
      await user.press("Share");
      const { bytes } = await user.download(/^Save scene/);
      expect((await user.vitals(200)).hash).toBe(nativeHash(bytes, 200));
    });
  }
});

test("a heavy scene says so, and can be left in the middle of a step", async ({ user, page }) => {
  const stars = { shape: "plummer", count: 5000, total_mass: 1 };
  const heavy = { gravity: { G: 1, softening: 0.05, tolerance: 0 }, clouds: [stars] };
  await user.load({ ...heavy, title: "Heavy", time: { step: 1e3, speed: 1e4 }, view: PAIR.view });
  await user.press("Play");
  await expect(page.getByText(/Heavy scene: this step has taken \d+ s/)).toBeVisible();
  await user.drop("many.json", JSON.stringify({ ...heavy, time: { step: 1e-3, speed: 100 } }));
  await expect(page.getByText(/Heavy scene: slowed to [\d.e-]+%/)).toBeVisible();
  await user.playsOn(1);
});
