// Opens a cell's output with no network, drags a particle, and prints what it saw as JSON.
// Usage: node cell.js PAGE [SCREENSHOT]
import { chromium } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { launchOptions } from "../../web/testing/chromium.js";

const [file, screenshot] = process.argv.slice(2);
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ offline: true });
  // Holds the scene in the very state that Python gave it.
  await page.addInitScript(() =>
    document.addEventListener("load", ({ target }) => target.pause?.(), { capture: true }),
  );
  const [requests, errors] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(pathToFileURL(file).href);
  const scene = page.frameLocator("iframe").locator("corpuscle-scene:defined");
  const opened = await scene.evaluate(async (element) => {
    await element.ready;
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
    return { hash: element.simulation.hash, time: element.simulation.time };
  });

  const place = () =>
    scene.evaluate((element) => {
      const { positions, dimensions } = element.simulation;
      return element.toScreen(positions.slice(0, dimensions));
    });
  const [corner, from] = [await scene.boundingBox(), await place()];
  await page.mouse.move(corner.x + from[0], corner.y + from[1]);
  await page.mouse.down();
  await page.mouse.move(corner.x + from[0] + 40, corner.y + from[1] + 20, { steps: 4 });
  await page.mouse.up();
  const dragged = (await place()).slice(0, 2).map((to, axis) => to - from[axis]);

  const later = await scene.evaluate(async (element) => {
    const { time } = element.simulation;
    element.play();
    while (element.simulation.time === time) await new Promise(requestAnimationFrame);
    return element.simulation.time;
  });
  if (screenshot) await page.screenshot({ path: screenshot });
  const heading = await page.frameLocator("iframe").locator("h1").textContent();
  const fetched = requests.filter((url) => !url.startsWith("data:")).slice(1);
  console.log(JSON.stringify({ ...opened, dragged, later, heading, fetched, errors }));
} finally {
  await browser.close();
}
