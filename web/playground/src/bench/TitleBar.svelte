<script lang="ts">
  import { ArrowLeft, Redo2, Undo2 } from "lucide";
  import type { Autosave } from "../keep/autosave.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import Icon from "../ui/Icon.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import Link from "../ui/Link.svelte";

  const STATES = { none: "", saving: "Saving", saved: "Saved", failed: "Not saved" };
  const { autosave }: { autosave: Autosave } = $props();
  const session = getSession();
</script>

<div class="title bar card">
  <Link href={location.pathname} aria-label="Gallery" title="Gallery">
    <Icon icon={ArrowLeft} />
  </Link>
  <div class="name">
    <h1>{session.outline.title || "Untitled"}</h1>
    <input
      aria-label="Title"
      title="Rename"
      value={session.outline.title}
      onchange={({ currentTarget }) => session.set("title", currentTarget.value.trim())}
      onkeydown={({ key, currentTarget }) => key === "Enter" && currentTarget.select()}
    />
  </div>
  {#if autosave.state !== "none"}<span class="note">{STATES[autosave.state]}</span>{/if}
  <IconButton
    icon={Undo2}
    label="Undo"
    tip="bottom"
    aria-disabled={!session.status.can_undo}
    onclick={() => session.act("undo")}
  />
  <IconButton
    icon={Redo2}
    label="Redo"
    tip="bottom"
    aria-disabled={!session.status.can_redo}
    onclick={() => session.act("redo")}
  />
</div>

<style>
  div :global(a) {
    display: grid;
    flex: none;
    place-items: center;
    width: max(36px, var(--target));
    height: max(36px, var(--target));
    border-radius: 10px;
  }
  div :global(a:hover) {
    background: var(--well);
  }
  .name {
    position: relative;
    display: grid;
    align-items: center;
    min-width: 0;
    border-radius: 7px;
  }
  .name:hover {
    background: var(--well);
  }
  .name:focus-within {
    width: 16em;
  }
  input {
    position: absolute;
    padding: 0 6px;
    font-size: max(14.5px, var(--input-size));
    font-weight: 600;
  }
  input:not(:focus) {
    opacity: 0;
  }
  h1 {
    overflow: hidden;
    padding: 4px 6px;
    font-size: 14.5px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  span {
    flex: none;
    min-width: 3.4em;
    font-size: 12px;
  }
</style>
