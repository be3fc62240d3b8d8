<!-- Every value of one part of the scene, in the order in which the engine declares them. -->
<script lang="ts">
  import { sceneValue } from "../state/reading.svelte.js";
  import { words } from "../ui/text.js";
  import Field from "./Field.svelte";
  import Fields from "./Fields.svelte";
  import Fold from "./Fold.svelte";
  import { shapeAt, shapeOf } from "./schema.js";

  /** `now` holds values that have moved on from the scene's. */
  const { path, now = {} }: { path: string; now?: Record<string, unknown> } = $props();
  const part = sceneValue<Record<string, unknown> | null>(() => path);
  const properties = $derived(shapeAt(path.split("."))?.properties ?? {});
  const shapes = $derived(
    Object.keys(part.current ?? properties)
      .filter((key) => key in properties)
      .map((key) => [key, shapeOf(properties[key])] as const),
  );
</script>

{#if part.current !== undefined}
  {#each shapes.filter(([, { kind }]) => kind !== "object") as [key, shape] (key)}
    <Field path="{path}.{key}" {shape} value={now[key] ?? part.current?.[key]} />
  {/each}
  {#each shapes.filter(([, { kind }]) => kind === "object") as [key, shape] (key)}
    <!-- A style that is left out has nothing to turn on: each of its values is simply automatic. -->
    {const on = $derived(shape.optional && key !== "style" ? !!part.current?.[key] : undefined)}
    <Fold label={words(key)} path="{path}.{key}" hint={shape.description} {on} inner>
      <Fields path="{path}.{key}" />
    </Fold>
  {/each}
{/if}
