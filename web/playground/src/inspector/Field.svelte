<!-- One value of the scene, with the widget that its schema calls for. -->
<script lang="ts">
  import { SlidersHorizontal } from "lucide";
  import { getSession } from "../state/session.svelte.js";
  import IconButton from "../ui/IconButton.svelte";
  import { typed, words } from "../ui/text.js";
  import ColorInput from "./ColorInput.svelte";
  import { addControl } from "./control.js";
  import NumberInput from "./NumberInput.svelte";
  import Row from "./Row.svelte";
  import type { Shape } from "./schema.js";

  const { path, shape, value }: { path: string; shape: Shape; value: unknown } = $props();
  const session = getSession();
  const { kind } = $derived(shape);
  const label = $derived(words(path.split(".").pop()!));
  const list = $derived([value ?? []].flat() as unknown[]);
  const axes = $derived(["x", "y", "z"].slice(0, session.status.dimensions));
  const ends = $derived([list[0], list.at(-1)]);

  /** A widget that holds its own state goes back if the engine refuses. */
  async function set(next: unknown, undo?: () => unknown): Promise<boolean> {
    const taken = await session.set(path, next);
    if (!taken) undo?.();
    return taken;
  }

  function makeControl(): void {
    const options = shape.words.map(([value]) => ({ label: words(value), value }));
    void addControl(
      session,
      path,
      kind === "word" ? { type: "choice", options } : { type: "toggle" },
    );
  }

  const asText = (): string =>
    value == null ? "" : typeof value === "string" ? value : JSON.stringify(value);
</script>

<Row {label} hint={shape.description}>
  {#if kind === "number" || kind === "integer"}
    <NumberInput {label} {value} {path} whole={kind === "integer"} />
  {:else if kind === "vector"}
    {#each axes as axis, index (axis)}
      {const at = $derived(`${path}.${axis}`)}
      <NumberInput
        label="{label} {axis}"
        value={value && (list[index] ?? 0)}
        path={at}
        signed
        change={(next) => (next === null && shape.optional ? set(null) : session.set(at, next))}
      />
    {/each}
  {:else if kind === "range"}
    {#each ["from", "to"] as end, index (end)}
      <NumberInput
        label="{label} {end}"
        value={ends[index]}
        path={list.length > 1 ? `${path}.${index}` : path}
        change={(next) => set(next === null || value == null ? next : ends.with(index, next))}
      />
    {/each}
  {:else if kind === "numbers"}
    {#each list as item, index (index)}
      <NumberInput label="{label} {index + 1}" value={item} path="{path}.{index}" whole />
    {/each}
  {:else if kind === "boolean"}
    <input
      type="checkbox"
      role="switch"
      aria-label={label}
      checked={!!value}
      onchange={({ currentTarget: box }) => set(box.checked, () => (box.checked = !!value))}
    />
  {:else if kind === "word"}
    <select
      aria-label={label}
      value={value ?? ""}
      onchange={({ currentTarget: menu }) => set(menu.value || null, () => (menu.value = asText()))}
    >
      {#if shape.optional}<option value="">Auto</option>{/if}
      {#each shape.words as [word, meaning] (word)}<option value={word} title={meaning}>
          {words(word)}
        </option>{/each}
    </select>
  {:else if kind === "words"}
    <span class="chips" role="group" aria-label={label}>
      {#each shape.words as [word, meaning] (word)}
        {const on = $derived(list.includes(word))}
        <button
          class="button"
          title={meaning}
          aria-pressed={on}
          onclick={() => set(on ? list.filter((other) => other !== word) : [...list, word])}
        >
          {words(word)}
        </button>
      {/each}
    </span>
  {:else if kind === "color"}
    <ColorInput {label} colors={list as string[]} change={set} />
  {:else if path === "description"}
    <textarea
      aria-label={label}
      rows="4"
      value={asText()}
      onchange={({ currentTarget }) => set(currentTarget.value)}></textarea>
  {:else}
    <input
      aria-label={label}
      placeholder={shape.optional ? "none" : ""}
      value={asText()}
      onchange={({ currentTarget: { value: text } }) =>
        set(kind === "text" ? text || (shape.optional ? null : "") : typed(text))}
    />
  {/if}
  {#if kind === "boolean" || kind === "word"}
    <span class="make">
      <IconButton icon={SlidersHorizontal} label="Make {label} a control" onclick={makeControl} />
    </span>
  {/if}
</Row>

<style>
  .chips {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    padding-block: 3px;
  }
  .chips .button {
    min-height: calc(var(--target) - 6px);
    padding: 0 8px;
    font-size: 12px;
  }
  .make {
    margin: -4px -4px -4px auto;
  }
  .make :global(svg) {
    width: 15px;
  }
</style>
