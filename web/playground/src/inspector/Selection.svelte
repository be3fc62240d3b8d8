<!-- What is selected: a particle as it is now, and the item of the scene that it comes from. -->
<script lang="ts">
  import { Crosshair, LocateFixed, Trash, X } from "lucide";
  import type { Particle } from "../engine/protocol.js";
  import { liveValue } from "../state/reading.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import IconButton from "../ui/IconButton.svelte";
  import { short, words } from "../ui/text.js";
  import Fields from "./Fields.svelte";
  import { itemName } from "./names.js";
  import NumberInput from "./NumberInput.svelte";
  import Row from "./Row.svelte";

  const { path }: { path: string } = $props();
  const session = getSession();
  const reading = liveValue<Particle | null>(() => session.call("selected_particle"));
  const particle = $derived(reading.current?.path === path ? reading.current : undefined);
  const isBody = $derived(path.startsWith("bodies."));
  const name = $derived(itemName(session.outline, path));
</script>

<section aria-label="Selection">
  <header>
    <h3>{name}</h3>
    {#if particle}
      <IconButton
        icon={Crosshair}
        label="Place by a tap"
        tip="bottom"
        aria-pressed={session.status.tool === "place"}
        onclick={() => session.act("choose_tool", "place", session.weight)}
      />
      <IconButton
        icon={LocateFixed}
        label="Follow it"
        tip="bottom"
        onclick={() => session.act("follow", "selection")}
      />
    {/if}
    <IconButton icon={Trash} label="Remove {name}" onclick={() => session.act("remove", path)} />
    <IconButton icon={X} label="Deselect" onclick={() => session.act("select", "")} />
  </header>
  {#if particle?.orbit}
    {const [around, [axis, eccentricity, period]] = $derived(particle.orbit)}
    <p class="note">
      {eccentricity < 1 ? "Orbits" : "Passes"}
      {around}: <i>a</i> = {short(axis, 3)}, <i>e</i> = {eccentricity.toFixed(3)}{#if period},
        period {short(period, 3)}{/if}
    </p>
  {/if}
  {#if particle && !isBody}
    {#each ["position", "velocity"] as const as key (key)}
      <Row label="Particle {key}">
        {#each particle[key] as value, axis (axis)}
          <NumberInput
            label="Particle {key} {'xyz'[axis]}"
            {value}
            signed
            change={(next) => session.act("set_motion", key === "velocity", axis, Number(next))}
          />
        {/each}
      </Row>
    {/each}
    <h4 class="heading">{words(`all of ${name}`)}</h4>
  {/if}
  <Fields
    {path}
    now={particle && isBody
      ? { mass: particle.mass, position: particle.position, velocity: particle.velocity }
      : {}}
  />
</section>

<style>
  header {
    display: flex;
    align-items: center;
    margin: 0 -8px 6px;
    padding: 2px 2px 2px 10px;
    border-radius: 11px;
    background: var(--tint);
  }
  h3 {
    flex: 1;
    overflow: hidden;
    font-size: 14px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  p {
    margin-bottom: 6px;
    font-variant-numeric: tabular-nums;
  }
  h4 {
    margin: 10px 0 4px;
    overflow-wrap: anywhere;
  }
</style>
