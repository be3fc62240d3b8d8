// Turns a value of the scene into one of its controls.
import { notices } from "../state/notices.svelte.js";
import type { Session } from "../state/session.svelte.js";
import { words } from "../ui/text.js";

/** A round span about a value, for a slider. */
export function spanAbout(value: number, signed: boolean): [min: number, max: number] {
  const reach = Number((3 * Math.abs(value) || (signed ? 5 : 1)).toPrecision(1));
  return [signed || value < 0 ? -reach : 0, reach];
}

/** `bodies.0.position.x` as `Sun position x`. */
function labelOf(session: Session, path: string): string {
  const keys = path.split(".");
  const name = session.outline.lists.find(([list]) => list === keys[0])?.[2][Number(keys[1])];
  return words((name ? [name, ...keys.slice(2)] : keys).join(" "));
}

export async function addControl(session: Session, path: string, control: object): Promise<void> {
  const label = labelOf(session, path);
  if (await session.act("add", "controls", JSON.stringify({ label, path, ...control }))) {
    notices.tell(`${label} is now under Controls.`);
  }
}
