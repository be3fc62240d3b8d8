// The element as a guest in someone else's page: what it costs, and what it leaves behind.
import {
  BALL,
  BOUNCING,
  expect,
  frames,
  inline,
  picture,
  playsOn,
  red,
  SCRIPT,
  test,
  time,
} from "./harness.js";

test.use({ viewport: { width: 480, height: 360 } });

/** Counts what the element asks of the browser, in `window.spy`. */
function spy() {
  const spy = (window.spy = {
    frames: 0,
    observers: new Set(),
    contexts: [],
    listeners: [],
    memories: [],
  });
  const wrap = (owner, name, see) => {
    const plain = owner[name];
    owner[name] = function (...args) {
      const result = plain.apply(this, args);
      see.call(this, result, ...args);
      return result;
    };
  };
  window.plainFrame = requestAnimationFrame.bind(window);
  wrap(window, "requestAnimationFrame", () => spy.frames++);
  for (const { prototype } of [ResizeObserver, IntersectionObserver, MutationObserver]) {
    wrap(prototype, "observe", function () {
      spy.observers.add(this);
    });
    wrap(prototype, "disconnect", function () {
      spy.observers.delete(this);
    });
  }
  wrap(
    HTMLCanvasElement.prototype,
    "getContext",
    (gl, kind) => kind === "webgl2" && spy.contexts.push(gl),
  );
  wrap(EventTarget.prototype, "addEventListener", function (_, type, listener, options) {
    const outside = [window, document, document.documentElement].includes(this ?? window);
    if (outside || this instanceof MediaQueryList) spy.listeners.push(options?.signal);
  });
  wrap(WebAssembly, "instantiateStreaming", async (loading) => {
    spy.memories.push((await loading.catch(() => {}))?.instance.exports.memory);
  });
}

test.beforeEach(({ page }) => page.addInitScript(spy));

async function expectNoFrames(page) {
  await frames(page, 5);
  const before = await page.evaluate(() => window.spy.frames);
  await frames(page, 10);
  expect(await page.evaluate(() => window.spy.frames)).toBe(before);
}

const setHidden = (page, hidden) =>
  page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

test("it asks for no frame while off screen, in a hidden tab or paused", async ({ page, open }) => {
  await open(`${inline(BOUNCING)}<div style="height: 3000px"></div>`);
  await playsOn(page);
  await page.evaluate(() => scrollTo(0, 2000));
  await expectNoFrames(page);
  await page.evaluate(() => scrollTo(0, 0));
  await playsOn(page);
  await setHidden(page, true);
  await expectNoFrames(page);
  await setHidden(page, false);
  await playsOn(page);
  await page.evaluate(() => window.scene.pause());
  await expectNoFrames(page);
});

/** Takes over the frame clock, and runs frames at the given times in milliseconds. Returns how many were drawn. */
const runFrames = (page, times) =>
  page.evaluate((times) => {
    let next;
    let drawn = 0;
    window.scene.pause();
    window.requestAnimationFrame = (callback) => ((next = callback), 1);
    window.scene.addEventListener("frame", () => drawn++);
    // No time passes inside a frame, however busy the machine is.
    performance.now = () => 0;
    return new Promise(window.plainFrame).then(() => {
      drawn = 0;
      window.scene.reset();
      window.scene.play();
      for (const now of times) next(1e7 + now);
      return drawn;
    });
  }, times);

test("after a minute away it catches up a quarter of a second, with no backlog", async ({
  page,
  open,
}) => {
  await open(inline({ time: { step: 0.01, speed: 1 }, emitters: [{ rate: 100 }] }));
  await runFrames(page, [0, 60_000]);
  expect(await time(page)).toBeCloseTo(0.25, 9);
  expect(await page.evaluate(() => window.scene.simulation.count)).toBeLessThanOrEqual(26);
});

