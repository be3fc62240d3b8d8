<!-- The bodies as they are now, each number open to typing. -->
<script lang="ts">
  import { ChevronLeft, ChevronRight, Flag, Plus } from "lucide";
  import type { Particle } from "../engine/protocol.js";
  import { liveValue } from "../state/reading.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import Icon from "../ui/Icon.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import { itemName } from "./names.js";
  import NumberInput from "./NumberInput.svelte";

  /** As `readings.rs` has it. */
  const PAGE = 25;
  const { count }: { count: number } = $props();
  const session = getSession();
  const pages = $derived(Math.max(1, Math.ceil(count / PAGE)));
  let wanted = $state(0);
  const page = $derived(Math.min(wanted, pages - 1));
  const bodies = liveValue<Particle[]>(
    () => session.call("bodies", page),
    () => page,
  );
  const axes = $derived(["x", "y", "z"].slice(0, session.status.dimensions));
</script>

{#if count}
  <div class="scroll">
    <table>
      <thead>
        <tr>
          {#each ["Name", "Mass", ...axes, ...axes.map((axis) => `v${axis}`)] as column (column)}<th
              scope="col"
            >
              {column}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each bodies.current ?? [] as body (body.path)}
          {const name = $derived(body.name ?? itemName(session.outline, body.path))}
          <tr>
            <th scope="row">
              <button
                aria-pressed={session.status.selected?.[0] === body.path}
                onclick={() => session.act("select", body.path)}
              >
                {name}
              </button>
            </th>
            <td>
              <NumberInput label="{name} mass" value={body.mass} path="{body.path}.mass" compact />
            </td>
            {#each ["position", "velocity"] as const as key (key)}
              {#each axes as axis, index (axis)}
                <td>
                  <NumberInput
                    label="{name} {key} {axis}"
                    value={body[key][index]}
                    path="{body.path}.{key}.{axis}"
                    signed
                    compact
                  />
                </td>
              {/each}
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
{/if}
<div class="row">
  <button class="button" onclick={() => session.act("add_body")}>
    <Icon icon={Plus} size={15} />Add a body
  </button>
  {#if count && session.status.tick}
    <button
      class="button"
      title="Makes the bodies as they are now the ones that the scene starts with"
      onclick={() => session.act("start_here")}
    >
      <Icon icon={Flag} size={15} />Start from here
    </button>
  {/if}
  {#if pages > 1}
    <IconButton
      icon={ChevronLeft}
      label="Page before"
      tip="top"
      aria-disabled={page === 0}
      onclick={() => (wanted = Math.max(0, page - 1))}
    />
    <span class="note">{page + 1} of {pages}</span>
    <IconButton
      icon={ChevronRight}
      label="Next page"
      tip="top"
      aria-disabled={page === pages - 1}
      onclick={() => (wanted = page + 1)}
    />
  {/if}
</div>

<style>
  .scroll {
    margin: 0 -10px 8px;
    overflow-x: auto;
  }
  table {
    width: 100%;
    border-spacing: 2px;
    font-size: 12px;
  }
  thead th {
    color: var(--muted);
    font-weight: 500;
  }
  th:first-child {
    position: sticky;
    left: 0;
    z-index: 1;
    background: var(--surface);
    text-align: left;
  }
  th:first-child:not([scope="row"]),
  th button {
    padding-left: 8px;
  }
  th button {
    display: block;
    max-width: 64px;
    min-width: 24px;
    height: 28px;
    overflow: hidden;
    font-weight: 500;
    text-align: left;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  th [aria-pressed="true"] {
    color: var(--accent);
  }
  td :global(input) {
    min-width: calc(7ch + 4px);
    border-radius: 5px;
    font-size: calc(var(--input-size) - 1px);
  }
</style>
