// The gallery's scenes: their order, and how each is first shown.
import room from "../starters/room.json?raw";
import space from "../starters/space.json?raw";

export interface Entry {
  name: string;
  text: string;
  title: string;
  description: string;
  /** The seconds of play behind its thumbnail. */
  seconds: number;
  /** The seconds that are played at once on opening, for a scene that starts with nothing to see. */
  leadIn: number;
  /** What is done to it for its thumbnail: the numbers of controls to press. */
  presses: number[];
}

type Extras = Partial<Pick<Entry, "seconds" | "leadIn" | "presses">>;

const SHELVES: Record<string, Record<string, Extras>> = {
  "Orbits and stars": {
    celestial: { seconds: 9 },
    "solar-system": { seconds: 12 },
    galaxies: { seconds: 12.5 },
    "figure-eight": { seconds: 7 },
    burrau: { seconds: 11 },
    trojans: { seconds: 8 },
  },
  "Springs and waves": {
    cloth: { seconds: 1.5 },
    spheres: { seconds: 0 },
    "harmonic-square": { seconds: 3, presses: Array(10).fill(0) },
    fput: { seconds: 10 },
  },
  "Matter and motion": {
    cradle: { seconds: 0.2 },
    gas: { seconds: 2 },
    crystal: { seconds: 3 },
    fireworks: { seconds: 5, leadIn: 2.5 },
    fountain: { seconds: 4, leadIn: 2 },
    constellation: { seconds: 1 },
  },
};

const files = import.meta.glob<string>("../../../../scenes/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** Scenes may hold comments, so they are not JSON to the browser. */
function words(text: string, key: string): string {
  return JSON.parse(text.match(`"${key}": (".*")`)?.[1] ?? '""');
}

function entry(name: string, text: string): Entry {
  const extras = Object.values(SHELVES).find((shelf) => name in shelf)?.[name];
  const [title, description] = [words(text, "title"), words(text, "description")];
  return { name, text, title, description, seconds: 2, leadIn: 0, presses: [], ...extras };
}

const scenes = Object.entries(files).map(([path, text]) =>
  entry(path.replace(/.*\/|\.json$/g, ""), text),
);
const starters = [entry("space", space), entry("room", room)];
const listed = Object.values(SHELVES).flatMap(Object.keys);

/** A scene that is on no shelf stands at the end. */
export const shelves: [heading: string, entries: Entry[]][] = [
  ...Object.entries(SHELVES).map(([heading, shelf]) => [
    heading,
    Object.keys(shelf).map(findScene),
  ]),
  ["More", scenes.filter(({ name }) => !listed.includes(name))],
] as [string, Entry[]][];

export function findScene(name: string): Entry {
  const found = [...scenes, ...starters].find((scene) => scene.name === name);
  if (!found) throw new Error(`The gallery has no scene called "${name}".`);
  return found;
}
