// Bundles the element into one script for notebooks, around the wasm module that opens checkpoints.
import { build } from "esbuild";
import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

const ours = {
  name: "notebook",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^#assets$/ }, () => ({ path: resolve("assets.js") }));
    onResolve({ filter: /\/corpuscle_wasm\.js$/ }, () => ({
      path: resolve("generated/corpuscle_wasm.js"),
    }));
    onLoad({ filter: /\.wasm$/ }, async ({ path }) => ({
      contents: gzipSync(await readFile(path), { level: 9 }),
      loader: "binary",
    }));
  },
};

await build({
  entryPoints: { notebook: "../../web/element/src/index.ts" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".css": "text" },
  plugins: [ours],
});
