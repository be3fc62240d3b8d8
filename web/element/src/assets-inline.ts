// The standalone script carries the wasm module inside it, and asks for no other file.
import packed from "../generated/corpuscle.wasm.gz";

export async function wasm(): Promise<Response | BufferSource> {
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes).arrayBuffer();
}

export async function preset(name: string): Promise<string> {
  throw new Error(`The standalone script has no presets. Put the scene "${name}" inside the tag.`);
}
