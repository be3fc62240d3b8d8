// Where the package's own files come from. Bundlers can follow both kinds of reference.

import presets from "#presets";

export async function wasm(): Promise<Response | BufferSource> {
  const url = new URL("./corpuscle.wasm", import.meta.url);
  const files = url.protocol === "file:" && globalThis.process?.getBuiltinModule("fs/promises");
  return files ? files.readFile(url) : fetch(url);
}

export async function preset(name: string): Promise<string> {
  if (!Object.hasOwn(presets, name)) {
    throw new Error(
      `There is no preset "${name}". The presets are ${Object.keys(presets).join(", ")}.`,
    );
  }
  return (await presets[name]()).default;
}
