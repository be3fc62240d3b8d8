import type { Outline } from "../engine/protocol.js";
import { words } from "../ui/text.js";

/** An item's name, or else its kind and its number, from a path such as `springs.2`. */
export function itemName({ lists, controls }: Outline, path: string): string {
  const [list, index] = path.split(".");
  const name = lists.find(([name]) => name === list)?.[2][+index];
  const label = list === "controls" ? controls[+index]?.label : undefined;
  return name ?? label ?? `${words(list.replace(/ies$/, "y").replace(/s$/, ""))} ${index}`;
}
