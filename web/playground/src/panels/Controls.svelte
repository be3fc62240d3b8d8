<!-- What the scene is about, and its own controls, which the element builds. -->
<script lang="ts">
  import { Controls } from "../../../element/src/controls.js";
  import { getSession } from "../state/session.svelte.js";
  import { narrow } from "../state/theme.svelte.js";
  import "./controls.css";

  /** Milliseconds between updates of readouts. */
  const INTERVAL = 125;
  const session = getSession();
  const declared = $derived(JSON.stringify(session.outline.controls));
  const featured = $derived(session.outline.featured);
  let host: HTMLElement;

  $effect(() => {
    let revision = 0;
    const core = {
      revision: () => revision++,
      get: () => declared,
      widgets: () => session.widgets,
    };
    const controls = new Controls(host, (index, value) => {
      const operate = (): Promise<boolean> => session.act("operate", index, value);
      const slides = session.outline.controls[index].type === "slider";
      void (slides ? session.slide(`control ${index}`, operate) : operate());
    });
    let due = 0;
    $effect(() => {
      void [declared, session.widgets];
      const timer = setTimeout(
        () => {
          due = performance.now() + INTERVAL;
          controls.show(core);
          host.querySelectorAll("input").forEach(fill);
        },
        session.status.playing ? due - performance.now() : 0,
      );
      return () => clearTimeout(timer);
    });
  });

  function fill({ style, min, max, valueAsNumber }: HTMLInputElement): void {
    style.setProperty("--filled", `${(100 * (valueAsNumber - +min)) / (+max - +min)}%`);
  }
</script>

{#if session.outline.description}
  <p>{session.outline.description}</p>
{:else if session.outline.on.includes("gravity")}
  <p>Add a star with the Body tool, put something round it with the Orbit tool, and press play.</p>
{:else}
  <p>
    Draw a lattice and pin its corners, hang a ball from a spring, or aim an emitter at a wall. Then
    press play.
  </p>
{/if}
{#each session.outline.warnings as warning (warning)}<p class="warning">{warning}</p>{/each}
<div
  class="declared"
  bind:this={host}
  oninput={(event) => fill(event.target as HTMLInputElement)}
></div>
{#if !session.outline.controls.length && !narrow.current}
  <p class="note">Under Inspect, any value can be made a control. It then appears here.</p>
{/if}
{#if featured}
  {#await import("../plots/Chart.svelte") then { default: Chart }}{#key featured}<Chart
        plot={featured}
      />{/key}{/await}
{/if}

<style>
  p {
    overflow-wrap: anywhere;
  }
  .warning {
    color: var(--warning);
    font-size: 13px;
  }
</style>