test("a cap on the frame rate draws less often, at the same speed", async ({ page, open }) => {
  await open(inline(BOUNCING, 'fps="30"'));
  const drawn = await runFrames(
    page,
    Array.from({ length: 61 }, (_, frame) => (frame * 1000) / 60),
  );
  expect(drawn).toBe(31);
  expect(await time(page)).toBeCloseTo(1, 6);
});

test("mounted and removed 200 times, it leaves nothing behind", async ({ page, open }) => {
  await open("", { wait: false });
  const left = await page.evaluate(async () => {
    const { spy } = window;
    spy.listeners.length = 0;
    spy.observers.clear();
    const sizes = [];
    for (let round = 0; round < 200; round++) {
      const scene = document.createElement("corpuscle-scene");
      scene.setAttribute("preset", "harmonic-square");
      scene.setAttribute("controls", "");
      document.body.append(scene);
      if (round % 4 === 1) await Promise.resolve();
      if (round % 4 > 1) await scene.ready;
      if (round % 20 === 3)
        for (let frame = 0; frame < 3; frame++) await new Promise(window.plainFrame);
      scene.remove();
      await new Promise((done) => setTimeout(done));
      sizes.push(spy.memories[0]?.buffer.byteLength);
    }
    return {
      observers: spy.observers.size,
      listeners: spy.listeners.filter((signal) => !signal?.aborted).length,
      contexts: spy.contexts.filter((gl) => !gl.isContextLost()).length,
      instances: spy.memories.length,
      growth: sizes[199] - sizes[50],
    };
  });
  expect(left).toEqual({ observers: 0, listeners: 0, contexts: 0, instances: 1, growth: 0 });
  await expectNoFrames(page);
});

test("thirty elements share one context and one download, and ask for nothing else", async ({
  page,
  open,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url().split("/").at(-1)));
  await open(inline(BOUNCING, 'style="height: 120px; width: 160px"').repeat(30));
  for (let row = 0; row < 10; row++) {
    await page.evaluate((row) => scrollTo(0, 360 * row), row);
    await frames(page);
    // Three balls of radius 15 px.
    const { count } = (await picture(page)).where(red);
    expect(count / (Math.PI * 15 ** 2)).toBeCloseTo(3, 0);
  }
  expect(await page.evaluate(() => window.spy.contexts.length)).toBe(1);
  expect(requests.sort()).toEqual(["corpuscle.js", "corpuscle.wasm", "page.css", "page.html"]);
});

test("a paused scene keeps its picture while another paints", async ({ page, open }) => {
  const size = 'style="height: 160px; width: 160px"';
  const first = await open(inline(BOUNCING, size) + inline(BOUNCING, `${size} paused`));
  await frames(page, 30);
  await page.evaluate(() => (window.scene.pause(), window.scene.nextElementSibling.play()));
  await frames(page, 30);
  expect((await picture(first)).where(red).width).toBeGreaterThan(38);
});

test("reduced motion gets a still picture and a Play button", async ({ page, open }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const scene = await open('<corpuscle-scene preset="fountain"></corpuscle-scene>');
  await expectNoFrames(page);
  expect(await page.evaluate(() => window.scene.simulation.count)).toBeGreaterThan(0);
  expect((await picture(scene)).where((r, g, b) => b > 200 && r < 200).count).toBeGreaterThan(10);
  await page.getByRole("button", { name: "Play" }).click();
  await playsOn(page);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await open(inline(BOUNCING));
  await expect(page.getByRole("button")).toHaveCount(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.getByRole("button", { name: "Play" })).toBeVisible();
  await expectNoFrames(page);
});

test("it recovers from a lost context, playing or paused", async ({ page, open }) => {
  const scene = await open(inline(BOUNCING));
  for (const contexts of [2, 3]) {
    await page.evaluate(() =>
      window.spy.contexts.at(-1).getExtension("WEBGL_lose_context").loseContext(),
    );
    await expect.poll(() => page.evaluate(() => window.spy.contexts.length)).toBe(contexts);
    await page.evaluate(() => window.scene.pause());
    await frames(page);
    expect((await picture(scene)).where(red).width).toBeGreaterThan(60);
  }
});

