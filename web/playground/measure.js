// Times the built playground: its first picture, and its longest main-thread task with 100,000 bodies.
import { chromium } from "@playwright/test";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { launchOptions } from "../testing/chromium.js";
import { root, serve } from "../testing/site.js";

const RUNS = 5;
const BODIES = 100_000;
const site = await serve(join(root, "web/playground/dist"));
const browser = await chromium.launch(launchOptions);
const system = await browser.newBrowserCDPSession();

/** Notes the time of the screen's frame after the first draw. */
function spy() {
  const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
  window.drawn = new Promise((done) => {
    WebGL2RenderingContext.prototype.drawArraysInstanced = function (...args) {
      drawArraysInstanced.apply(this, args);
      requestAnimationFrame(() => done(performance.now()));
    };
  });
}

/** A page in a clean profile. */
async function blankPage() {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(spy);
  return page;
}

/** The milliseconds that each of the browser's processes has used, which a busy machine hardly changes. */
async function processorTimes() {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  return new Map(processInfo.map(({ id, cpuTime }) => [id, 1000 * cpuTime]));
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(0);

async function firstPicture(address) {
  const [times, costs] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const page = await blankPage();
    // Opening the window is no part of it.
    await page.waitForTimeout(1500);
    const before = await processorTimes();
    await page.goto(`${site.url}/${address}`);
    times.push(await page.evaluate(() => window.drawn));
    const after = [...(await processorTimes())];
    costs.push(after.reduce((sum, [id, time]) => sum + time - (before.get(id) ?? 0), 0));
    await page.close();
  }
  console.log(
    `First picture of /${address}: ${median(times)} ms (${median(costs)} ms of processor time)`,
  );
}

/** A disc of stars on circles about its middle. */
function table() {
  const rows = Array.from({ length: BODIES }, (_, star) => {
    const [radius, angle] = [Math.sqrt((star + 0.5) / BODIES), 2.39996323 * star];
    const [x, y] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    return [1 / BODIES, x, y, -y, x].join();
  });
  return `mass,x,y,vx,vy\n${rows.join("\n")}`;
}

/** The longest task of the page's own thread while `work` runs, by the clock and by the processor. */
async function longestTask(page, name, work) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await work();
  await page.waitForTimeout(2500);
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const threads = events.filter(({ args }) => args?.name === "CrRendererMain");
  const isMain = (event) => threads.some(({ pid, tid }) => pid === event.pid && tid === event.tid);
  const tasks = events.filter((event) => event.name === "RunTask" && isMain(event));
  const most = (key) => (Math.max(...tasks.map((task) => task[key] ?? 0)) / 1000).toFixed(0);
  console.log(`Longest task, ${name}: ${most("dur")} ms (${most("tdur")} ms of processor time)`);
}

for (const address of ["", "?scene=celestial", "?scene=galaxies"]) await firstPicture(address);

const page = await blankPage();
await page.goto(`${site.url}/?scene=space`);
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const path = join(mkdtempSync(join(tmpdir(), "corpuscle-")), "stars.csv");
writeFileSync(path, table());
await press("Share");
const chooser = page.waitForEvent("filechooser");
await page.getByRole("button", { name: /^Open a file/ }).click();
await longestTask(page, "opening and autosaving the table", async () => {
  await (await chooser).setFiles(path);
  await press("Units in which G = 1");
  await page.getByText("Saved", { exact: true }).waitFor({ timeout: 0 });
});
await longestTask(page, "playing", () => page.waitForTimeout(5000));
for (const panel of ["Inspect", "Plots", "View", "Source", "Share"])
  await longestTask(page, `opening ${panel}`, () => press(panel));

rmSync(dirname(path), { recursive: true });
await browser.close();
site.close();
