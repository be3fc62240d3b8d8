// The one wasm instance of a page or process, loaded when first needed.
import { wasm } from "#assets";
import init from "../generated/corpuscle_wasm.js";

let loading: Promise<WebAssembly.Memory> | undefined;

/** Resolves once `Core` can be used. After a failure, the next call tries again. */
export function loadRuntime(): Promise<WebAssembly.Memory> {
  return (loading ??= wasm()
    .then((source) => init({ module_or_path: source }))
    .then(
      (exports) => exports.memory,
      (cause: Error) => {
        loading = undefined;
        throw new Error(`This scene needs WebAssembly, which did not start: ${cause.message}`);
      },
    ));
}
