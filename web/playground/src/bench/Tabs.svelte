<script lang="ts">
  import Icon from "../ui/Icon.svelte";
  import { panel, PANELS } from "./panels.svelte.js";
</script>

<nav class="tabs bar card" aria-label="Panels">
  {#each Object.entries(PANELS) as [name, [icon]] (name)}
    <button
      id="tab-{name}"
      aria-expanded={panel.name === name}
      onclick={() => (panel.name = panel.name === name ? "" : name)}
    >
      <Icon {icon} size={17} /><span>{name}</span>
    </button>
  {/each}
</nav>

<style>
  button {
    display: flex;
    align-items: center;
    gap: 6px;
    height: max(36px, var(--target));
    padding: 0 10px;
    border-radius: 10px;
    color: var(--muted);
    font-size: 13px;
    font-weight: 500;
  }
  @media (hover: hover) {
    button:hover {
      background: var(--well);
      color: var(--ink);
    }
  }
  button[aria-expanded="true"] {
    background: var(--tint);
    color: var(--ink);
  }
  @media (max-width: 819px), (max-height: 460px) {
    button {
      flex: 1;
      flex-direction: column;
      justify-content: center;
      gap: 1px;
      height: 48px;
      padding: 0;
      font-size: 11px;
    }
  }
</style>
