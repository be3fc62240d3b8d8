// By keyboard alone, and to a screen reader.
import AxeBuilder from "@axe-core/playwright";
import { expect, PAIR, PHONE, test } from "./harness.js";

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

async function tabTo(target, key = "Tab") {
  await target.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await keys(target.page(), key);
  }
  throw new Error(`Tab never reaches ${target}`);
}

test("a ball is chosen and moved, and every control pressed, with each change announced", async ({
  user,
  page,
}) => {
  await user.open("?scene=harmonic-square");
  await keys(page, "n");
  await expect(user.heard).toHaveText(/ at /);
  const chosen = await user.heard.textContent();
  await keys(page, "ArrowRight");
  await expect(user.heard).not.toHaveText(chosen);
  await expect(user.heard).toHaveText(new RegExp(`^${chosen.split(" at ")[0]} at `));

  const controls = page.getByRole("region", { name: "Controls" }).locator(".declared");
  const buttons = await controls.getByRole("button").all();
  expect(buttons.length).toBeGreaterThan(10);
  for (const button of buttons) {
    await tabTo(button);
    const before = await user.heard.textContent();
    await keys(page, "Enter");
    await expect.poll(() => user.heard.textContent()).not.toBe(before);
  }
  const slider = controls.getByRole("slider");
  await tabTo(slider, "Shift+Tab");
  const before = await slider.getAttribute("aria-valuetext");
  await keys(page, "PageUp");
  await expect(slider).not.toHaveAttribute("aria-valuetext", before);
});

test("an orbit is built, played, stepped and undone without a pointer", async ({ user, page }) => {
  await user.open();
  await tabTo(page.getByRole("link", { name: "Build in space" }));
  await keys(page, "Enter");
  await user.settled();
  await keys(page, "Enter", "Enter");
  await expect(user.heard).toHaveText(/Added Star 1/);
  await tabTo(user.button("Orbit"), "Shift+Tab");
  await keys(page, "Enter", "Shift+ArrowRight", "Shift+ArrowRight");
  await expect(user.heard).toHaveText(/Cursor at 3\.\d+, 0/);
  await keys(page, "Enter");
  await expect(user.heard).toHaveText(/Added Planet 1/);
  await keys(page, ".", ".", ".", ",");
  await expect(user.timeline).toHaveValue("2");
  await keys(page, " ");
  await user.playsOn(5);
  await keys(page, " ", "Control+z");
  await expect(user.heard).toHaveText(/Undone/);
  await tabTo(user.button("Inspect"));
  await keys(page, "Enter");
  await tabTo(user.field("Star 1 mass"));
  await expect(page.getByRole("row")).toHaveCount(2);
});

for (const [name, options] of Object.entries({
  "a light desktop": { colorScheme: "light" },
  "a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test.describe(`on ${name}`, () => {
    test.use({ ...options, contextOptions: { reducedMotion: "reduce" } });

    test("axe finds no violation", async ({ user, page }) => {
      const check = async (ready) => {
        await ready.waitFor();
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
      };
      const controls = [
        { path: "drag.rate" },
        { type: "readout" },
        { type: "button", label: "Go" },
      ];
      await user.load({ ...PAIR, controls });
      await user.press("Body");
      const clock = page.getByRole("button", { name: /^t =/ });
      await clock.click();
      await check(user.field("Go to tick"));
      await clock.click();
      await user.press("Inspect", "red");
      await user.type("Mass", 2);
      await check(user.field("Radius"));
      for (const [panel, ready] of Object.entries({
        Plots: user.button("Start ghost"),
        View: user.toggle("Trails"),
        Source: user.field("Scene text"),
        Share: user.button("Copy link"),
      })) {
        await user.press(panel);
        await check(ready);
      }
      await user.drop("bare.txt", "1 2 3");
      await check(page.getByRole("dialog"));
      await user.press("Cancel");
      await page.goto(`${user.site}?scene=none`);
      await check(page.getByRole("region", { name: "Your work" }));
    });
  });
}
