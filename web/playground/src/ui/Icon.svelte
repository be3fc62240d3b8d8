<script lang="ts">
  import type { IconNode } from "lucide";

  const { icon, size = 18 }: { icon: IconNode; size?: number } = $props();
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
  {#each icon as part (part)}
    <svelte:element this={part[0]} xmlns="http://www.w3.org/2000/svg" {...part[1]} />
  {/each}
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
