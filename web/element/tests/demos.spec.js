// Each demo, used as a visitor would use it, must answer with the right physics.
import { distance, expect, frames, particle, playsOn, pull, test, time } from "./harness.js";

test.use({ viewport: { width: 800, height: 600 } });

const demo = (open, name, attributes = "") =>
  open(`<corpuscle-scene preset="${name}" controls ${attributes}></corpuscle-scene>`);
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const slider = (page, name) => page.getByRole("slider", { name });
const get = (page, path) => page.evaluate((path) => window.scene.simulation.get(path), path);
const step = (page, ticks) => page.evaluate((ticks) => window.scene.simulation.step(ticks), ticks);
const energy = (page) => page.evaluate(() => window.scene.simulation.energy.total);
const state = (page) =>
  page.evaluate(() => {
    const { positions, velocities, ids, masses, momentum } = window.scene.simulation;
    const rows = [...ids].map((id, i) => {
      const [[x, y], [vx, vy]] = [positions.subarray(2 * i), velocities.subarray(2 * i)];
      return { id, x, y, vx, vy, mass: masses[i] };
    });
    return { rows, momentum: [...momentum] };
  });

test("spheres: a held sphere stays under the pointer, and its wave spreads", async ({
  page,
  open,
}) => {
  await demo(open, "spheres");
  const [far, rim] = [await particle(page, "net[7,7]"), await particle(page, "net[0,4]")];
  const pointer = await pull(page, "net[4,4]", [60, 35]);
  await playsOn(page, 6);
  const held = await particle(page, "net[4,4]");
  expect(distance(held.pixel, pointer)).toBeLessThan(1);
  expect(held.velocity).toEqual([0, 0]);
  await page.mouse.up();
  await press(page, "Pause");
  expect(distance((await particle(page, "net[7,7]")).position, far.position)).toBeGreaterThan(0.01);
  expect((await particle(page, "net[0,4]")).position).toEqual(rim.position);

  await slider(page, "Friction").fill("0");
  const before = await energy(page);
  await step(page, 500);
  expect((await energy(page)) / before).toBeCloseTo(1, 3);
  await slider(page, "Friction").fill("0.5");
  await step(page, 1500);
  expect(distance((await particle(page, "net[7,7]")).position, far.position)).toBeLessThan(0.01);
});

test("spheres: its sliders and pins set the law and the lattice", async ({ page, open }) => {
  await demo(open, "spheres", "paused");
  await slider(page, "Columns").fill("0");
  await slider(page, "Rows").fill("0");
  await slider(page, "Friction").fill("0");
  await slider(page, "Spring k").fill("1");
  await slider(page, "Time step").fill("0.01");
  expect((await state(page)).rows).toHaveLength(9);
  // One free sphere on four springs has ω = √(4k/m) = 2.
  await pull(page, "net[1,1]", [50, 0]);
  await page.mouse.up();
  const amplitude = (await particle(page, "net[1,1]")).position[0] - 250;
  await step(page, 100);
  const [x] = (await particle(page, "net[1,1]")).position;
  expect((x - 250) / amplitude).toBeCloseTo(Math.cos(2), 3);

  await page.getByRole("combobox", { name: "Pinned" }).selectOption("Corners");
  await press(page, "Restart");
  expect((await particle(page, "net[1,1]")).position).toEqual([250, 250]);
  await step(page, 100);
  expect((await particle(page, "net[0,0]")).position).toEqual([50, 50]);
  expect((await particle(page, "net[1,0]")).position[1]).toBeGreaterThan(100);
  await slider(page, "Columns").press("End");
  expect(await get(page, "lattices.net.size")).toEqual([500, 3]);
});

