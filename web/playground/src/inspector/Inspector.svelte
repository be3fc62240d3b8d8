<script lang="ts">
  import { getSession } from "../state/session.svelte.js";
  import { words } from "../ui/text.js";
  import Bodies from "./Bodies.svelte";
  import Fields from "./Fields.svelte";
  import Fold from "./Fold.svelte";
  import { itemName } from "./names.js";
  import { shapeAt } from "./schema.js";
  import Selection from "./Selection.svelte";
  import Single from "./Single.svelte";

  /** Where a part's name differs from its key. */
  const NAMES: Record<string, string> = {
    lennard_jones: "Lennard-Jones force",
    field: "Uniform field",
    obstacles: "Walls",
    view: "Camera and style",
    controls: "Declared controls",
  };
  const PARTS = ["gravity", "field", "collisions", "box", "lennard_jones", "drag", "time", "view"];
  const session = getSession();
  const selected = $derived(session.status.selected?.[0]);
  const lists = $derived(session.outline.lists);
</script>

{#if selected}
  {#key selected}<Selection path={selected} />{/key}
{/if}
<div>
  <Fold label="Bodies" count={lists[0][1]} open={lists[0][1] > 0 || !session.status.count}>
    <Bodies count={lists[0][1]} />
  </Fold>
  {#each lists.slice(1).filter(([, count]) => count) as [list, count, names] (list)}
    <Fold label={NAMES[list] ?? words(list)} {count}>
      <div class="row">
        {#each names.keys() as index (index)}
          {const path = $derived(`${list}.${index}`)}
          <button
            class="button"
            aria-pressed={selected === path}
            onclick={() => session.act("select", path)}
          >
            {itemName(session.outline, path)}
          </button>
        {/each}
        {#if count > names.length}<span class="note">Select the rest in the picture.</span>{/if}
      </div>
    </Fold>
  {/each}
  {#each PARTS as path (path)}
    {const { optional, description } = $derived(shapeAt([path])!)}
    <Fold
      label={NAMES[path] ?? words(path)}
      {path}
      hint={description}
      on={optional ? session.outline.on.includes(path) : undefined}
    >
      <Fields {path} />
    </Fold>
  {/each}
  <Fold
    label="Three dimensions"
    hint="Gives the scene depth, and a camera that orbits. It starts again."
    on={session.status.dimensions === 3}
    turn={(on) => session.act("set_spatial", on)}
  >
    <p class="note">Drag the background to look from any side.</p>
  </Fold>
  <Fold label="Description and seed">
    {#each ["description", "seed"] as path (path)}<Single {path} />{/each}
  </Fold>
</div>

<style>
  .row {
    gap: 4px;
    overflow-wrap: anywhere;
  }
</style>
