// Bundles the package into dist/, from src/ and the wasm module in generated/.
import { build } from "esbuild";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

// One import for each scene of the gallery, which makes each a file that loads on demand.
const imports = (await readdir("../../scenes"))
  .filter((file) => file.endsWith(".json"))
  .map((file) => `"${basename(file, ".json")}": () => import("../../../scenes/${file}")`);
await writeFile("generated/presets.js", `export default { ${imports.join(",\n")} };`);

const wasm = await readFile("generated/corpuscle_wasm_bg.wasm");
await writeFile("generated/corpuscle.wasm.gz", gzipSync(wasm, { level: 9 }));

const common = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: "dist",
  alias: { "#presets": "./generated/presets.js" },
  loader: { ".json": "text", ".css": "text", ".gz": "binary" },
};

await rm("dist", { recursive: true, force: true });
await build({
  ...common,
  entryPoints: { corpuscle: "src/index.ts" },
  splitting: true,
  chunkNames: "presets/[name]",
});
await build({ ...common, entryPoints: { standalone: "src/index.ts" }, conditions: ["standalone"] });
await writeFile("dist/corpuscle.wasm", wasm);