test("it imports twice, and from another origin", async ({ page, open, site }) => {
  const script = site.url.replace("127.0.0.1", "localhost") + SCRIPT;
  await open('<corpuscle-scene preset="spheres"></corpuscle-scene>', { script });
  await page.evaluate((script) => import(script), SCRIPT);
  await playsOn(page);
});

test("a strict Content Security Policy needs only the wasm grant", async ({ page, open, site }) => {
  site.write(
    "poster.svg",
    '<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="red"/></svg>',
  );
  const body = '<corpuscle-scene preset="spheres" controls poster="poster.svg"></corpuscle-scene>';
  const policy = (grant) => ({
    head: `<meta http-equiv="Content-Security-Policy" content="script-src 'self' ${grant}; style-src 'self'">`,
  });
  await page.addInitScript(() => {
    window.told = [];
    document.addEventListener("securitypolicyviolation", () => window.told.push("violation"));
    document.addEventListener("error", (event) => window.told.push(event.message), true);
  });
  await open(body, policy("'wasm-unsafe-eval'"));
  await playsOn(page);
  await expect(page.locator(".poster")).toBeHidden();
  expect(await page.evaluate(() => window.told)).toEqual([]);

  const scene = await open(body, { ...policy(""), wait: false });
  await expect(page.getByRole("alert")).toContainText("needs WebAssembly");
  expect((await page.evaluate(() => window.told)).join()).toContain("needs WebAssembly");
  await expect.poll(async () => (await picture(scene)).at(240, 500)).toEqual([255, 0, 0]);
});

test("without WebGL2 it says so", async ({ page, open }) => {
  await page.addInitScript(() => {
    const plain = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      return kind === "webgl2" ? null : plain.call(this, kind);
    };
  });
  await open(inline(BALL), { wait: false });
  await expect(page.getByRole("alert")).toContainText("needs WebGL2");
});

test("a scene that fails, and one that is heavy, leave the others playing", async ({
  page,
  open,
}) => {
  const size = 'style="height: 100px"';
  const unstable = {
    time: { step: 1, speed: 2000, integrator: "euler" },
    bodies: [{ position: [1, 0] }, { pinned: true }],
    springs: [{ between: [0, 1], stiffness: 100, rest_length: 0 }],
  };
  const heavy = {
    time: { step: 1e-6, speed: 1000 },
    clouds: [{ count: 300 }],
    gravity: { G: 1e-9, softening: 1 },
  };
  await open(inline(BOUNCING, size) + inline(unstable, size) + inline(heavy, size));
  await expect(page.getByRole("alert")).toContainText("tick");
  await playsOn(page, 0.5);
  const [failed, slow] = await page.evaluate(() =>
    [...document.querySelectorAll("corpuscle-scene")]
      .slice(1)
      .map((scene) => [scene.paused, scene.simulation.time]),
  );
  expect(failed[0]).toBe(true);
  expect(slow[1]).toBeGreaterThan(0);
  expect(slow[1]).toBeLessThan(1);
});

test("with its size given, it shifts no layout", async ({ page, open }) => {
  await page.addInitScript(() => {
    window.shift = 0;
    new PerformanceObserver((list) =>
      list.getEntries().forEach((entry) => (window.shift += entry.value)),
    ).observe({
      type: "layout-shift",
    });
  });
  await page.route("**/corpuscle.js", (route) => setTimeout(() => route.continue(), 200));
  const head = "<style>corpuscle-scene { display: block; aspect-ratio: 3 / 2 }</style>";
  await open('<corpuscle-scene preset="spheres" controls></corpuscle-scene><p>Text below</p>', {
    head,
  });
  await playsOn(page);
  expect(await page.evaluate(() => window.shift)).toBe(0);
});
