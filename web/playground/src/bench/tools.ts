// The tools, by the names that Rust gives them.
import {
  BrickWall,
  CirclePlus,
  Eraser,
  Grid3x3,
  type IconNode,
  MousePointer2,
  Orbit,
  Pin,
  Scissors,
  Sparkles,
  SprayCan,
} from "lucide";

const Coil: IconNode = [["path", { d: "M2 12h3l2-6 3.5 12L14 6l3 12 2-6h3" }]];

/** Each with its icon and a line on its use. */
export const TOOLS: Record<string, [icon: IconNode, hint: string]> = {
  move: [MousePointer2, ""],
  body: [CirclePlus, "Tap to add a body, or pull back to launch it"],
  orbit: [Orbit, "Tap to add a body on a circular orbit"],
  spring: [Coil, "Drag from one body to another, or from a hook in the air"],
  wall: [BrickWall, "Drag to draw a wall, or tap for a peg"],
  lattice: [Grid3x3, "Drag out a sheet of balls and springs"],
  cloud: [Sparkles, "Drag out a cloud. From a star, it makes a ring"],
  emitter: [SprayCan, "Drag the way that it should launch"],
  pin: [Pin, "Tap a particle to pin it, or to free it"],
  cut: [Scissors, "Drag across springs to cut them"],
  erase: [Eraser, "Tap or sweep over what should go"],
};
