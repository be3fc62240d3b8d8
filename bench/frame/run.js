// Script time a frame in Chromium, for the element and its peers: stepping, drawing and upload.
// It is the main thread's CPU time, so neither a busy machine nor a software GPU counts.
// Run `cargo xtask web element`, then `npm install && npm start` here.
import { chromium } from "@playwright/test";
import { launchOptions } from "../../web/testing/chromium.js";
import { serve } from "../../web/testing/site.js";

const [WIDTH, HEIGHT] = [1280, 720];
const TIME = { step: 1 / 60, speed: 1 };

/** The distance within which each of so many particles has six others. */
const reach = (count) => Math.sqrt((6 * WIDTH * HEIGHT) / (Math.PI * count));

/** Makes every frame a sixtieth of a second, however long it took to paint, and counts them. */
function steadyClock() {
  const plain = requestAnimationFrame;
  let last;
  window.frameCount = 0;
  // Nor does any time pass inside a frame, so that the element skips no work to spare a busy page.
  performance.now = () => 0;
  window.requestAnimationFrame = (callback) =>
    plain((now) => {
      if (now !== last) window.frameCount++;
      last = now;
      window.onFrame?.();
      callback(performance.timeOrigin + (window.frameCount * 1000) / 60);
    });
}

const ours =
  (scene, ticks = 0) =>
  async (page) => {
    await page.addScriptTag({ url: "/web/element/dist/corpuscle.js", type: "module" });
    await page.evaluate(
      async ([scene, ticks]) => {
        const element = document.createElement("corpuscle-scene");
        element.style.height = "100%";
        if (typeof scene === "string") element.setAttribute("preset", scene);
        else element.scene = scene;
        document.querySelector("#box").append(element);
        await element.ready;
        element.simulation.step(ticks);
      },
      [scene, ticks],
    );
  };

const links = (count) =>
  ours({
    time: TIME,
    box: { min: [0, 0], max: [WIDTH, HEIGHT], edges: "wrap" },
    clouds: [{ count, speed: [10, 40], style: { mark: "disc", size: 1 } }],
    view: { margin: 0, links: true, link_distance: reach(count) },
  });

const sparks = (count) => {
  const style = { mark: "spark", trail: 0.05, color_by: "age" };
  const emitter = { rate: count / 2, lifetime: 2, speed: [10, 20], angle: [60, 120], style };
  return ours({ time: TIME, field: {}, emitters: [emitter] }, 120);
};

const particlesJs = (count) => async (page) => {
  await page.addScriptTag({ url: "/bench/frame/node_modules/particles.js/particles.js" });
  const particles = {
    number: { value: count, density: { enable: false } },
    size: { value: 1 },
    line_linked: { enable: true, distance: reach(count) },
    move: { enable: true, speed: 1 },
  };
  const events = { onhover: { enable: false }, onclick: { enable: false } };
  await page.evaluate((options) => window.particlesJS("box", options), {
    particles,
    interactivity: { events },
  });
};

/** The measuring itself. */
const nothing = (page) =>
  page.evaluate(function loop() {
    requestAnimationFrame(loop);
  });

const CASES = [
  ["an empty frame", 600, nothing],
  [
    "constellation",
    600,
    async (page) => {
      // The size at which it has its 80 masses.
      await page.setViewportSize({ width: 1150, height: 350 });
      await ours("constellation")(page);
    },
  ],
  ["fireworks", 60, ours("fireworks", 300)],
  ["links, 1,000", 120, links(1000), particlesJs(1000)],
  ["links, 5,000", 30, links(5000), particlesJs(5000)],
  ["links, 50,000", 20, links(50_000)],
  ["sparks with trails, 200,000", 15, sparks(200_000)],
];

const site = await serve();
const browser = await chromium.launch(launchOptions);

async function millisecondsAFrame(start, frames) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  await page.addInitScript(steadyClock);
  const body = '<!doctype html><body style="margin: 0"><div id="box" style="height: 100vh"></div>';
  await page.route(`${site.url}/`, (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(site.url);
  await start(page);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const readAfter = async (more) => {
    const count = await page.evaluate((more) => {
      const end = window.frameCount + more;
      return new Promise((done) => (window.onFrame = () => window.frameCount >= end && done(end)));
    }, more);
    const { metrics } = await session.send("Performance.getMetrics");
    const seconds = metrics.find(({ name }) => name === "ScriptDuration").value;
    return { seconds, frames: Math.max(count, await page.evaluate(() => window.frameCount)) };
  };
  const [first, last] = [await readAfter(frames / 2), await readAfter(frames)];
  await page.close();
  return (1000 * (last.seconds - first.seconds)) / (last.frames - first.frames);
}

console.log("| Scene | Ours, ms | particles.js, ms | Ratio |\n|---|---|---|---|");
for (const [name, frames, mine, theirs] of CASES.filter(([name]) => name.match(process.argv[2]))) {
  const cost = await millisecondsAFrame(mine, frames);
  const peer = theirs && (await millisecondsAFrame(theirs, 20));
  const beside = peer ? [peer.toPrecision(3), `${Math.round(peer / cost)}×`] : ["", ""];
  console.log(`| ${[name, cost.toPrecision(2), ...beside].join(" | ")} |`);
}
await browser.close();
site.close();
