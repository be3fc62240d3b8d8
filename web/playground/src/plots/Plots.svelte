<script lang="ts">
  import { Download, Plus, X } from "lucide";
  import { download } from "../keep/files.js";
  import { getSession } from "../state/session.svelte.js";
  import Icon from "../ui/Icon.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import Segments from "../ui/Segments.svelte";
  import Chart from "./Chart.svelte";
  import Ghost from "./Ghost.svelte";
  import { KINDS, titleOf } from "./kinds.js";

  const SPANS = { "15": "Last 15 s", Infinity: "Whole run" };
  const ALL = Object.values(KINDS).flatMap(Object.keys);
  const session = getSession();
  let seconds = $state("Infinity");

  function add(): void {
    const selected = session.status.selected?.[1] == null ? [] : ["position", "speed"];
    const next = [...selected, "energy", "momentum", "speeds", ...ALL].find(
      (plot) => !session.plots.includes(plot),
    );
    if (next) session.plots.push(next);
  }

  const save = async (plot: string): Promise<void> =>
    download(session.outline.title, `-${plot}.csv`, await session.call("csv", plot));
</script>

{#each session.plots as plot, index (index)}
  <div>
    <header>
      <select aria-label="Plot {index + 1}" bind:value={session.plots[index]}>
        {#each Object.entries(KINDS) as [label, plots] (label)}
          <optgroup {label}>
            {#each Object.entries(plots) as [value, title] (value)}<option {value}>
                {title}
              </option>{/each}
          </optgroup>
        {/each}
      </select>
      <IconButton
        icon={Download}
        label="Download {titleOf(plot)} as CSV"
        onclick={() => save(plot)}
      />
      <IconButton
        icon={X}
        label="Remove plot {index + 1}"
        onclick={() => session.plots.splice(index, 1)}
      />
    </header>
    {#key plot}<Chart {plot} seconds={Number(seconds)} />{/key}
  </div>
{/each}
<div class="row">
  <button class="button" onclick={add}><Icon icon={Plus} size={15} />Add a plot</button>
  <Segments
    label="Time shown"
    options={SPANS}
    value={seconds}
    change={(span) => (seconds = span)}
  />
</div>
<Ghost />

<style>
  header {
    display: flex;
    align-items: center;
    margin: 0 -8px 4px 0;
  }
  select {
    margin-right: 4px;
    font-weight: 550;
  }
  .row {
    justify-content: space-between;
  }
</style>
