<!-- Play, steps, the timeline and the speed. -->
<script lang="ts">
  import { ChevronLeft, ChevronRight, Pause, Play, RotateCcw } from "lucide";
  import { getSession } from "../state/session.svelte.js";
  import IconButton from "../ui/IconButton.svelte";
  import { short } from "../ui/text.js";
  import Vitals from "./Vitals.svelte";

  const RATES = [0.1, 0.25, 0.5, 1, 2, 4, 16];
  const session = getSession();
  const { playing, tick, last_tick, time, seeking } = $derived(session.status);
  /** Where the thumb is held, until the run gets there. */
  let held = $state<number>();
  let vitals = $state(false);
  const place = $derived(held ?? tick);
  /** Digits after the point that stay put while the time runs. */
  const clock = $derived(
    time === 0 || (time >= 0.01 && time < 1e6)
      ? time.toFixed(time < 100 ? 2 : time < 1e4 ? 1 : 0)
      : short(time, 3),
  );

  let scrubs = 0;
  async function scrub(to: number): Promise<void> {
    held = to;
    scrubs++;
    await session.slide("seek", () => session.act("seek", to));
    scrubs--;
  }

  $effect(() => {
    void session.frames;
    if (!seeking && !scrubs) held = undefined;
  });
</script>

<div class="transport bar card" role="group" aria-label="Time" aria-busy={seeking}>
  <IconButton
    icon={RotateCcw}
    label="Back to the start"
    tip="top"
    onclick={() => session.act("restart")}
  />
  <span class="step">
    <IconButton
      icon={ChevronLeft}
      label="Step back"
      tip="top"
      onclick={() => session.act("step", -1)}
    />
  </span>
  <span class="play">
    <IconButton
      icon={playing ? Pause : Play}
      label={playing ? "Pause" : "Play"}
      tip="top"
      onclick={() => session.act("set_playing", !playing)}
    />
  </span>
  <IconButton icon={ChevronRight} label="Step" tip="top" onclick={() => session.act("step", 1)} />
  <input
    type="range"
    aria-label="Timeline"
    aria-valuetext={playing ? "Playing" : `Time ${clock}`}
    max={last_tick}
    value={place}
    style:--filled="{(100 * place) / (last_tick || 1)}%"
    oninput={(event) => scrub(event.currentTarget.valueAsNumber)}
  />
  <button
    class="clock"
    aria-expanded={vitals}
    title="The tick, the error and the hash"
    onclick={() => (vitals = !vitals)}
  >
    <i>t</i> = {clock}
  </button>
  {#if vitals}<Vitals />{/if}
  <select
    aria-label="Speed"
    onchange={(event) => session.act("set_rate", Number(event.currentTarget.value))}
  >
    {#each RATES as rate (rate)}<option value={rate} selected={rate === 1}>{rate}×</option>{/each}
  </select>
</div>

<style>
  .transport {
    position: relative;
  }
  .transport .play :global(button) {
    border-radius: 50%;
    background: var(--accent);
    color: var(--on-accent);
  }
  .play :global(svg) {
    fill: currentColor;
  }
  input {
    flex: 1;
    margin: 0 8px;
  }
  .clock {
    flex: none;
    min-width: 5.6em;
    height: var(--target);
    padding: 0 4px;
    border-radius: 8px;
    font-size: 13px;
    font-variant-numeric: tabular-nums;
    text-align: left;
    white-space: nowrap;
  }
  .clock:hover {
    background: var(--well);
  }
  select {
    appearance: none;
    width: 3.6em;
    margin-right: 3px;
    padding: 0;
    font-weight: 500;
    text-align: center;
    text-align-last: center;
    cursor: pointer;
  }
  @media (max-width: 480px) {
    .step {
      display: none;
    }
    input {
      margin: 0 4px;
    }
  }
</style>
