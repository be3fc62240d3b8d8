<script lang="ts">
  import { notices } from "../state/notices.svelte.js";
  import { sceneValue } from "../state/reading.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import { theme } from "../state/theme.svelte.js";
  import Segments from "../ui/Segments.svelte";
  import Switch from "../ui/Switch.svelte";

  const SWITCHES = {
    trails: "Trails",
    vectors: "Velocity vectors",
    labels: "Names",
    grid: "Grid and scale",
    strain: "Springs by strain",
  };
  const SHADINGS = { own: "Own", speed: "Speed", mass: "Mass", height: "Height", age: "Age" };
  const FOLLOWED = {
    nothing: "Nothing",
    selection: "Selection",
    "center-of-mass": "Centre of mass",
  };
  const KEYS = {
    Space: "Play or pause",
    ", .": "Step back or on",
    "N P": "Choose a particle",
    Arrows: "Move it, the cursor or the view",
    Enter: "Use the tool at the cursor",
    Delete: "Remove the selection",
    "+ − 0": "Zoom and fit",
    "Ctrl Z": "Undo; with Shift, redo",
  };
  const session = getSession();
  const background = sceneValue(() => "view.background");

  function follow(what: string): void {
    if (what === "selection" && session.status.selected?.[1] == null)
      notices.tell("Select a particle to follow first.");
    else void session.act("follow", what);
  }
</script>

<section class="stack">
  <h3 class="heading">Show</h3>
  {#each Object.entries(SWITCHES) as [what, label] (what)}
    <Switch
      {label}
      checked={session.outline.on.includes(what)}
      change={(on) => session.act("show", what, on)}
    />
  {/each}
  <Switch
    label="White background"
    checked={background.current === "white"}
    change={(on) => session.set("view.background", on ? "white" : null)}
  />
  <Switch label="Dark panels" checked={theme.dark} change={() => theme.toggle()} />
</section>
<section class="stack">
  <h3 class="heading">Colour by</h3>
  <Segments
    label="Colour by"
    options={SHADINGS}
    value={session.outline.color_by}
    change={(shading) => session.act("color_by", shading)}
  />
</section>
<section class="stack">
  <h3 class="heading">Follow</h3>
  <Segments
    label="Follow"
    options={FOLLOWED}
    value={session.outline.follow ?? "nothing"}
    change={follow}
  />
  <p class="note">
    {session.status.dimensions === 3
      ? "Drag the background to orbit; with Shift or two fingers, to pan."
      : "Drag the background to pan."}
    Scroll or pinch to zoom.
  </p>
</section>
<section class="stack">
  <h3 class="heading">Keys</h3>
  <dl class="note">
    {#each Object.entries(KEYS) as [keys, use] (keys)}
      <dt>
        {#each keys.split(" ") as key (key)}<kbd>{key}</kbd>{/each}
      </dt>
      <dd>{use}</dd>
    {/each}
  </dl>
</section>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 7px 10px;
  }
  kbd {
    margin-right: 3px;
    padding: 2px 7px;
    border-radius: 5px;
    background: var(--well);
    color: var(--ink);
    font: inherit;
    font-size: 12px;
  }
</style>
