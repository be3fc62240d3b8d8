<!-- One choice among a few, all in sight. -->
<script lang="ts">
  interface Props {
    label: string;
    /** Each value with its words. */
    options: Record<string, string>;
    value: string;
    change: (value: string) => unknown;
  }

  const { label, options, value, change }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each Object.entries(options) as [option, words] (option)}
    <button aria-pressed={option === value} onclick={() => change(option)}>{words}</button>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 2px;
    border-radius: 9px;
    background: var(--well);
  }
  button {
    flex: auto;
    min-height: calc(var(--target) - 4px);
    padding: 0 10px;
    border-radius: 7px;
    color: var(--muted);
    font-size: 12.5px;
    font-weight: 500;
    white-space: nowrap;
  }
  [aria-pressed="true"] {
    background: var(--tint);
    color: var(--ink);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
</style>
