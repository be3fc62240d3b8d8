<!-- Asks what a table leaves open. -->
<script lang="ts">
  import { app, type Question } from "../state/app.svelte.js";

  /** Each with G, or the name of its system. */
  const UNITS = {
    "Metres, seconds, kilograms": "si",
    "Centimetres, seconds, grams": "cgs",
    "AU, days, solar masses": "au-day-msun",
    "AU, years, solar masses": "au-year-msun",
    "Parsecs, Myr, solar masses": "pc-myr-msun",
    "Kiloparsecs, Gyr, solar masses": "kpc-gyr-msun",
    "Units in which G = 1": 1,
  };
  const { question }: { question: Question } = $props();
  let columns = $state("");

  const answer = (more: object): Promise<void> =>
    app.openFile(question.file, { ...question.answers, ...more });
</script>

<dialog
  class="card"
  aria-labelledby="question"
  onclose={() => (app.question = undefined)}
  {@attach (dialog) => dialog.showModal()}
>
  <form class="stack" onsubmit={(event) => (event.preventDefault(), answer({ columns }))}>
    <h2 id="question">{question.file.name}</h2>
    <p class="note">{question.message}</p>
    {#if question.needs === "columns"}
      <label class="stack">
        Name each column, with _ for one to skip
        <input
          bind:value={columns}
          required
          placeholder="name, mass, x, y, z, vx, vy, vz"
          autocapitalize="off"
        />
      </label>
    {:else if question.needs === "units"}
      {#each Object.entries(UNITS) as [words, units] (units)}
        <button type="button" class="button" onclick={() => answer({ units })}>{words}</button>
      {/each}
    {/if}
    <div class="row">
      {#if question.needs === "columns"}
        <button class="button primary">Read the table</button>
      {:else if question.needs === "decimal_comma"}
        <button type="button" class="button" onclick={() => answer({ decimal_comma: false })}>
          1.5 is one and a half
        </button>
        <button type="button" class="button" onclick={() => answer({ decimal_comma: true })}>
          1,5 is one and a half
        </button>
      {/if}
      <button type="button" class="button" onclick={() => (app.question = undefined)}>
        Cancel
      </button>
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: min(30rem, 100% - 2rem);
    margin: auto;
    padding: 20px;
    color: inherit;
    overflow-wrap: anywhere;
  }
  dialog::backdrop {
    background: #0008;
  }
</style>
