// npm's `prepare` step: builds the element when another project installs it from git.
import { execSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { sep } from "node:path";

const isInOwnCheckout = (realpathSync(process.env.INIT_CWD) + sep).startsWith(process.cwd() + sep);
if (!isInOwnCheckout) {
  execSync("cargo xtask web element && npm run prepack --workspace web/element", {
    stdio: "inherit",
  });
}
