<!-- One live plot, with a legend that tells each value and hides or shows its line. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import uPlot from "uplot";
  import "uplot/dist/uPlot.min.css";
  import type { Column } from "../engine/protocol.js";
  import { liveValue } from "../state/reading.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import { theme } from "../state/theme.svelte.js";
  import { short, words } from "../ui/text.js";
  import { isHistogram, lackOf, titleOf } from "./kinds.js";
  import { colorOf, HEIGHT, optionsOf } from "./options.js";

  /** `seconds` is how much of the run is shown. */
  const { plot, seconds = Infinity }: { plot: string; seconds?: number } = $props();
  const session = getSession();
  const reading = liveValue<Column[]>(
    () => session.call("chart", plot, seconds),
    () => [plot, seconds],
  );
  const columns = $derived(reading.current ?? []);
  const key = $derived(columns.map(([name]) => name).join());
  const bars = $derived(isHistogram(plot));
  const hidden = new SvelteSet<string>();
  let host: HTMLElement;
  let width = $state(0);
  let pointed = $state<number>();
  let chart = $state.raw<uPlot>();

  const latest = $derived(
    columns[0]?.[1].findLastIndex((time) => time! <= session.status.time) ?? -1,
  );
  const index = $derived(pointed ?? (bars ? -1 : latest));
  const empty = $derived(columns.length < 2 || columns[0][1].length < 2);
  const label = (name: string): string => (name.length > 2 ? words(name) : name);

  $effect(() => {
    void session.call("watch", true);
    return () => void session.call("watch", false);
  });

  $effect(() => {
    const now = (): number | undefined =>
      session.status.tick < session.status.last_tick ? session.status.time : undefined;
    const setting = {
      names: key.split(","),
      bars,
      dark: theme.dark,
      now,
      pointed: (at?: number) => (pointed = at),
    };
    const made = (chart = untrack(() => new uPlot(optionsOf(setting), [], host)));
    return () => made.destroy();
  });

  $effect(() => chart?.setSize({ width, height: HEIGHT }));

  $effect(() => {
    if (chart?.series.length !== columns.length) return;
    columns.forEach(([name], place) => (chart!.series[place].show = !hidden.has(name)));
    chart.setData(columns.map(([, values]) => values) as uPlot.AlignedData);
  });
</script>

<figure aria-label={titleOf(plot)}>
  <div
    class={["paper", { empty }]}
    bind:this={host}
    bind:clientWidth={width}
    style:height="{HEIGHT}px"
  ></div>
  {#if empty}<p class="note">{lackOf(plot)}</p>{/if}
  <figcaption>
    {#each columns.slice(1) as [name, values], place (name)}
      <button
        aria-pressed={!hidden.has(name)}
        onclick={() => hidden.delete(name) || hidden.add(name)}
      >
        <i style:background={colorOf(place, theme.dark)}></i>{label(name)}
        {#if values[index] != null}<span>{short(values[index])}</span>{/if}
      </button>
    {/each}
    {#if columns.length && (bars || pointed !== undefined)}
      <span class="across">
        by {columns[0][0]}
        {index < 0 ? "" : short(columns[0][1][index] ?? 0)}
      </span>
    {/if}
  </figcaption>
</figure>

<style>
  figure {
    position: relative;
  }
  .paper {
    overflow: hidden;
  }
  .empty {
    border-radius: 10px;
    background: var(--well);
  }
  .empty > :global(*) {
    display: none;
  }
  p {
    position: absolute;
    inset: 76px 0 auto;
    text-align: center;
  }
  figcaption {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0 14px;
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
  button,
  .across {
    display: flex;
    align-items: center;
    gap: 6px;
    min-height: 24px;
    white-space: nowrap;
  }
  [aria-pressed="false"] {
    color: var(--muted);
    text-decoration: line-through;
  }
  i {
    flex: none;
    width: 9px;
    height: 9px;
    border-radius: 3px;
  }
  span {
    color: var(--muted);
  }
  button span {
    margin-left: auto;
  }
</style>
