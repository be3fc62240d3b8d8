// Messages for people to read, and words for a screen reader.

export interface Notice {
  id: number;
  text: string;
  error: boolean;
  action?: [label: string, run: () => void];
}

const SECONDS_SHOWN = 7;
const MOST_SHOWN = 3;
const LONGEST = 600;

class Notices {
  shown = $state.raw<Notice[]>([]);
  announcement = $state("");
  #ids = 0;

  /** Goes away by itself. */
  tell(text: string, action?: Notice["action"]): void {
    const id = this.#add({ text, error: false, action });
    setTimeout(() => this.dismiss(id), 1000 * SECONDS_SHOWN);
  }

  /** Stays until it is dismissed, or the next thing is tried. */
  readonly fail = (error: unknown): void => {
    this.#add({ text: error instanceof Error ? error.message : String(error), error: true });
  };

  announce(text: string): void {
    // A screen reader passes over text that has not changed.
    this.announcement = text === this.announcement ? `${text}\u00a0` : text;
  }

  dismiss(id: number): void {
    this.shown = this.shown.filter((notice) => notice.id !== id);
  }

  clearErrors(): void {
    if (this.shown.some(({ error }) => error))
      this.shown = this.shown.filter(({ error }) => !error);
  }

  #add(notice: Omit<Notice, "id">): number {
    const text = notice.text.length > LONGEST ? `${notice.text.slice(0, LONGEST)}…` : notice.text;
    const others = this.shown.filter((other) => other.text !== text);
    this.shown = [...others, { ...notice, text, id: ++this.#ids }].slice(-MOST_SHOWN);
    return this.#ids;
  }
}

export const notices = new Notices();
