// What the command hands to a browser: exported pages, the live file, and pictures that match.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { test as base, expect, root } from "../../testing/site.js";

const COMMAND = join(root, "target/debug/corpuscle");

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  desk: async ({}, use, { outputDir: cwd }) => {
    mkdirSync(cwd, { recursive: true });
    const servers = [];
    await use({
      path: (name) => join(cwd, name),
      write: (name, text) => writeFileSync(join(cwd, name), text),
      run: (line) => execFileSync(COMMAND, line.split(" "), { cwd }),
      async play(scene) {
        servers.push(spawn(COMMAND, ["play", scene, "--port", "0", "--no-open"], { cwd }));
        const [line] = await once(servers.at(-1).stderr, "data");
        return String(line).match(/http\S+/)[0];
      },
    });
    for (const server of servers) server.kill();
  },
});

const time = (page) => page.locator("corpuscle-scene").evaluate((scene) => scene.simulation?.time);

test("an exported page plays from disk, asks for nothing, and keeps text as text", async ({
  page,
  desk,
}) => {
  const title = `</title></script><!--<script><img src=x> "&"`;
  const scene = { title, description: title, bodies: [{ name: title, velocity: [1, 0] }] };
  desk.write("odd.json", JSON.stringify(scene));
  desk.run("export odd.json --set time.speed=3 -o odd.html");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  const url = pathToFileURL(desk.path("odd.html")).href;
  await page.goto(url);
  await expect.poll(async () => (await time(page)) ?? 0).toBeGreaterThan(0.2);
  await expect(page).toHaveTitle(title);
  await expect(page.getByRole("heading")).toHaveText(title);
  expect(await page.locator("corpuscle-scene").evaluate(({ scene }) => scene.time.speed)).toBe(3);
  expect(requests).toEqual([url]);
});

test("play follows the file, and a mistake leaves the last good scene running", async ({
  page,
  desk,
}) => {
  const save = (title, body) => desk.write("mine.json", JSON.stringify({ title, bodies: [body] }));
  const title = page.getByRole("heading", { level: 1 });
  const tick = async () =>
    Number(await page.getByRole("slider", { name: "Timeline" }).inputValue());
  save("First", { velocity: [1, 0] });
  await page.goto(await desk.play("mine.json"));
  await expect(title).toHaveText("First");

  save("Wrong", { mas: 2 });
  await expect(page.getByRole("alert")).toContainText(/line 1.*did you mean "mass"/);
  await expect.poll(tick).toBeGreaterThan(await tick());
  await expect(title).toHaveText("First");

  save("Second", { mass: 2 });
  await expect(title).toHaveText("Second");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

for (const name of ["spheres", "harmonic-square"]) {
  test(`render paints ${name} as the browser does`, async ({ page, desk }) => {
    desk.run(`render ${name} --size 640x360 -o still.png`);
    desk.write(
      "page.html",
      `<body style="margin: 0"><script type="module" src="${new URL("/corpuscle.js", await desk.play(name))}"></script>
      <style>corpuscle-scene { width: 640px } ::part(start) { display: none }</style>
      <corpuscle-scene preset="${name}" paused></corpuscle-scene>`,
    );
    await page.goto(pathToFileURL(desk.path("page.html")).href);
    const ours = PNG.sync.read(readFileSync(desk.path("still.png"))).data;
    const shareThatDiffers = async () => {
      const theirs = PNG.sync.read(await page.locator("corpuscle-scene").screenshot()).data;
      return ours.filter((value, at) => Math.abs(value - theirs[at]) > 8).length / ours.length;
    };
    await expect.poll(shareThatDiffers).toBeLessThan(0.001);
  });
}
