// How uPlot draws a chart.
import uPlot from "uplot";
import { short } from "../ui/text.js";

const COLORS = {
  dark: [
    "#ffb454",
    "#5cc8ff",
    "#7be0a4",
    "#ff69c8",
    "#b794ff",
    "#ffe27a",
    "#ff7a66",
    "#9ba6bf",
    "#f4f6fb",
    "#2fb8a6",
    "#5f7dff",
  ],
  light: [
    "#d97706",
    "#1d78d6",
    "#0f9960",
    "#d6338f",
    "#7c4ddb",
    "#9c8400",
    "#d6402b",
    "#566078",
    "#1c2230",
    "#0aa5b8",
    "#8a5a2b",
  ],
};

export const HEIGHT = 170;

export function colorOf(index: number, dark: boolean): string {
  const colors = COLORS[dark ? "dark" : "light"];
  return colors[index % colors.length];
}

interface Setting {
  names: string[];
  bars: boolean;
  dark: boolean;
  /** The scene time to mark, if the run has been wound back. */
  now(): number | undefined;
  /** Told the index of the sample under the pointer. */
  pointed(index: number | undefined): void;
}

/** Enough digits to tell neighbouring ticks apart. */
function labels(_: uPlot, ticks: number[]): string[] {
  const ratio = Math.max(...ticks.map(Math.abs)) / Math.abs(ticks[1] - ticks[0]);
  return ticks.map((tick) => short(tick, Math.min(12, Math.ceil(Math.log10(ratio || 1)) + 2)));
}

/** What changes by rounding alone is drawn as level. */
function range(_: uPlot, low: number | null, high: number | null): uPlot.Range.MinMax {
  if (low === null || high === null) return [0, 1];
  const pad = Math.max(0.06 * (high - low), 1e-6 * Math.max(-low, high)) || 1;
  return [low === 0 && high > 0 ? 0 : low - pad, high + pad];
}

export function optionsOf({ names, bars, dark, now, pointed }: Setting): uPlot.Options {
  const [ink, line] = dark ? ["#9ba6bf", "#272f45"] : ["#566078", "#e6e9f1"];
  const axis = {
    stroke: ink,
    font: "11px Inter, system-ui, sans-serif",
    grid: { stroke: line, width: 1 },
    ticks: { show: false },
    values: labels,
  };
  const series = names.slice(1).map((_, index): uPlot.Series => {
    const stroke = colorOf(index, dark);
    const shape =
      bars && !index
        ? { paths: uPlot.paths.bars!({ size: [0.85], radius: 0.15 }), fill: stroke, width: 0 }
        : {};
    return { stroke, width: 1.75, points: { show: false }, ...shape };
  });
  const markNow = (plot: uPlot): void => {
    const time = now();
    if (time === undefined || bars) return;
    plot.ctx.fillStyle = ink;
    plot.ctx.fillRect(
      plot.valToPos(time, "x", true),
      plot.bbox.top,
      devicePixelRatio,
      plot.bbox.height,
    );
  };
  // The bars' axis grows at once and shrinks slowly, so that chance does not shake it.
  let tallest = 0;
  const steady = (_: uPlot, __: number, high: number): uPlot.Range.MinMax => [
    0,
    (tallest = Math.max(1.08 * high, (high < 0.6 * tallest ? 0.85 : 0.99) * tallest, 1)),
  ];
  return {
    width: 300,
    height: HEIGHT,
    padding: [8, 8, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: false }, y: { range: bars ? steady : range } },
    axes: [
      { ...axis, size: 24, gap: 2 },
      {
        ...axis,
        space: 28,
        size: (_, values) => 12 + 6.5 * Math.max(3, ...(values ?? []).map((text) => text.length)),
      },
    ],
    series: [{}, ...series],
    hooks: { draw: [markNow], setCursor: [(plot) => pointed(plot.cursor.idx ?? undefined)] },
  };
}
