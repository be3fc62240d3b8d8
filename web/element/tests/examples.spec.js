// The pages in examples/ work as they stand.
import { expect, test } from "./harness.js";

for (const name of ["header", "orbits"]) {
  test(`every figure of ${name}.html plays`, async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 700 });
    await page.goto(`/examples/${name}.html`);
    const figures = await page.locator("corpuscle-scene").all();
    expect(figures.length).toBeGreaterThan(0);
    for (const figure of figures) {
      await figure.evaluate((scene) => (scene.scrollIntoView(), scene.ready));
      await expect.poll(() => figure.evaluate((scene) => scene.simulation.tick)).toBeGreaterThan(0);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
}

test("in orbits.html the cannonball circles the planet at the speed that the text gives", async ({
  page,
}) => {
  await page.goto("/examples/orbits.html");
  const cannon = page.locator("#cannon");
  await cannon.evaluate((scene) => scene.ready);
  await page.getByRole("slider", { name: "Launch speed" }).fill("1");
  const heights = await cannon.evaluate(({ simulation }) =>
    Array.from(
      { length: 8 },
      () => (simulation.step(100), Math.hypot(...simulation.positions.slice(2, 4))),
    ),
  );
  for (const height of heights) expect(height).toBeCloseTo(1, 4);
});
