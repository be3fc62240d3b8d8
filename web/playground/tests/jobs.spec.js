// Whole jobs, from an empty scene to a result, by the mouse and again by touch on a phone.
import { expect, PAIR, PHONE, test } from "./harness.js";

for (const [device, options] of Object.entries({ mouse: {}, touch: PHONE })) {
  test.describe(`by ${device}`, () => {
    test.use(options);
    /** A point of the picture, in pixels from one near its middle. */
    const [x, y] = device === "touch" ? [195, 330] : [410, 330];
    const at = (right, down) => [x + right, y + down];

    test("a binary star with a planet is built, and its energy downloaded", async ({ user }) => {
      await user.open();
      await user.page.getByRole("link", { name: "Build in space" }).click();
      await expect(user.button("Body")).toHaveAttribute("aria-pressed", "true");
      await user.settled();
      await user.tap(at(-22, 0));
      await user.press("Orbit", "Star");
      await user.tap(at(22, 0));
      await user.press("Planet");
      await user.tap(at(0, -170));
      await user.press("Inspect");
      await expect(user.page.getByText("Orbits Star 1 and Star 2:")).toContainText("e = 0.00");
      const read = async (name) => Number(await user.field(name).inputValue());
      const mass = await read("Star 1 mass");
      const apart = (await read("Star 2 position x")) - (await read("Star 1 position x"));

      await user.press("Plots", "Play");
      await user.playsOn(100);
      await user.pause();
      const { time, kinetic, potential, total } = await user.csv("Energy");
      expect(time.at(-1)).toBeGreaterThan(0.95);
      // A circular binary has −G·m² / 2a, to which the planet adds a thousandth.
      expect(total[0] / (-(mass * mass) / (2 * apart))).toBeCloseTo(1, 1);
      for (const row of time.keys()) {
        expect(total[row] / total[0]).toBeCloseTo(1, 9);
        expect(kinetic[row] / potential[row]).toBeCloseTo(-0.5, 2);
      }
    });

    test("a cloth is hung by two corners, torn, and rewound to before the tear", async ({
      user,
    }) => {
      await user.open("?scene=room");
      await user.press("Lattice");
      await user.drag([at(-60, -60), at(0, -20), at(60, 0)]);
      await user.press("Pin");
      for (const corner of [at(-60, -60), at(60, -60)]) await user.tap(corner);
      await expect(user.heard).toHaveText(/Pinned/);
      await user.press("Move");
      // It hangs whole.
      expect(await user.vitals(150)).toMatchObject({ particles: 7 * 4, springs: 6 * 4 + 7 * 3 });
      const whole = await user.vitals(2);

      // So early, its particles are still where they were drawn.
      await user.vitals(3);
      await user.drag([at(0, 0), at(30, 60), at(150, 150)], async () => {
        await user.button("Play").press("Enter");
        await user.playsOn(20);
      });
      await user.pause();
      const torn = await user.vitals();
      expect(torn.springs).toBeLessThan(whole.springs);

      await user.timeline.fill("2");
      expect(await user.vitals()).toEqual(whole);
      await user.timeline.press("End");
      expect(await user.vitals()).toEqual(torn);
    });

    test("an edit and a drag are shared, and replay in a clean profile", async ({
      user,
      stranger,
    }) => {
      await user.load({ ...PAIR, collisions: {}, drag: { rate: 0.1 } });
      const blue = (await user.find("blue")).at;
      await user.press("Play");
      await user.drag([blue, at(-30, 20), at(20, 30)], () => user.playsOn(10));
      await user.press("Inspect");
      await user.type("red mass", 3);
      await user.playsOn(10);
      await user.pause();
      const shared = await user.vitals();
      const link = await user.link({ recorded: true });

      await stranger.open(link);
      await expect(stranger.heard).toHaveText(/recording has ended/);
      expect(await stranger.vitals()).toEqual(shared);
      await stranger.press("Inspect");
      await expect(stranger.field("red mass")).toHaveValue("3");
      await expect(stranger.field("blue position x")).not.toHaveValue("-3");

      await stranger.open();
      await stranger.page.goto(link.slice(0, -20));
      await expect(stranger.alert).toHaveText(/link is cut off/);
    });
  });
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("two fingers zoom, and no panel is wider than the screen", async ({ user, page }) => {
    await user.load(PAIR);
    const {
      at: [x, y],
      radius,
    } = await user.find("red");
    await user.touch([-1, 1].map((side) => [50, 70, 100].map((reach) => [x + side * reach, y])));
    await expect.poll(async () => (await user.find("red")).radius / radius).toBeCloseTo(2, 0);
    for (const name of ["Inspect", "Plots", "View", "Source", "Share"]) {
      await user.press(name);
      const contents = page.getByRole("region", { name }).locator("> div");
      await expect(contents.locator("> *").first()).toBeVisible();
      expect(await contents.evaluate((box) => box.scrollWidth)).toBeLessThanOrEqual(390);
    }
  });
});
