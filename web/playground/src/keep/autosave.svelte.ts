// Saves a session soon after each change, from the first that is worth keeping.
import type { Status } from "../engine/protocol.js";
import { notices } from "../state/notices.svelte.js";
import type { Session } from "../state/session.svelte.js";
import { saveWork, type Work } from "./works.js";

const DELAY = 300;

export class Autosave {
  /** Nothing to keep, changes on their way, all kept, or the browser's refusal. */
  state = $state<"none" | "saving" | "saved" | "failed">("none");
  readonly #session: Session;
  readonly #saved: (id: string) => void;
  #work: Work | undefined;
  #seen: [edits: number, draft: string | undefined];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #dirty = false;
  #saving = Promise.resolve();
  /** The scene's text, if the browser refused it. */
  #refused: BlobPart | undefined;

  constructor(session: Session, work: Work | undefined, saved: (id: string) => void) {
    this.#session = session;
    this.#saved = saved;
    this.#work = work;
    this.#seen = [session.status.edits, session.draft];
    if (work) this.state = "saved";
  }

  /** Call this whenever the session may have changed. */
  notice({ edits, altered }: Status): void {
    const { draft } = this.#session;
    if (edits === this.#seen[0] && draft === this.#seen[1]) return;
    this.#seen = [edits, draft];
    if (altered || draft !== undefined || this.state !== "none") this.begin();
  }

  /** Saves soon, changed or not. */
  begin(): void {
    [this.#dirty, this.state] = [true, "saving"];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), DELAY);
  }

  /** Resolves once every change so far has been saved, or has failed to be. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    if (this.#dirty || this.state === "failed")
      this.#saving = this.#saving.then(() => this.#save());
    this.#dirty = false;
    return this.#saving;
  }

  /** Saves for the last time, with the changes that no frame has shown yet. Returns what could not be kept. */
  async finish(): Promise<BlobPart | undefined> {
    const status = await this.#session.lastStatus();
    if (status) this.notice(status);
    await this.flush();
    return this.#refused;
  }

  async #save(): Promise<void> {
    const session = this.#session;
    let text;
    try {
      const { title, ...kept } = await session.call("keep");
      text = kept.text;
      const last = this.#work;
      this.#work = await saveWork(last, title, { kept, draft: session.draft });
      if (last && last.id !== this.#work.id) {
        notices.tell("Another tab has changed this work, so this one goes on as a copy.");
      }
      this.#refused = undefined;
      this.#saved(this.#work.id);
      if (!this.#dirty) this.state = "saved";
    } catch (error) {
      this.state = "failed";
      if (!this.#refused) {
        notices.fail(
          `This browser could not keep your work (${error}). Save it as a file, under Share.`,
        );
      }
      this.#refused = session.draft ?? text ?? this.#refused;
    }
  }
}
