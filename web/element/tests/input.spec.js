// Sizes, pixel ratios, and who gets the pointer: the scene or the page.
import {
  BALL,
  distance,
  expect,
  frames,
  inline,
  particle,
  picture,
  playsOn,
  pull,
  red,
  test,
} from "./harness.js";

test.use({ viewport: { width: 400, height: 400 } });

const TALL = '<div style="height: 3000px"></div>';

/** The ball must be round, of its true size, with an edge no more than two device pixels wide. */
async function expectSharpBall(scene, diameter) {
  const shot = await picture(scene);
  const { width, height } = shot.where(red);
  expect(Math.abs(width - diameter)).toBeLessThanOrEqual(1);
  expect(Math.abs(height - diameter)).toBeLessThanOrEqual(1);
  const edge = shot.where((r, g) => r > 8 && r < 247 && g < 8).count;
  expect(edge / (Math.PI * diameter)).toBeGreaterThan(0.5);
  expect(edge / (Math.PI * diameter)).toBeLessThan(1.2);
}

test("it is redrawn when resized while paused, and when shown after mounting hidden", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 1200, height: 400 });
  const scene = await open(inline(BALL, 'paused hidden style="width: 100%; height: 400px"'));
  await page.evaluate(() => (window.scene.hidden = false));
  for (const [width, diameter] of [
    [1200, 100],
    [300, 75],
    [1200, 100],
  ]) {
    await page.setViewportSize({ width, height: 400 });
    await frames(page);
    await expectSharpBall(scene, diameter);
  }
});

for (const [ratio, scale] of [
  [1, 1],
  [1.5, 1],
  [2, 1],
  [3, 1],
  [2, 0.5],
]) {
  test.describe(`at pixel ratio ${ratio} and CSS scale ${scale}`, () => {
    test.use({ deviceScaleFactor: ratio });
    test("a ball is sharp, and follows a press within a pixel", async ({ page, open }) => {
      const scene = await open(
        inline(BALL, `style="width: 320px; height: 320px; margin: 20px; scale: ${scale}"`),
      );
      if (scale === 1) await expectSharpBall(scene, 80 * ratio);
      await page.mouse.move(180, 180);
      await page.mouse.down();
      await page.mouse.move(215, 160, { steps: 2 });
      await frames(page);
      const { center } = (await picture(page)).where(red);
      expect(
        distance(
          center.map((pixels) => pixels / ratio),
          [215, 160],
        ),
      ).toBeLessThanOrEqual(1);
    });
  });
}

test("the wheel scrolls the page, and zooms only with Ctrl", async ({ page, open }) => {
  const view = { ...BALL.view, navigate: true };
  await open(inline({ ...BALL, view }, 'style="height: 400px"') + TALL);
  const edge = () =>
    page.evaluate(() => window.scene.toScreen([1, 0])[0] - window.scene.toScreen([0, 0])[0]);
  const before = await edge();
  await page.mouse.move(50, 300);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(edge).toBeGreaterThan(before);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBe(100);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true });
  test("a finger drags a ball, and scrolls the page anywhere else", async ({ page, open }) => {
    const view = { ...BALL.view, navigate: true, fling: false };
    await open(inline({ ...BALL, view }, 'style="height: 400px"') + TALL);
    const session = await page.context().newCDPSession(page);
    const swipe = async (x, y) => {
      const touch = (type, ...touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", { x, y });
      for (let up = 20; up <= 100; up += 20) await touch("touchMove", { x, y: y - up });
      await frames(page);
      await touch("touchEnd");
    };
    await swipe(200, 200);
    expect(distance((await particle(page, "ball")).position, [0, 2])).toBeLessThan(0.02);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await swipe(50, 350);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
  });
});

test("a pen drags", async ({ page, open }) => {
  await open(inline(BALL, 'paused style="height: 400px"'));
  const session = await page.context().newCDPSession(page);
  for (const [type, x] of [
    ["mousePressed", 200],
    ["mouseMoved", 300],
    ["mouseReleased", 300],
  ]) {
    await session.send("Input.dispatchMouseEvent", {
      type,
      x,
      y: 200,
      button: "left",
      pointerType: "pen",
    });
  }
  expect(distance((await particle(page, "ball")).position, [2, 0])).toBeLessThan(0.02);
});

test("in three dimensions a drag orbits, and a ball still follows the pointer", async ({
  page,
  open,
}) => {
  const bodies = [{ ...BALL.bodies[0], position: [2, 0, 1] }];
  await open(inline({ ...BALL, bodies }, 'paused style="height: 400px"'));
  const before = await particle(page, "ball");
  await page.mouse.move(20, 380);
  await page.mouse.down();
  await page.mouse.move(220, 360, { steps: 2 });
  await page.mouse.up();
  const after = await particle(page, "ball");
  expect(after.position).toEqual(before.position);
  expect(distance(after.pixel, before.pixel)).toBeGreaterThan(30);
  const pointer = await pull(page, "ball", [-60, 40]);
  expect(distance((await particle(page, "ball")).pixel, pointer)).toBeLessThan(1);
});

test("behind a page it lets clicks through, and particles feel the pointer", async ({
  page,
  open,
}) => {
  const link = '<a href="#hit" style="display: block; height: 400px">Link</a>';
  await open(`<div style="position: relative">${link}${inline(BALL, "background")}</div>`);
  await playsOn(page);
  await page.mouse.click(180, 200);
  await expect(page).toHaveURL(/#hit/);
  await expect.poll(async () => (await particle(page, "ball")).position[0]).toBeGreaterThan(0.3);
  await expect(page.getByRole("application")).toHaveCount(0);
});

test("the keyboard alone chooses a ball and moves it, and each change is announced", async ({
  page,
  open,
}) => {
  await open(inline({ ...BALL, view: { ...BALL.view, nudge: 0.5 } }, 'alt="A ball"'));
  await page.keyboard.press("Tab");
  await expect(page.getByRole("application", { name: "A ball" })).toBeFocused();
  for (const [key, said] of [
    [" ", "Paused"],
    ["n", "ball at 0, 0"],
    ["ArrowUp", "ball at 0, 0.5"],
    ["Escape", "Nothing selected"],
  ]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("status")).toHaveText(said);
  }
});
