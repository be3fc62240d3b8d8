// What is open, in step with the address.
import { getScreen } from "../bench/screen.js";
import type { Opening } from "../engine/protocol.js";
import { findScene } from "../gallery/catalog.js";
import { Autosave } from "../keep/autosave.svelte.js";
import { loadWork, type Work } from "../keep/works.js";
import { notices } from "./notices.svelte.js";
import { Session } from "./session.svelte.js";
import { calm } from "./theme.svelte.js";

export const LINK_PREFIX = "#link=";
/** One more byte than the engine takes, so that a larger file is refused without being read whole. */
const MOST_BYTES_READ = (64 << 20) + 1;

/** A table that can be read once the user has said more about it. */
export interface Question {
  file: File;
  message: string;
  needs: "columns" | "decimal_comma" | "units";
  answers: object;
}

/** Work that was left while the browser refused to keep it. */
export interface Stray {
  title: string;
  text: BlobPart;
}

class App {
  open = $state.raw<{ session: Session; autosave: Autosave }>();
  loading = $state(true);
  question = $state.raw<Question>();
  strays = $state.raw<Stray[]>([]);
  /** Counts changes to the list of saved work. */
  saves = $state(0);
  #opening = new AbortController();
  #live: EventSource | undefined;

  /** Goes to an address inside the playground. */
  go(address: string): Promise<void> {
    history.pushState(null, "", address);
    return this.follow();
  }

  /** Opens what the address names. If that fails, the gallery shows, with the reason. */
  readonly follow = async (): Promise<void> => {
    const query = new URLSearchParams(location.search);
    const [scene, work] = [query.get("scene"), query.get("work")];
    notices.clearErrors();
    this.#live?.close();
    try {
      if (location.hash.startsWith(LINK_PREFIX)) {
        await this.#start(["from_link", location.hash.slice(LINK_PREFIX.length)]);
      } else if (work) {
        await this.#resume(work);
      } else if (scene) {
        const { text, leadIn } = findScene(scene);
        await this.#start(["from_text", text]);
        for (let quarter = 0; quarter < 4 * leadIn; quarter++)
          void this.open!.session.act("advance", 0.25);
      } else if (query.has("live")) {
        this.#watchFile();
      } else {
        this.#show(undefined);
      }
    } catch (error) {
      this.#show(undefined);
      notices.fail(error);
    }
  };

  /** Gives up on what is being opened. */
  readonly cancel = (): void => {
    this.#opening.abort();
    this.loading = false;
    if (!this.open) history.replaceState(null, "", location.pathname);
  };

  /** What was open stays if the file is refused. */
  async openFile(file: File, answers: object = {}): Promise<void> {
    notices.clearErrors();
    this.question = undefined;
    try {
      const bytes = file.slice(0, MOST_BYTES_READ);
      await this.#start(["from_file", file.name, bytes, JSON.stringify(answers)]);
      this.#live?.close();
      history.pushState(null, "", location.pathname);
      this.open!.autosave.begin();
      const notes = await this.open!.session.call("notes");
      if (notes.length) notices.tell(`${file.name}: ${notes.join("; ")}`);
    } catch (error) {
      const text = (error as Error).message;
      const { message, needs } = text.startsWith("{")
        ? JSON.parse(text)
        : { message: text, needs: null };
      if (needs) this.question = { file, message, needs, answers };
      else notices.fail(`${file.name}: ${message}`);
    }
  }

  async #resume(id: string): Promise<void> {
    await this.open?.autosave.flush();
    const { work, kept, draft } = await loadWork(id);
    await this.#start(["from_autosave", kept.text, kept.checkpoint], work, draft);
  }

  /** Follows the file that `corpuscle play` was given. A mistake in it leaves the last good scene running. */
  #watchFile(): void {
    this.#live = new EventSource("live");
    this.#live.onmessage = ({ data }) => {
      const { name, text } = JSON.parse(data);
      notices.clearErrors();
      this.#start(["from_text", text]).catch((error) => notices.fail(`${name}: ${error.message}`));
    };
    this.#live.onerror = () => {
      this.loading = false;
      notices.fail("The file is no longer being watched: `corpuscle play` has stopped.");
    };
  }

  async #start(opening: Opening, work?: Work, draft?: string): Promise<void> {
    this.#opening.abort();
    this.#opening = new AbortController();
    this.loading = true;
    try {
      // The page sets up its screen while the worker starts.
      const [session] = await Promise.all([
        Session.open(opening, this.#opening.signal),
        new Promise((done) => setTimeout(done)).then(getScreen),
      ]);
      session.draft = draft;
      const { status, outline } = session;
      const empty = !status.replaying && outline.lists.every(([, length]) => !length);
      if (empty) session.choose("body");
      if (calm.current || empty) void session.act("set_playing", false);
      const autosave = new Autosave(session, work, (id) => {
        this.saves++;
        const named = this.open?.session === session && location.search !== "?live";
        if (named) history.replaceState(null, "", `?work=${id}`);
      });
      this.#show({ session, autosave });
    } finally {
      this.loading = false;
    }
  }

  /** Whatever was open is saved before it ends. */
  #show(next: App["open"]): void {
    this.#opening.abort();
    if (this.open) void this.#leave(this.open);
    [this.open, this.loading] = [next, false];
  }

  async #leave({ session, autosave }: NonNullable<App["open"]>): Promise<void> {
    const text = await autosave.finish();
    session.dispose();
    if (text) this.strays = [...this.strays, { title: session.outline.title, text }];
  }
}

export const app = new App();
