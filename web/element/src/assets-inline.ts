// The standalone script carries the wasm module inside it, and asks for no other file.
import bytes from "../generated/corpuscle_wasm_bg.wasm" with { type: "bytes" };

export async function wasm(): Promise<Response | BufferSource> {
  // TypeScript takes the import for the module that these bytes hold.
  return bytes as unknown as BufferSource;
}

export async function preset(name: string): Promise<string> {
  throw new Error(`The standalone script has no presets. Put the scene "${name}" inside the tag.`);
}