test("constellation: gravity acts within its reach alone, and the count stays", async ({
  page,
  open,
}) => {
  await demo(open, "constellation", "paused");
  const first = (await state(page)).rows;
  const middle = first.reduce((a, b) =>
    Math.hypot(a.x - 450, a.y - 340) < Math.hypot(b.x - 450, b.y - 340) ? a : b,
  );
  const pointer = await pull(page, first.indexOf(middle), [40, -30]);
  await page.mouse.up();
  expect(distance((await particle(page, first.indexOf(middle))).pixel, pointer)).toBeLessThan(1);

  await slider(page, "Gravity").fill("1000");
  await slider(page, "Reach").fill("120");
  await page.evaluate(() => window.scene.set("time.step", 1e-4));
  const { rows } = await state(page);
  const one = rows.find(({ id }) => id === middle.id);
  const cap = await get(page, "gravity.min_distance");
  let expected = 0;
  for (const other of rows) {
    const r = Math.hypot(other.x - one.x, other.y - one.y);
    if (other !== one && r < 120)
      expected += (1000 * other.mass * (other.x - one.x)) / r / Math.max(r, cap) ** 2;
  }
  await step(page, 1);
  const after = (await state(page)).rows.find(({ id }) => id === one.id);
  expect((after.vx - one.vx) / 1e-4 / expected).toBeCloseTo(1, 2);

  await page.evaluate(() => window.scene.set("time.step", 0.05));
  await step(page, 2000);
  const last = (await state(page)).rows;
  expect(last).toHaveLength(first.length);
  expect(last.at(-1).id).toBeGreaterThan(first.at(-1).id + 10);
});

test("fountain: drops follow parabolas at the rate asked for, and it starts again when empty", async ({
  page,
  open,
}) => {
  await demo(open, "fountain", "paused");
  await step(page, 15);
  const drops = (await state(page)).rows;
  const top = drops.reduce((a, b) => (a.y > b.y ? a : b));
  await pull(page, drops.indexOf(top), [30, -20]);
  await page.mouse.up();
  const from = (await state(page)).rows.find(({ id }) => id === top.id);
  expect(from.x).toBeGreaterThan(top.x + 1);
  await step(page, 5);
  const to = (await state(page)).rows.find(({ id }) => id === top.id);
  expect(to.x).toBeCloseTo(from.x + 0.4 * from.vx, 10);
  expect(to.y).toBeCloseTo(from.y + 0.4 * from.vy - (9.82 * 0.4 ** 2) / 2, 10);

  await press(page, "Stop");
  await step(page, 150);
  expect((await state(page)).rows).toEqual([]);
  await slider(page, "Launches").press("End");
  await press(page, "Start");
  await step(page, 5);
  const { rows } = await state(page);
  expect(Math.abs(rows.length - 8000)).toBeLessThanOrEqual(1);
  const speeds = rows.map(({ y, vx, vy }) => Math.sqrt(vx ** 2 + vy ** 2 + 2 * 9.82 * y));
  expect(Math.min(...speeds)).toBeCloseTo(5, 1);
  expect(Math.max(...speeds)).toBeCloseTo(20, 1);
});

test("fireworks: a rocket bursts where it is held, into sparks that the air slows", async ({
  page,
  open,
}) => {
  await demo(open, "fireworks", "paused");
  await step(page, 20);
  await press(page, "Stop");
  await slider(page, "Air").fill("2");
  await slider(page, "Gravity").fill("-10");
  await pull(page, 0, [120, -150]);
  const held = (await particle(page, 0)).position;
  await page.evaluate(() => {
    const { simulation } = window.scene;
    while (simulation.count < 100 && simulation.time < 5) simulation.step();
  });
  await page.mouse.up();
  const { rows } = await state(page);
  expect(rows.length).toBeGreaterThan(1000);
  expect(Math.max(...rows.map(({ x, y }) => distance([x, y], held)))).toBeLessThan(1);

  await step(page, 50);
  const [from, to] = [rows.at(-1), (await state(page)).rows.at(-1)];
  expect(to.vx).toBeCloseTo(from.vx * Math.exp(-2), 2);
  expect(to.vy).toBeCloseTo(-5 + (from.vy + 5) * Math.exp(-2), 2);
  await step(page, 150);
  expect((await state(page)).rows).toEqual([]);
});

