// The panels, and which one is open. Those with a large library load when first shown.
import { ChartLine, Code, Eye, type IconNode, ListTree, Share2, SlidersHorizontal } from "lucide";
import type { Component } from "svelte";
import Controls from "../panels/Controls.svelte";
import Share from "../panels/Share.svelte";
import View from "../panels/View.svelte";

type Loader = () => Promise<{ default: Component }> | { default: Component };

/** Running a module and building its panel are two tasks, so that neither holds up the page. */
const later = <T>(module: T): Promise<T> => new Promise((done) => setTimeout(done, 0, module));

export const PANELS: Record<string, [icon: IconNode, load: Loader]> = {
  Controls: [SlidersHorizontal, () => ({ default: Controls })],
  Inspect: [ListTree, () => import("../inspector/Inspector.svelte").then(later)],
  Plots: [ChartLine, () => import("../plots/Plots.svelte").then(later)],
  View: [Eye, () => ({ default: View })],
  Source: [Code, () => import("../source/Source.svelte").then(later)],
  Share: [Share2, () => ({ default: Share })],
};

/** The name is empty when none is open. */
export const panel = $state({ name: "Controls", width: 0 });

/** The pixels that the panel covers at the right of a wide screen. */
export const covered = (): number => (panel.name ? panel.width : 0) + 16;
