<script lang="ts">
  import { X } from "lucide";
  import { getSession } from "../state/session.svelte.js";
  import IconButton from "../ui/IconButton.svelte";
  import { panel, PANELS } from "./panels.svelte.js";

  const session = getSession();
  /** In three dimensions the table of bodies has seven columns of numbers. */
  const wide = $derived(
    panel.name === "Source" || (panel.name === "Inspect" && session.status.dimensions === 3),
  );

  function close(): void {
    document.getElementById(`tab-${panel.name}`)?.focus();
    panel.name = "";
  }
</script>

{#if panel.name}
  <section
    class={["panel card", { wide, brief: panel.name === "Controls" }]}
    aria-labelledby="panel"
    bind:offsetWidth={panel.width}
  >
    <header>
      <h2 id="panel">{panel.name}</h2>
      <IconButton icon={X} label="Close panel" onclick={close} />
    </header>
    {#key panel.name}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <div tabindex={panel.name === "Controls" ? 0 : undefined}>
        {#await PANELS[panel.name][1]() then { default: Contents }}
          <Contents />
        {:catch}
          <p role="alert">This panel did not load. Reload the page.</p>
        {/await}
      </div>
    {/key}
  </section>
{/if}

<style>
  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }
  header {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 8px 8px 2px 18px;
  }
  h2 {
    font-size: 16px;
  }
  div {
    position: relative;
    display: flex;
    flex: auto;
    flex-direction: column;
    gap: 20px;
    overflow: hidden auto;
    padding: 4px 18px 18px;
    outline-offset: -2px;
  }
  @media (max-width: 819px), (max-height: 460px) {
    header {
      position: absolute;
      width: 1px;
      clip-path: inset(50%);
    }
    header :global(button) {
      display: none;
    }
    div {
      gap: 14px;
      padding: 12px 14px;
    }
  }
</style>
