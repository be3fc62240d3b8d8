// The gallery, the tools and each panel.
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { expect, PAIR, root, spot, test } from "./harness.js";

test("the gallery has a real picture and a line of advice for every scene", async ({
  user,
  page,
}) => {
  await user.open();
  const cards = page.getByRole("listitem");
  await expect(cards).toHaveCount(readdirSync(join(root, "scenes")).length);
  const colors = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer)).size;
  };
  for (const card of await cards.all()) {
    await card.evaluate((card) => card.scrollIntoView());
    await expect(card.getByRole("paragraph")).toHaveText(/.{40}/);
    await expect.poll(() => card.locator("canvas").evaluate(colors)).toBeGreaterThan(50);
  }
  await page.getByRole("link", { name: "Figure eight" }).click();
  await user.playsOn(5);
  await page.goBack();
  await expect(user.title).toHaveText("Corpuscle");
});

test("celestial's bodies are typed, placed, removed and taken into three dimensions", async ({
  user,
  page,
}) => {
  await user.open("?scene=celestial");
  await user.press("Set-up", "Inspect");
  await expect(user.timeline).toHaveValue("0");
  await user.type("Jade mass", "2,5");
  await expect(user.field("Jade mass")).toHaveValue("2.5");
  await user.type("Jade mass", -1);
  await expect(user.alert).toHaveText(/bodies.2.mass/);
  await expect(user.field("Jade mass")).toHaveValue("2.5");

  await user.press("Comet", "Place by a tap");
  await user.tap([650, 500]);
  await expect(user.field("Comet position x")).toHaveValue(/^\d/);
  await user.press("Remove Comet");
  await expect(user.field("Comet mass")).toBeHidden();
  await user.press("Undo");
  await expect(user.field("Comet position y")).toHaveValue(/^-\d/);

  await user.toggle("Three dimensions").check();
  await user.type("Jade velocity z", 2);
  await user.vitals(20);
  await expect(user.field("Jade position z")).toHaveValue(/^0\.3/);
  await expect(page.getByRole("row")).toHaveCount(7);
});

test("a value is slid, made a control, and followed by the source", async ({ user, page }) => {
  await user.load(PAIR);
  await user.press("Inspect", "red");
  await user.field("Radius").click();
  await page.getByRole("slider", { name: "Slide Radius" }).fill("1");
  await user.press("Make it a control", "Controls");
  const before = (await user.find("red")).radius;
  await page.getByRole("slider", { name: "Red radius" }).press("End");
  await expect.poll(async () => (await user.find("red")).radius / before).toBeCloseTo(2, 1);
  await user.press("Source");
  await expect(user.field("Scene text")).toContainText('"radius": 2,');
});

test("the source completes keys, and the last good scene goes on past a mistake", async ({
  user,
  page,
}) => {
  await user.load(PAIR);
  await user.press("Play", "Source");
  await expect(user.field("Scene text")).toContainText("Pair");
  await user.field("Scene text").press("Control+Home");
  await page.keyboard.press("End");
  await page.keyboard.type('"dra');
  await page.getByRole("option", { name: "drag" }).click();
  await page.keyboard.insertText('{ "rat": 2 },');
  await expect(user.alert).toHaveText(/line 1, column 12: drag.rat: .*did you mean "rate"/);
  await expect(page.locator(".cm-lintRange-error")).toHaveText('"rat"');
  await user.playsOn(5);

  await user.saved();
  await page.reload();
  await user.press("Source", "Go there");
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowRight");
  await page.keyboard.type("e");
  await expect(user.alert).toBeHidden();
  await user.press("Inspect", "Drag");
  await expect(user.field("Rate")).toHaveValue("2");
});

test("a ghost parts from the run, and a histogram counts every particle", async ({
  user,
  page,
}) => {
  await user.load(PAIR);
  await user.press("Plots");
  await page.getByRole("combobox", { name: "Differs in" }).selectOption("Drag");
  await user.field("Its value").fill("1");
  await user.press("Start ghost");
  await user.vitals(300);
  const { time, separation } = await user.csv("Distance from the ghost");
  // One of two balls has gone t, and its ghost 1 − exp(−t).
  expect(time.at(-1)).toBe(3);
  expect(separation.at(-1)).toBeCloseTo((2 + Math.exp(-3)) / Math.SQRT2, 4);
  await page.getByRole("combobox", { name: "Plot 1" }).selectOption("Speeds");
  expect((await user.csv("Speeds")).particles.filter(Boolean)).toEqual([1, 1]);
});

test("the camera pans, zooms, fits and follows, and a view switch keeps the timeline", async ({
  user,
  page,
}) => {
  await user.load(PAIR);
  const first = await user.find("red");
  const moved = async () => Math.round((await user.find("red")).at[0] - first.at[0]) + 0;
  await user.drag([
    [300, 550],
    [380, 550],
  ]);
  await expect.poll(moved).toBe(80);
  await page.mouse.wheel(0, -200);
  await expect
    .poll(async () => (await user.find("red")).radius)
    .toBeGreaterThan(1.3 * first.radius);
  await user.press("Fit");
  await expect.poll(moved).toBe(0);

  await user.tap(first.at);
  await user.vitals(300);
  await user.vitals(100);
  await user.press("View", "Selection");
  await user.toggle("Names").check();
  for (const [key, tick] of [
    ["End", "300"],
    ["Home", "0"],
  ]) {
    await user.timeline.press(key);
    await expect(user.timeline).toHaveValue(tick);
    await expect(user.toggle("Names")).toBeChecked();
    await expect.poll(moved).toBe(0);
  }
});

test("a picture, a video, a page and an embed each show the scene", async ({
  user,
  page,
  stranger,
}) => {
  await user.load(PAIR);
  await user.press("Share");
  const picture = await user.download(/^Save picture/);
  expect([picture.name, PNG.sync.read(picture.bytes).width]).toEqual(["pair.png", 2200]);
  expect(spot(picture.bytes, "red").radius / (await user.find("red")).radius).toBeCloseTo(2, 1);

  await page.getByRole("button", { name: /^Record video/ }).click();
  await user.playsOn(100);
  const video = await user.download("Stop and save");
  await user.pause();
  const decode = "-v error -i - -frames:v 1 -f image2pipe -c:v png -".split(" ");
  const frame = execFileSync("ffmpeg", decode, { input: video.bytes });
  expect(spot(frame, "red").radius).toBeGreaterThan(20);

  await page.getByRole("button", { name: /^Copy embed code/ }).click();
  const snippet = await user.field("Embed code").inputValue();
  for (const html of [snippet, (await user.download(/^Save web page/)).bytes]) {
    const path = test.info().outputPath("page.html");
    writeFileSync(path, html);
    await stranger.page.goto(pathToFileURL(path).href);
    await expect.poll(async () => (await stranger.find("blue")).radius).toBeGreaterThan(5);
  }
});
