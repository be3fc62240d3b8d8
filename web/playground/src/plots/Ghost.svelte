<!-- Starts a twin of the run that differs in one value. -->
<script lang="ts">
  import { Ghost } from "lucide";
  import Row from "../inspector/Row.svelte";
  import { shapeAt } from "../inspector/schema.js";
  import { sceneValue } from "../state/reading.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import Icon from "../ui/Icon.svelte";
  import { short, typed, words } from "../ui/text.js";

  const INTEGRATOR = "time.integrator";
  const OTHER = "other";
  const session = getSession();
  const choices = $derived.by(() => {
    const { controls, on } = session.outline;
    const body = session.status.selected?.[0].match(/^bodies\.\d+/)?.[0];
    const sliders = controls.filter(
      ({ type, path }) => type === "slider" && !/^(view|time\.speed)/.test(path),
    );
    return Object.entries({
      [INTEGRATOR]: "Integrator",
      "time.step": "Time step",
      "drag.rate": "Drag",
      ...(on.includes("gravity") && { "gravity.G": "Gravity" }),
      ...(body && {
        [`${body}.mass`]: "Selected body's mass",
        [`${body}.velocity.x`]: "Selected body's vx",
      }),
      ...Object.fromEntries(sliders.map(({ path, label }) => [path, label ?? path])),
      [OTHER]: "Any value, by its path",
    });
  });
  let choice = $state(INTEGRATOR);
  let other = $state("");
  const path = $derived(choice === OTHER ? other.trim() : choice);
  const now = sceneValue(() => path);
  const proposed = $derived(
    typeof now.current === "number" ? short(1.01 * now.current || 0.01) : "",
  );
  let value = $derived(path === INTEGRATOR ? "euler" : proposed);

  async function onsubmit(event: Event): Promise<void> {
    event.preventDefault();
    if (!(await session.act("start_ghost", path, JSON.stringify(typed(value))))) return;
    if (!session.plots.includes("separation")) session.plots.push("separation");
  }
</script>

<form {onsubmit}>
  <h3 class="heading">Ghost</h3>
  <p class="note">
    A twin that differs in one value runs beside the scene, from this moment. Watch the two part.
  </p>
  <Row label="Differs in">
    <select aria-label="Differs in" bind:value={choice}>
      {#each choices as [path, label] (path)}<option value={path}>{label}</option>{/each}
    </select>
  </Row>
  {#if choice === OTHER}
    <Row label="Path">
      <input
        aria-label="Path"
        placeholder="bodies.0.mass"
        autocapitalize="off"
        required
        bind:value={other}
      />
    </Row>
  {/if}
  <Row label="Its value">
    {#if path === INTEGRATOR}
      <select aria-label="Its value" bind:value>
        {#each shapeAt(path.split("."))!.words as [word] (word)}<option value={word}>
            {words(word)}
          </option>{/each}
      </select>
    {:else}
      <input aria-label="Its value" required bind:value />
    {/if}
  </Row>
  <button class="button"><Icon icon={Ghost} size={16} />Start ghost</button>
</form>

<style>
  form {
    padding-top: 16px;
    border-top: 1px solid var(--line);
  }
  p {
    margin-block: 6px;
  }
  .button {
    width: 100%;
    margin-top: 6px;
  }
</style>
