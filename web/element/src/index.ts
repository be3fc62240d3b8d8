import { CorpuscleScene } from "./element.js";

export type * from "../generated/scene.js";
export type { Contact, CorpuscleSceneEventMap } from "./element.js";
export { type Energy, Simulation } from "./simulation.js";
export { CorpuscleScene };

declare global {
  interface HTMLElementTagNameMap {
    "corpuscle-scene": CorpuscleScene;
  }
}

if (globalThis.customElements && !customElements.get("corpuscle-scene")) {
  customElements.define("corpuscle-scene", CorpuscleScene);
}
