// Work is never lost, and what an earlier version stored still opens.
import { readFileSync } from "node:fs";
import { expect, PAIR, test, Visitor } from "./harness.js";

const stored = (name) => readFileSync(new URL(`stored/${name}`, import.meta.url), "utf8");
const works = (page) => page.getByRole("region", { name: "Your work" }).getByRole("link");
const gallery = (page) => page.getByRole("link", { name: "Gallery" }).click();

test("a reload goes on from the last change, with its past", async ({ user, page }) => {
  await user.load(PAIR);
  const early = await user.vitals(20);
  await user.vitals(50);
  await user.press("Inspect");
  await user.type("blue mass", 7);
  await user.type("Title", "Mine");
  await expect(user.title).toHaveText("Mine");
  await user.saved();
  const last = await user.vitals();
  await page.reload();
  await expect(user.title).toHaveText("Mine");
  expect([await user.vitals(), await user.vitals(20)]).toEqual([last, early]);
});

test("a large table survives a reload", async ({ user, page }) => {
  await user.open("?scene=space");
  const rows = Array.from({ length: 20_000 }, (_, row) => `0,${Math.sqrt(row)},${1 / (row + 1)}`);
  await user.drop("dust.csv", `mass (kg),x (m),y (m)\n${rows.join("\n")}`);
  await expect(user.title).toHaveText("dust");
  await user.saved();
  await page.reload();
  expect((await user.vitals()).particles).toBe(20_000);
});

test("two tabs that change the same work each keep their own", async ({
  user,
  page,
  context,
  site,
}) => {
  await user.load(PAIR);
  await user.type("Title", "Ours");
  await user.saved();
  const other = new Visitor(await context.newPage(), site);
  await other.open(page.url());
  for (const [tab, title] of [
    [other, "Theirs"],
    [user, "Mine"],
  ]) {
    await tab.type("Title", title);
    await expect(tab.title).toHaveText(title);
    await tab.saved();
  }
  await expect(page.getByText(/Another tab has changed this work/)).toBeVisible();
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(user.title).toHaveText("Mine");
  await expect(other.title).toHaveText("Theirs");
});

test("a change made in the instant of leaving is kept, and a deletion can be undone", async ({
  user,
  page,
}) => {
  await user.open("?scene=cradle");
  await user.field("Title").evaluate((field) => {
    field.value = "Hasty";
    field.dispatchEvent(new Event("change", { bubbles: true }));
    document.querySelector('[aria-label="Gallery"]').click();
  });
  await expect(works(page)).toHaveText(["Hasty"]);
  await user.press("Delete Hasty");
  await expect(works(page)).toHaveCount(0);
  await user.press("Undo");
  await works(page).click();
  await expect(user.title).toHaveText("Hasty");
  await user.drop("pair.json", JSON.stringify(PAIR));
  await expect(user.title).toHaveText("Pair");
  await gallery(page);
  await expect(works(page)).toHaveText(["Pair", "Hasty"]);
});

test("work that the browser will not store is offered as a file", async ({ user, page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await user.open("?scene=space");
  await user.tap([400, 300]);
  await expect(user.alert).toHaveText(/could not keep your work.*disk is full/);
  await gallery(page);
  await page.getByRole("link", { name: "Build in a room" }).click();
  const { bytes } = await user.download("Save as a file");
  expect(JSON.parse(bytes).bodies).toMatchObject([{ name: "Star 1" }]);
});

/** What `stored/` was made from: `PAIR`, retitled, with a spring, a drag, and a mass changed on the way. */
async function expectStoredWork(user) {
  await expect(user.title).toHaveText("Stored é");
  await user.press("Inspect");
  await expect(user.field("red mass")).toHaveValue("3");
  expect(await user.vitals()).toMatchObject({ particles: 2, springs: 1 });
  await expect(user.alert).toBeHidden();
}

test("a stored link opens, and replays to its end", async ({ user }) => {
  await user.open(`#link=${stored("link-1.txt").trim()}`);
  await expect(user.heard).toHaveText(/recording has ended/);
  await expect(user.timeline).toHaveValue("60");
  await expectStoredWork(user);
  await expect(user.field("blue position x")).toHaveValue(/^[23]/);
});

test("a stored autosave opens", async ({ user, page }) => {
  await user.open("?scene=space");
  await page.evaluate(async (json) => {
    const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    const entries = JSON.parse(json, (_, value) => (value?.base64 ? bytes(value.base64) : value));
    const opening = indexedDB.open("corpuscle");
    opening.onupgradeneeded = () => opening.result.createObjectStore("works");
    await new Promise((done) => (opening.onsuccess = done));
    const store = opening.result.transaction("works", "readwrite").objectStore("works");
    for (const [key, value] of Object.entries(entries)) store.put(value, key);
    await new Promise((done) => (store.transaction.oncomplete = done));
    opening.result.close();
  }, stored("autosave-1.json"));
  await gallery(page);
  await works(page).click();
  await expectStoredWork(user);
});
