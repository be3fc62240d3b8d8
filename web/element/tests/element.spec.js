// The element's attributes, properties and events.
import {
  BALL,
  BOUNCING,
  expect,
  frames,
  inline,
  picture,
  playsOn,
  red,
  test,
  time,
} from "./harness.js";

test.use({ viewport: { width: 480, height: 360 } });

const title = (page) => page.evaluate(() => window.scene.scene.title);

test("a scene comes from a file or the property, and single values from an attribute", async ({
  page,
  open,
  site,
}) => {
  site.write("file.json", '// A comment\n{ "title": "File", "gravity": { "G": 1 }, }');
  await open(
    '<corpuscle-scene src="file.json" overrides="gravity.G = 2.5; view.background = ivory"></corpuscle-scene>',
  );
  const scene = await page.evaluate(() => window.scene.scene);
  expect(scene).toMatchObject({
    title: "File",
    gravity: { G: 2.5 },
    view: { background: "ivory" },
  });
  await page.evaluate(() => {
    window.scene.scene = { title: "Property", bodies: [{}] };
    window.scene.set("bodies.0.mass", 3);
    window.scene.pause();
    return window.scene.ready;
  });
  expect(
    await page.evaluate(() => [window.scene.paused, ...window.scene.simulation.masses]),
  ).toEqual([true, 3]);
  expect(await title(page)).toBe("Property");
});

test("when src changes while loading, the last one wins", async ({ page, open, site }) => {
  site.write("fast.json", '{ "title": "Fast" }');
  const held = new Promise((hold) => page.route("**/slow.json", hold));
  await open('<corpuscle-scene src="slow.json"></corpuscle-scene>', { wait: false });
  const route = await held;
  await page.evaluate(() => {
    const { ready } = window.scene;
    window.scene.src = "fast.json";
    return ready;
  });
  await route.fulfill({ body: '{ "title": "Slow" }' });
  await frames(page, 5);
  expect(await title(page)).toBe("Fast");
});

test("a mistake is shown as text with its place, and the running scene goes on", async ({
  page,
  open,
}) => {
  await open(inline(BOUNCING));
  const told = await page.evaluate(async () => {
    const event = new Promise((done) => window.scene.addEventListener("error", done));
    window.scene.scene = '{\n  "bodies": [{ "<b>mass": 1 }]\n}';
    return [(await event).message, await window.scene.ready.catch((error) => error.message)];
  });
  expect(told[0]).toMatch(/^line 2, column 16: bodies\.0\.<b>mass: unknown key/);
  expect(told[1]).toBe(told[0]);
  await expect(page.getByRole("alert")).toHaveText(told[0]);
  await playsOn(page);
  expect(await page.evaluate(() => window.scene.set("bodies.ball.mass", 2))).toBeUndefined();
  await expect(page.evaluate(() => window.scene.set("bodies.ball.mass", -1))).rejects.toThrow(
    "mass",
  );

  for (const [attribute, cause] of [
    ['preset="nope"', "spheres"],
    ['src="nope.json"', "status 404"],
    ['preset="spheres" overrides="lattices.net.size = [3000, 3000]"', "limit of 2000000"],
  ]) {
    await open(`<corpuscle-scene ${attribute}></corpuscle-scene>`, { wait: false });
    await expect(page.getByRole("alert")).toContainText(cause);
  }
});

test("it tells of load, frames, collisions, merges and selection", async ({ page, open }) => {
  await open(inline(BALL, "paused"));
  await page.evaluate((view) => {
    window.told = {};
    for (const type of ["load", "frame", "collision", "merge", "selection"]) {
      window.scene.addEventListener(type, (event) => (window.told[type] ??= event.detail ?? true));
    }
    const bodies = [
      { radius: 1, position: [-3, 0], velocity: [1, 0] },
      { radius: 1, mass: 2 },
    ];
    window.scene.scene = { bodies, collisions: {}, time: { step: 0.03 }, view };
    return window.scene.ready;
  }, BALL.view);
  await frames(page);
  await page.mouse.click(240, 135);
  await page.evaluate(() => {
    const { simulation } = window.scene;
    simulation.step(50);
    simulation.set("collisions.mode", "merge");
    simulation.reset();
    simulation.step(50);
  });
  await expect
    .poll(() => page.evaluate(() => window.told))
    .toEqual({
      load: true,
      frame: { time: 0 },
      selection: { ids: [1] },
      collision: { time: expect.closeTo(1, 9), a: 0, b: 1 },
      merge: { time: expect.closeTo(1, 1), a: 1, b: 0 },
    });
});

test("a page's own slider binds in one line, both ways", async ({ page, open }) => {
  await open(`${inline(BALL)}<input type="range" max="9" value="7">`);
  await page.evaluate(
    () => void window.scene.bind("bodies.ball.mass", document.querySelector("input")),
  );
  await expect(page.getByRole("slider")).toHaveValue("1");
  await page.getByRole("slider").fill("4");
  expect(await page.evaluate(() => window.scene.simulation.masses[0])).toBe(4);
  await page.evaluate(() => window.scene.set("bodies.ball.mass", 6));
  await expect(page.getByRole("slider")).toHaveValue("6");
});

test("a transparent scene shows the page, and draws in its text colour as that changes", async ({
  page,
  open,
}) => {
  const bodies = [{ ...BALL.bodies[0], color: "ink" }];
  const scene = await open(
    `<main style="background: #00f; color: red">${inline({ ...BALL, bodies }, "transparent paused")}</main>`,
  );
  const shot = await picture(scene);
  expect([shot.at(5, 5), shot.at(240, 135)]).toEqual([
    [0, 0, 255],
    [255, 0, 0],
  ]);
  await page.evaluate(() => (document.querySelector("main").style.color = "oklch(1 0 0)"));
  await expect.poll(async () => (await picture(scene)).at(240, 135)).toEqual([255, 255, 255]);
});

test("parts and CSS properties style the controls", async ({ page, open }) => {
  const head = `<style>corpuscle-scene { --corpuscle-controls-background: rgb(1, 2, 3) }
    corpuscle-scene::part(play) { color: rgb(4, 5, 6) }</style>`;
  await open(inline(BALL, "controls"), { head });
  await expect(page.getByRole("group", { name: "Controls" })).toHaveCSS(
    "background-color",
    "rgb(1, 2, 3)",
  );
  await expect(page.getByRole("button", { name: "Pause" })).toHaveCSS("color", "rgb(4, 5, 6)");
});

test("moved within the page it keeps its state; put back later it starts again", async ({
  page,
  open,
}) => {
  const scene = await open(inline(BOUNCING, "paused"));
  await page.evaluate(() => {
    window.scene.simulation.step(10);
    document.body.append(window.scene);
  });
  expect(await time(page)).toBeCloseTo(0.1);
  await page.evaluate(() => window.scene.remove());
  await page.evaluate(() => (document.body.append(window.scene), window.scene.ready));
  await frames(page);
  expect(await time(page)).toBe(0);
  expect((await picture(scene)).where(red).count).toBeGreaterThan(1000);
});
