<script lang="ts">
  import { notices } from "../state/notices.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import { narrow } from "../state/theme.svelte.js";
  import IconButton from "../ui/IconButton.svelte";
  import { words } from "../ui/text.js";
  import { TOOLS } from "./tools.js";

  /** `chosen` is called once a tool is in hand. */
  const { chosen }: { chosen: () => void } = $props();
  const session = getSession();

  function choose(tool: string): void {
    const attracts = session.outline.on.includes("gravity");
    session.weight = tool === "orbit" ? "light" : attracts && tool === "body" ? "heavy" : "medium";
    void session.act("choose_tool", tool, session.weight);
    notices.announce(`${words(tool)}. ${TOOLS[tool][1]}`);
    chosen();
  }
</script>

<div class="tools bar card" role="group" aria-label="Tools">
  {#each Object.entries(TOOLS) as [tool, [icon]] (tool)}
    {#if tool === "body" || tool === "pin"}<hr />{/if}
    <IconButton
      {icon}
      label={words(tool)}
      tip={narrow.current ? "none" : "right"}
      aria-pressed={session.status.tool === tool}
      onclick={() => choose(tool)}
    />
  {/each}
</div>

<style>
  hr {
    align-self: stretch;
    margin: 3px 6px;
    border: solid var(--line);
    border-width: 1px 0 0;
  }
  @media (max-width: 819px) {
    hr {
      display: none;
    }
  }
</style>
