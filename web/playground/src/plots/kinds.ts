// The plots, by the names that Rust gives them.

export const KINDS: Record<string, Record<string, string>> = {
  "Over time": {
    energy: "Energy",
    ledger: "Energy ledger",
    error: "Energy error",
    momentum: "Momentum",
    "angular-momentum": "Angular momentum",
    count: "Number of particles",
    modes: "Energy in a chain's modes",
    separation: "Distance from the ghost",
  },
  "The selected particle": {
    position: "Position",
    velocity: "Velocity",
    speed: "Speed",
    "kinetic-energy": "Kinetic energy",
  },
  Histograms: {
    speeds: "Speeds",
    energies: "Kinetic energies",
    masses: "Masses",
    heights: "Heights",
  },
};

export const titleOf = (plot: string): string =>
  Object.values(KINDS).find((kind) => plot in kind)![plot];
export const isHistogram = (plot: string): boolean => plot in KINDS.Histograms;

/** What a plot needs before it has anything to show. */
export function lackOf(plot: string): string {
  if (plot in KINDS["The selected particle"]) return "Select a particle, and play.";
  if (plot === "separation") return "Start a ghost, and play.";
  return plot === "modes" ? "This needs a lattice of one row." : "Play, and it appears here.";
}
