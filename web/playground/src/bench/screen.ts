// The one surface on which every scene is shown, since making a WebGL2 context holds up the page.
import { Surface } from "../../../element/src/surface.js";

interface Screen {
  element: HTMLElement;
  surface: Surface;
}

let screen: Screen | undefined;

/** Throws where there is no WebGL2. The element gets a `lost` event when it must be painted again. */
export function getScreen(): Screen {
  if (screen) return screen;
  const element = document.createElement("div");
  const surface = new Surface(element, () => element.dispatchEvent(new Event("lost")));
  return (screen = { element, surface });
}
