<!-- Work that the browser would not keep, held here until it is saved as a file or given up. -->
<script lang="ts">
  import { app, type Stray } from "../state/app.svelte.js";
  import { download } from "./files.js";

  function forget(stray: Stray): void {
    app.strays = app.strays.filter((other) => other !== stray);
  }

  function save(stray: Stray): void {
    download(stray.title, ".json", new Blob([stray.text]));
    forget(stray);
  }
</script>

<svelte:window onbeforeunload={(event) => app.strays.length && event.preventDefault()} />

{#each app.strays as stray (stray)}
  <div class="card row" role="alert">
    <p>This browser could not keep “{stray.title || "Untitled"}”.</p>
    <button class="button primary" onclick={() => save(stray)}>Save as a file</button>
    <button class="button" onclick={() => forget(stray)}>Discard</button>
  </div>
{/each}

<style>
  div {
    padding: 8px 8px 8px 14px;
  }
  p {
    flex: 1 12em;
    overflow-wrap: anywhere;
  }
</style>
