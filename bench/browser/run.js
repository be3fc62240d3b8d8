// Reads a job as JSON from standard input, times it in Chromium, and prints what it took as JSON.
// `frames` plays in a page, and is in frames.js; any other job is a function of steps.js.
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { json } from "node:stream/consumers";
import { launchOptions } from "../../web/testing/chromium.js";
import { serve } from "../../web/testing/site.js";
import { secondsAFrame } from "./frames.js";

const site = await serve();
const browser = await chromium.launch(launchOptions);

async function open({ width = 1280, height = 720 }, prepare) {
  const page = await browser.newPage({ viewport: { width, height } });
  if (prepare) await page.addInitScript(prepare);
  const body = '<!doctype html><body style="margin: 0"><div id="box" style="height: 100vh"></div>';
  // Isolation lets Box2D use its SIMD build.
  const headers = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  };
  await page.route(`${site.url}/`, (to) => to.fulfill({ body, headers, contentType: "text/html" }));
  await page.goto(site.url);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.exposeFunction("cpuTime", async (kind = "ThreadTime") => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === kind).value;
  });
  return page;
}

async function steps(job) {
  const page = await open({});
  const { outputFiles } = await build({
    entryPoints: [new URL("steps.js", import.meta.url).pathname],
    bundle: true,
    write: false,
    format: "iife",
    globalName: "jobs",
    external: ["/web/*", "/bench/*"],
  });
  await page.addScriptTag({ content: outputFiles[0].text });
  return page.evaluate(
    (text) => window.jobs[JSON.parse(text).name](JSON.parse(text)),
    JSON.stringify(job),
  );
}

const job = await json(process.stdin);
console.log(JSON.stringify(await (job.frames ? secondsAFrame(open, job) : steps(job))));
await browser.close();
site.close();
