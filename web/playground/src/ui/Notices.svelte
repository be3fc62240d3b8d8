<script lang="ts">
  import { CircleAlert, X } from "lucide";
  import type { Snippet } from "svelte";
  import { notices } from "../state/notices.svelte.js";
  import Icon from "./Icon.svelte";
  import IconButton from "./IconButton.svelte";

  /** `children` are messages that keep their own time. */
  const { children }: { children: Snippet } = $props();
</script>

<section aria-label="Messages">
  <div class="unseen" role="status">{notices.announcement}</div>
  <div class="stack" aria-live="polite">
    {#each notices.shown as { id, text, error, action } (id)}
      <div class="card">
        {#if error}<span><Icon icon={CircleAlert} /></span>{/if}
        <p role={error ? "alert" : undefined}>{text}</p>
        {#if action}
          <button class="button" onclick={() => (action[1](), notices.dismiss(id))}>
            {action[0]}
          </button>
        {/if}
        <IconButton icon={X} label="Dismiss" tip="none" onclick={() => notices.dismiss(id)} />
      </div>
    {/each}
    {@render children()}
  </div>
</section>

<style>
  section {
    position: fixed;
    inset: 68px 0 auto;
    z-index: 8;
    width: fit-content;
    max-width: min(34rem, 100% - 24px);
    margin: auto;
  }
  .card {
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 4px 4px 4px 14px;
  }
  span {
    display: flex;
    color: var(--danger);
  }
  p {
    flex: 1;
    padding-block: 6px;
    overflow-wrap: anywhere;
  }
</style>
