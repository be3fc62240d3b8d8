// Files and links from anywhere: each opens or gets a message, and its text stays text.
import { expect, linkTo, PAIR, test } from "./harness.js";

const MARKUP = `<img src=x onerror="throw 1"></script><b>`;

test("a broken or oversized link gets a message, over the gallery", async ({
  user,
  page,
  site,
}) => {
  const good = linkTo(JSON.stringify({ scene: PAIR }));
  await user.open(good);
  await expect(user.title).toHaveText("Pair");
  for (const [address, message] of [
    [good.slice(0, 60) + (good[60] === "A" ? "B" : "A") + good.slice(61), /altered or damaged/],
    [good.replace("=1.", "=7."), /later version/],
    [linkTo(" ".repeat(50e6)), /more than a link may hold/],
    [linkTo("[".repeat(1e5)), /limit of 32/],
    [linkTo(`{ "scene": { "clouds": [{ "count": 9000000 }] } }`), /1,000,000 particles/],
    [linkTo(JSON.stringify({ scene: { [MARKUP]: 1 } })), /<img src=x .*unknown key/],
    [`?scene=${encodeURIComponent(MARKUP)}`, /no scene called "<img/],
    ["?work=lost", /kept in another browser/],
  ]) {
    await page.goto(site + address);
    await expect(user.alert).toHaveText(message);
    await expect(user.title).toHaveText("Corpuscle");
  }
});

test("markup in a scene stays text in every panel and in the gallery", async ({ user, page }) => {
  const path = "bodies.0.mass";
  await user.load({
    ...PAIR,
    title: MARKUP,
    description: MARKUP,
    bodies: [{ name: MARKUP, style: { label: true } }],
    controls: [{ type: "choice", label: MARKUP, path, options: [{ label: MARKUP, value: 1 }] }],
  });
  const made = page.locator('img[src="x"]');
  await expect(page.getByRole("combobox", { name: MARKUP })).toHaveText(MARKUP);
  await user.press("Inspect", MARKUP);
  await expect(user.field("Name")).toHaveValue(MARKUP);
  await expect(made).toHaveCount(0);
  await user.type("Mass", 2);
  await user.press("Source");
  await expect(user.field("Scene text")).toContainText("<img src=x");
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(page.getByRole("link", { name: MARKUP })).toBeVisible();
  await expect(made).toHaveCount(0);
});

test("a bad file is refused with its cause, and what was open stays", async ({ user, page }) => {
  await user.load(PAIR);
  for (const [name, text, message] of [
    ["a.json", '{\n "bodies": [{ "mas": 1 }] }', /a.json: line 2, column 15: .*"mass"/],
    ["a.json", "", /the text is empty/],
    [`${MARKUP}.csv`, "mass,x,y\n1,2,three", /<img src=x .*line 2.*three/],
    ["photo.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", /photo.png: /],
  ]) {
    await user.drop(name, text);
    await expect(user.alert).toHaveText(message);
  }
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(70 << 20)], "huge.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expect(user.alert).toHaveText(/larger than the limit of 64 MB/);
  await expect(user.title).toHaveText("Pair");
});

test("a spreadsheet's export opens as it is, and a bare table once it is explained", async ({
  user,
  page,
}) => {
  await user.open("?scene=space");
  const header = "\ufeffMy planets;;;;;;\r\n\r\nName;Mass (kg);X [m];Y [m];VX;VY;Moons\r\n";
  await user.drop(
    "planets.csv",
    `${header}Sol;2,0E+30;0;0;0;0;0\r\nTérra;6,0E+24;1,5E+11;0;0;29830;1`,
  );
  await expect(page.getByText(/planets.csv: .*Moons/)).toBeVisible();
  await user.press("Inspect", "Térra");
  await expect(page.getByText("Orbits Sol: a = 1.5e11, e = 0.000")).toBeVisible();

  await user.drop("cluster.txt", "-1 0.5 0.5 0 0 0.5\n-1 0.5 -0.5 0 0 -0.5\n");
  await page.getByRole("dialog").getByRole("textbox").fill("_ mass x y vx vy");
  await user.press("Read the table", "Units in which G = 1");
  await expect(user.title).toHaveText("cluster");
  await user.press("Inspect", "Body 0");
  await expect(page.getByText("a = 1, e = 0.000, period 6.28")).toBeVisible();
});
