<!-- What is going on, over the picture: the tool in hand, a ghost, a recording, a slowed clock. -->
<script lang="ts">
  import { Gauge, Ghost, History } from "lucide";
  import { recorder } from "../keep/recorder.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import Icon from "../ui/Icon.svelte";
  import Segments from "../ui/Segments.svelte";
  import { short } from "../ui/text.js";
  import { TOOLS } from "./tools.js";

  /** Below this share of its speed, a scene says that it is slowed. */
  const SLOWED = 0.7;
  const session = getSession();
  const { tool, playing, pace, ghost, replaying, last_tick } = $derived(session.status);
  const hint = $derived(tool === "place" ? "Tap where it should be" : TOOLS[tool][1]);
  const weights = $derived(
    session.outline.on.includes("gravity")
      ? { light: "Planet", medium: "Dwarf", heavy: "Star" }
      : { light: "Light", medium: "Medium", heavy: "Heavy" },
  );
</script>

<div class="hints">
  {#if session.stalled}
    <p class="card">
      <Icon icon={Gauge} size={16} />Heavy scene: this step has taken {session.stalled} s so far
    </p>
  {:else if playing && pace < SLOWED}
    <p class="card">
      <Icon icon={Gauge} size={16} />Heavy scene: slowed to {short(100 * pace, 1)}% of its speed
    </p>
  {/if}
  {#if replaying}
    <p class="card">
      <Icon icon={History} size={16} />A recording. Change anything to take over
      <button class="button" onclick={() => session.act("seek", last_tick)}>Skip to its end</button>
    </p>
  {/if}
  {#if ghost}
    <p class="card">
      <span class="ghost"><Icon icon={Ghost} size={16} /></span>
      {ghost[2] ? `The ghost has stopped: ${ghost[2]}` : `Ghost with ${ghost[0]} = ${ghost[1]}`}
      <button class="button" onclick={() => session.act("stop_ghost")}>End ghost</button>
    </p>
  {/if}
  {#if recorder.recording}
    <p class="card">
      <i></i>Recording<button class="button" onclick={() => recorder.stop()}>Stop and save</button>
    </p>
  {/if}
  {#if hint}
    <div class="card tool">
      {hint}
      {#if tool === "body" || tool === "orbit"}
        <Segments
          label="Mass"
          options={weights}
          value={session.weight}
          change={(weight) => session.act("choose_tool", tool, (session.weight = weight))}
        />
      {/if}
    </div>
  {/if}
</div>

<style>
  .hints {
    display: grid;
    justify-items: center;
    gap: 6px;
    font-size: 13px;
    pointer-events: none;
  }
  .card {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 4px 10px;
    min-height: 32px;
    padding: 4px 12px;
    border-radius: 12px;
    overflow-wrap: anywhere;
  }
  .card :global(button) {
    pointer-events: auto;
  }
  .button,
  .tool :global([role="group"]) {
    margin-right: -8px;
  }
  .ghost {
    display: flex;
    color: #e5399f;
  }
  i {
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--danger);
  }
</style>
