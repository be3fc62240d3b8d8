// The packed package in the places where people install it.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build, createServer } from "vite";
import { BOUNCING, expect, inline, playsOn, root, serve, test } from "./harness.js";

const node = (site, ...args) => String(execFileSync(process.execPath, args, { cwd: site.folder }));

async function expectPlaying(page, url) {
  await page.goto(url);
  await page.waitForFunction(
    () => (window.scene = document.querySelector("corpuscle-scene"))?.simulation,
  );
  await playsOn(page);
}

/** The bytes of script and wasm, gzipped. */
function download(site) {
  const [script, wasm] = ["js", "wasm"].map((kind) =>
    readFileSync(join(site.installed, `dist/corpuscle.${kind}`)),
  );
  const names = WebAssembly.Module.customSections(new WebAssembly.Module(wasm), "name");
  test.skip(names.length > 0, "this is a --dev build");
  return gzipSync(script, { level: 9 }).length + gzipSync(wasm, { level: 9 }).length;
}

// The target is missed; docs/performance.md says where the bytes go.
test.fail("script and wasm are within the target of 130 kB gzipped", ({ site }) => {
  expect(download(site)).toBeLessThanOrEqual(130_000);
});

test("script and wasm are no larger than the manual says, and need nothing else", ({ site }) => {
  const { dependencies } = JSON.parse(readFileSync(join(site.installed, "package.json")));
  expect(dependencies).toBeUndefined();
  const manual = readFileSync(join(root, "docs/performance.md"), "utf8");
  expect(download(site)).toBeLessThanOrEqual(1000 * manual.match(/under (\d+) kB gzipped/)[1]);
});

test("it runs headless in plain Node, and carries the schema", ({ site }) => {
  site.write(
    "fall.mjs",
    `import { createRequire } from "node:module";
    import { Simulation } from "corpuscle";
    const sim = await Simulation.load({ time: { step: 0.01 }, field: {}, bodies: [{ velocity: [3, 0] }] });
    sim.step(200);
    const { properties } = createRequire(import.meta.url)("corpuscle/schema.json");
    const refused = await Simulation.load("{ nope }").catch((error) => error.message);
    console.log(JSON.stringify([sim.time, ...sim.positions, "bodies" in properties, refused]));`,
  );
  const fallen = [2, 6, -19.64].map((value) => expect.closeTo(value, 9));
  expect(JSON.parse(node(site, "fall.mjs"))).toEqual([
    ...fallen,
    true,
    expect.stringContaining("line 1"),
  ]);
});

test("its types take a right scene and refuse a wrong one", ({ site }) => {
  site.write(
    "typed.mts",
    `import { type Scene, Simulation } from "corpuscle";
    const scene: Scene = { gravity: { G: 1 }, bodies: [{ position: [1, 2], color: "gold" }] };
    export const positions: Float64Array = (await Simulation.load(scene)).positions;
    document.querySelector("corpuscle-scene")?.addEventListener("merge", (event) => event.detail.a + 1);
    // @ts-expect-error
    export const wrong: Scene = { bodies: [{ mas: 1 }] };`,
  );
  const options = [
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "--skipDefaultLibCheck",
  ];
  expect(node(site, join(root, "node_modules/typescript/bin/tsc"), ...options, "typed.mts")).toBe(
    "",
  );
});

test("the standalone script plays from a file, with no request", async ({ page, site }) => {
  const script = readFileSync(join(site.installed, "dist/standalone.js"), "utf8");
  site.write(
    "alone.html",
    `<!doctype html><script type="module">${script}</script>${inline(BOUNCING)}`,
  );
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const url = pathToFileURL(join(site.folder, "alone.html")).href;
  await expectPlaying(page, url);
  expect(requests).toEqual([url]);
});

test("a React app renders it on the server, and hydrates through Vite", async ({ page, site }) => {
  for (const name of ["react", "react-dom"]) {
    symlinkSync(
      join(root, "node_modules", name),
      join(site.folder, "node_modules", name),
      "junction",
    );
  }
  site.write(
    "app.mjs",
    `import "corpuscle";
    import { createElement, StrictMode } from "react";
    const props = { preset: "spheres", controls: true, alt: "Spheres" };
    export const app = createElement(StrictMode, null, createElement("corpuscle-scene", props));`,
  );
  site.write(
    "server.mjs",
    `import { renderToString } from "react-dom/server";
    import { app } from "./app.mjs";
    console.log(renderToString(app));`,
  );
  site.write(
    "client.mjs",
    `import { hydrateRoot } from "react-dom/client";
    import { app } from "./app.mjs";
    hydrateRoot(document.querySelector("main"), app);`,
  );
  const html = node(site, "server.mjs").trim();
  site.write(
    "index.html",
    `<!doctype html><link rel="icon" href="data:,"><main>${html}</main><script type="module" src="./client.mjs"></script>`,
  );
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

  const config = {
    root: site.folder,
    configFile: false,
    logLevel: "error",
    optimizeDeps: { entries: "index.html" },
  };
  const development = await (
    await createServer({ ...config, server: { host: "127.0.0.1", port: 0 } })
  ).listen();
  await expectPlaying(page, development.resolvedUrls.local[0]).finally(async () => {
    await page.goto("about:blank");
    await development.close();
  });
  await build(config);
  const production = await serve(join(site.folder, "dist"));
  await expectPlaying(page, `${production.url}/index.html`).finally(production.close);
  expect(errors).toEqual([]);
});
