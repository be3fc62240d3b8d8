// Files in and out.
import { app } from "../state/app.svelte.js";
import type { Session } from "../state/session.svelte.js";

/** Downloads under a name made from a scene's title and `ending`. */
export function download(title: string, ending: string, contents: Blob | string): void {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["scene"];
  const link = document.createElement("a");
  link.download = words.join("-").slice(0, 60) + ending;
  const blob = typeof contents === "string" ? new Blob([contents]) : contents;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function saveScene(session: Session): Promise<void> {
  download(session.outline.title, ".json", new Blob([(await session.call("keep")).text]));
}

export function chooseFile(): void {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = () => input.files?.[0] && app.openFile(input.files[0]);
  input.click();
}