test("harmonic-square: flowers keep the square's symmetry, and Square makes energy", async ({
  page,
  open,
}) => {
  await demo(open, "harmonic-square");
  await frames(page, 5);
  expect(await time(page)).toBe(0);
  await press(page, "Flower");
  for (let more = 0; more < 14; more++) await page.keyboard.press("Enter");
  expect(distance((await particle(page, "net[12,12]")).position, [12.6, 12.6])).toBeLessThan(1e-9);
  const start = await energy(page);
  await press(page, "Star");
  await playsOn(page, 2);
  await press(page, "Pause");
  await step(page, 200);
  const [x, y] = (await particle(page, "net[15,13]")).position;
  expect(distance([x, y], [15, 13])).toBeGreaterThan(1e-4);
  expect(distance((await particle(page, "net[8,13]")).position, [23 - x, y])).toBeLessThan(1e-9);
  expect(distance((await particle(page, "net[13,15]")).position, [y, x])).toBeLessThan(1e-9);
  expect(Math.abs((await energy(page)) / start - 1)).toBeLessThan(0.08);

  await press(page, "Bomb");
  expect([await time(page), await page.evaluate(() => window.scene.paused)]).toEqual([0, true]);
  await press(page, "Square");
  await press(page, "Flower");
  const small = await energy(page);
  await step(page, 1000);
  expect(await energy(page)).toBeGreaterThan(1000 * small);
  const shown = Number(await page.locator(".readout .value").textContent());
  expect(shown / (await energy(page))).toBeCloseTo(1, 2);
});

test("harmonic-square: chosen balls move by button, key and drag, and the rim comes free", async ({
  page,
  open,
}) => {
  await demo(open, "harmonic-square");
  await press(page, "A");
  await press(page, "E");
  await press(page, "Move right");
  await page.keyboard.press("ArrowUp");
  expect(distance((await particle(page, "A")).position, [5.1, 18.1])).toBeLessThan(1e-9);
  expect(distance((await particle(page, "E")).position, [18.1, 5.1])).toBeLessThan(1e-9);
  expect((await particle(page, "B")).position).toEqual([18, 18]);
  await pull(page, "net[1,10]", [8, 0]);
  await page.mouse.up();
  await step(page, 20);
  expect((await particle(page, "net[0,10]")).position).toEqual([0, 10]);
  await press(page, "Free rim");
  await step(page, 20);
  expect(distance((await particle(page, "net[0,10]")).position, [0, 10])).toBeGreaterThan(1e-3);
});

test("celestial: bodies are placed, added, removed and dealt anew, and keep the laws", async ({
  page,
  open,
}) => {
  await demo(open, "celestial");
  await playsOn(page, 0.2);
  await press(page, "Set-up");
  await pull(page, "Jade", [-30, 20]);
  await page.mouse.up();
  const placed = await particle(page, "Jade");
  const before = await state(page);
  await step(page, 500);
  expect(distance((await state(page)).momentum, before.momentum)).toBeLessThan(1e-9);
  await press(page, "Set-up");
  expect(await particle(page, "Jade")).toEqual(placed);

  await frames(page);
  await page.mouse.click(...placed.pixel);
  await press(page, "Remove");
  await press(page, "Add");
  await press(page, "Add");
  await press(page, "Randomize");
  const dealt = (await state(page)).rows;
  expect(dealt).toHaveLength(before.rows.length + 1);
  expect(dealt.every(({ mass }) => mass >= 5 && mass <= 40)).toBe(true);
  await press(page, "Original");

  await press(page, "Walls");
  await press(page, "Collisions");
  await page.evaluate(() => window.scene.set("bodies.Comet.velocity", [-30, 25]));
  const total = await energy(page);
  await step(page, 1000);
  expect((await energy(page)) / total).toBeCloseTo(1, 3);
  for (const { x, y } of (await state(page)).rows) {
    expect(Math.max(Math.abs(x) / 16, Math.abs(y) / 11)).toBeLessThanOrEqual(1);
  }
});
