// Makes the gallery's pictures in one worker. Scenes take turns, so that a heavy one holds up no other.
import { createContext } from "svelte";
import { type Call, Engine } from "../engine/engine.js";
import type { Opening } from "../engine/protocol.js";

/** The milliseconds of one turn, and the most turns that a picture gets. */
const TURN = 60;
const MOST_TURNS = 40;

export interface Subject {
  opening(): Promise<Opening> | Opening;
  /** The seconds of play before the picture. */
  seconds: number;
  /** The numbers of the controls to press first. */
  presses: number[];
}

export class Darkroom {
  #engine: Engine | undefined;

  /** Paints the scene's start at once, and then plays it to its picture. A scene that fails has none. */
  async expose(
    subject: Subject,
    frameUp: (call: Call) => void,
    paint: (call: Call) => Promise<void>,
  ): Promise<Call | undefined> {
    try {
      const call = await (this.#engine ??= new Engine()).open(...(await subject.opening()));
      frameUp(call);
      for (const control of subject.presses) void call("operate", control, 0);
      await paint(call);
      let left = subject.seconds;
      for (let turn = 0; left > 1e-3 && turn < MOST_TURNS; turn++)
        left = await call("skip", left, TURN);
      return call;
    } catch {
      // Opening the scene itself tells what is wrong.
    }
  }

  dispose(): void {
    this.#engine?.dispose();
  }
}

export const [getDarkroom, setDarkroom] = createContext<Darkroom>();
