<!-- A number to type, to step with the arrows, or to slide. -->
<script lang="ts">
  import { SlidersHorizontal } from "lucide";
  import { getSession } from "../state/session.svelte.js";
  import IconButton from "../ui/IconButton.svelte";
  import { fitted, short, typed } from "../ui/text.js";
  import { addControl, spanAbout } from "./control.js";

  interface Props {
    label: string;
    value: unknown;
    /** The place in the scene. With it, the number can become a control. */
    path?: string;
    change?: (value: unknown) => Promise<unknown>;
    /** Whether its slider goes below 0. */
    signed?: boolean;
    whole?: boolean;
    /** Without a slider, and with fewer digits. */
    compact?: boolean;
  }

  const {
    label,
    value,
    path,
    change,
    signed = false,
    whole = false,
    compact = false,
  }: Props = $props();
  const session = getSession();
  const number = $derived(typeof value === "number" ? value : 0);
  /** The text while it is being edited, which what moves must not overwrite. */
  let draft = $state<string>();
  let span = $state<[number, number]>();
  const full = $derived(typeof value === "number" ? short(value, 6) : String(value ?? ""));
  const tight = $derived(compact || (signed && session.status.dimensions === 3));
  const shown = $derived(tight && value === number ? fitted(number, 7) : full);
  const step = $derived(whole ? 1 : span ? Number(((span[1] - span[0]) / 200).toPrecision(1)) : 0);

  const send = (next: unknown): Promise<unknown> => change?.(next) ?? session.set(path!, next);

  function begin(input: HTMLInputElement): void {
    input.value = draft ??= full;
    span ??= spanAbout(number, signed);
    input.select();
  }

  function slide(next: number): void {
    draft = short(next, 10);
    void session.slide(path ?? label, () => send(Number(short(next, 10))));
  }

  async function commit(text: string): Promise<void> {
    const next = typed(text);
    if (!(await send(next))) draft = undefined;
    else if (span && typeof next === "number") span = spanAbout(next, signed);
  }

  function onkeydown(event: KeyboardEvent): void {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    slide((Number(draft ?? full) || 0) + sign * step * (event.shiftKey ? 10 : 1));
  }

  function onfocusout({ currentTarget, relatedTarget }: FocusEvent): void {
    if (!(currentTarget as Node).contains(relatedTarget as Node)) span = draft = undefined;
  }
</script>

<span class="number" tabindex="-1" {onfocusout}>
  <input
    class={{ tight }}
    aria-label={label}
    placeholder="auto"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    value={draft ?? shown}
    onfocus={({ currentTarget }) => begin(currentTarget)}
    oninput={({ currentTarget }) => (draft = currentTarget.value)}
    onchange={({ currentTarget }) => commit(currentTarget.value)}
    {onkeydown}
  />
  {#if span && !compact}
    {const [min, max] = $derived(span)}
    {const at = $derived(Number(draft) || 0)}
    <span class="slider card">
      <input
        type="range"
        aria-label="Slide {label}"
        tabindex="-1"
        {min}
        {max}
        {step}
        value={at}
        style:--filled="{(100 * (at - min)) / (max - min)}%"
        oninput={({ currentTarget }) => slide(currentTarget.valueAsNumber)}
      />
      {#if path}
        <IconButton
          icon={SlidersHorizontal}
          label="Make it a control"
          onclick={() => addControl(session, path, { min: min || (at && step), max, step })}
        />
      {/if}
    </span>
  {/if}
</span>

<style>
  .number {
    display: block;
    flex: 1;
    min-width: 0;
    outline: none;
  }
  input.tight {
    padding-inline: 3px;
    text-align: right;
  }
  /* It lies under the whole row, which is the nearest positioned box. */
  .slider {
    position: absolute;
    inset: calc(100% + 4px) -6px auto;
    z-index: 3;
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 40px;
    padding: 0 2px 0 12px;
    border-radius: 11px;
  }
</style>
