<script lang="ts">
  import { notices } from "../state/notices.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import Icon from "../ui/Icon.svelte";
  import { words } from "../ui/text.js";
  import { TOOLS } from "./tools.js";

  /** `chosen` is called once a tool is in hand. */
  const { chosen }: { chosen: () => void } = $props();
  const session = getSession();

  function choose(tool: string): void {
    session.choose(tool);
    notices.clearErrors();
    notices.announce(`${words(tool)}. ${TOOLS[tool][1]}`);
    chosen();
  }
</script>

<div class="tools bar card" role="group" aria-label="Tools">
  {#each Object.entries(TOOLS) as [tool, [icon, hint]] (tool)}
    {#if tool === "body" || tool === "pin"}<hr />{/if}
    <button
      aria-label={words(tool)}
      aria-pressed={session.status.tool === tool}
      title={hint || "Select, drag and fling"}
      onclick={() => choose(tool)}
    >
      <Icon {icon} /><span>{words(tool)}</span>
    </button>
  {/each}
</div>

<style>
  button {
    display: grid;
    flex: none;
    place-content: center;
    justify-items: center;
    gap: 1px;
    width: 50px;
    height: 46px;
    border-radius: 10px;
    color: var(--muted);
    font-size: 10.5px;
    font-weight: 500;
    transition: background 0.12s;
  }
  @media (hover: hover) {
    button:hover {
      background: var(--well);
      color: var(--ink);
    }
  }
  button[aria-pressed="true"] {
    background: var(--accent);
    color: var(--on-accent);
  }
  hr {
    align-self: stretch;
    margin: 3px 6px;
    border: solid var(--line);
    border-width: 1px 0 0;
  }
  @media (min-width: 820px) and (min-height: 461px) and (max-height: 719px) {
    button {
      width: 38px;
      height: 36px;
    }
    span {
      display: none;
    }
  }
  @media (max-width: 819px), (max-height: 460px) {
    button {
      font-size: clamp(8px, 2.4vw, 10.5px);
      letter-spacing: -0.02em;
    }
    hr {
      display: none;
    }
  }
</style>
