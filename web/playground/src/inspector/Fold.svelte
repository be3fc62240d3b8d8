<!-- A part that opens on request. One that the scene may leave out has a switch. -->
<script lang="ts">
  import { ChevronRight } from "lucide";
  import type { Snippet } from "svelte";
  import { getSession } from "../state/session.svelte.js";
  import Icon from "../ui/Icon.svelte";

  interface Props {
    label: string;
    path?: string;
    hint?: string;
    on?: boolean;
    /** What the switch does, if not to add or remove the part at `path`. */
    turn?: (on: boolean) => Promise<boolean>;
    count?: number;
    open?: boolean;
    inner?: boolean;
    children: Snippet;
  }

  let {
    label,
    path = "",
    hint,
    on,
    turn = (on) => session.act(on ? "enable" : "remove", path),
    count,
    open = false,
    inner = false,
    children,
  }: Props = $props();
  const session = getSession();

  async function flip(box: HTMLInputElement): Promise<void> {
    open = box.checked;
    if (!(await turn(open))) box.checked = !!on;
  }
</script>

<div class={["fold", { inner }]} role="group" aria-label={label}>
  <div class="head">
    <button aria-expanded={open} title={hint} onclick={() => (open = !open)}>
      <Icon icon={ChevronRight} size={15} />{label}
      {#if count !== undefined}<span class="note">{count}</span>{/if}
    </button>
    {#if on !== undefined}
      <input
        type="checkbox"
        role="switch"
        aria-label={label}
        checked={on}
        onchange={({ currentTarget }) => flip(currentTarget)}
      />
    {/if}
  </div>
  {#if open}
    <div class="body">
      {#if on === false}<p class="note">{hint}</p>{:else}{@render children()}{/if}
    </div>
  {/if}
</div>

<style>
  .fold:not(.inner) {
    border-top: 1px solid var(--line);
  }
  .head,
  button {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  button {
    flex: 1;
    min-height: 42px;
    border-radius: 6px;
    font-size: 13.5px;
    font-weight: 550;
  }
  .inner > .head > button {
    min-height: calc(var(--target) + 2px);
    font-size: 13px;
    font-weight: 450;
  }
  button :global(svg) {
    color: var(--muted);
    transition: rotate 0.15s;
  }
  [aria-expanded="true"] :global(svg) {
    rotate: 90deg;
  }
  .body {
    padding-bottom: 10px;
  }
</style>
