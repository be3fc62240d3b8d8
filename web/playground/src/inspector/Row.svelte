<!-- A name, and the widgets beside it, which carry that name themselves. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, hint, children }: { label: string; hint?: string; children: Snippet } = $props();
</script>

<div class="line">
  <span class="note" title={hint}>{label}</span>
  <div>{@render children()}</div>
</div>

<style>
  .line {
    position: relative;
    display: grid;
    grid-template-columns: 98px minmax(0, 1fr);
    align-items: center;
    gap: 6px;
    min-height: calc(var(--target) + 2px);
  }
  span {
    line-height: 1.2;
  }
  span[title] {
    cursor: help;
  }
  .line > div {
    display: flex;
    align-items: center;
    gap: 4px;
  }
</style>
