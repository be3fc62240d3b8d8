// The same bits natively and in the browser.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, root, SCRIPT, test } from "./harness.js";

for (const file of readdirSync(join(root, "scenes")).filter((file) => file.endsWith(".json"))) {
  test(`${file} has the command's hash after 1,000 ticks`, async ({ page, open }) => {
    const path = join(root, "scenes", file);
    const run = ["run", path, "--steps", "1000", "--json"];
    const native = JSON.parse(
      execFileSync(join(root, "target/debug/corpuscle"), run, { stdio: "pipe" }),
    );
    await open("", { wait: false });
    const hash = await page.evaluate(
      async ([script, text]) => {
        const simulation = await (await import(script)).Simulation.load(text);
        simulation.step(1000);
        return simulation.hash;
      },
      [SCRIPT, readFileSync(path, "utf8")],
    );
    expect(hash).toBe(native.hash);
  });
}
