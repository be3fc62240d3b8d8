<script lang="ts">
  import Bench from "./bench/Bench.svelte";
  import Gallery from "./gallery/Gallery.svelte";
  import Strays from "./keep/Strays.svelte";
  import TableQuestion from "./keep/TableQuestion.svelte";
  import { app } from "./state/app.svelte.js";
  import { theme } from "./state/theme.svelte.js";
  import Notices from "./ui/Notices.svelte";

  let dragging = $state(false);
  let arrived = $state(false);

  $effect.pre(() => {
    document.documentElement.dataset.theme = theme.dark ? "dark" : "light";
  });
  $effect(() => {
    arrived ||= !app.loading;
  });
  void app.follow();

  function hover(event: DragEvent): void {
    dragging = !!event.dataTransfer?.types.includes("Files");
    if (dragging) event.preventDefault();
  }

  function drop(event: DragEvent): void {
    const file = event.dataTransfer?.files[0];
    dragging = false;
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    void app.openFile(file);
  }
</script>

<svelte:window
  onpopstate={app.follow}
  ondragover={hover}
  ondragleave={(event) => (dragging &&= !!event.relatedTarget)}
  ondropcapture={drop}
/>

{#if app.open}
  {#key app.open}<Bench {...app.open} />{/key}
{:else if arrived}
  <Gallery />
{/if}
{#if app.question}{#key app.question}<TableQuestion question={app.question} />{/key}{/if}
{#if app.loading}<div class="loading" role="progressbar" aria-label="Opening"></div>{/if}
{#if dragging}<div class="drop">Drop a scene, a checkpoint or a table of bodies</div>{/if}
<Notices>
  {#if app.loading}
    <div class="card row slow">
      Still opening…<button class="button" onclick={app.cancel}>Cancel</button>
    </div>
  {/if}
  <Strays />
</Notices>

<style>
  .loading {
    position: fixed;
    inset: 0 0 auto;
    z-index: 9;
    height: 3px;
    background: var(--accent);
    transform-origin: left;
    animation: grow 8s 0.15s cubic-bezier(0, 0.8, 0.2, 1) both;
  }
  @keyframes grow {
    from {
      scale: 0 1;
    }
  }
  .slow {
    padding: 6px 6px 6px 14px;
    animation: appear 0s 2s both;
  }
  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
  .drop {
    position: fixed;
    inset: 12px;
    z-index: 9;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 20px;
    background: color-mix(in srgb, var(--paper) 88%, transparent);
    font-size: 20px;
    font-weight: 600;
    pointer-events: none;
  }
</style>
