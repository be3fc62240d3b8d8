// A video that is being recorded. It outlives the panel that started it.
import { notices } from "../state/notices.svelte.js";
import type { Session } from "../state/session.svelte.js";
import { download } from "./files.js";
import { film } from "./picture.js";

class Recorder {
  #taking = $state.raw<{ session: Session; stop: () => Promise<Blob> }>();

  get recording(): boolean {
    return !!this.#taking;
  }

  start(session: Session): void {
    this.#taking = { session, stop: film(session) };
    void session.act("set_playing", true);
  }

  async stop(): Promise<void> {
    const taking = this.#taking;
    if (!taking) return;
    this.#taking = undefined;
    const video = await taking.stop();
    const ending = video.type.includes("mp4") ? ".mp4" : ".webm";
    if (video.size) download(taking.session.outline.title, ending, video);
    else notices.fail("The video was too short to hold a frame.");
  }
}

export const recorder = new Recorder();
