// Every cell's output holds the wasm module, so it is packed.
import packed from "./generated/corpuscle_wasm_bg.wasm";

export function wasm() {
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer();
}

export async function preset(name) {
  throw new Error(`A notebook has no preset "${name}".`);
}
