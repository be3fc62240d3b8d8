<!-- What has been autosaved in this browser. -->
<script lang="ts">
  import { Trash } from "lucide";
  import { onDestroy } from "svelte";
  import type { Opening } from "../engine/protocol.js";
  import { deleteWork, listWorks, loadWork, saveWork, type Work } from "../keep/works.js";
  import { app } from "../state/app.svelte.js";
  import { notices } from "../state/notices.svelte.js";
  import IconButton from "../ui/IconButton.svelte";
  import Card from "./Card.svelte";
  import { Darkroom, setDarkroom } from "./darkroom.js";

  const FIRST_SHOWN = 4;
  const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  // Its own, so that a heavy piece of work holds up no picture of the gallery's.
  const darkroom = setDarkroom(new Darkroom());
  onDestroy(() => darkroom.dispose());
  let works = $state.raw<Work[]>([]);
  let all = $state(false);

  $effect(() => {
    void app.saves;
    // Where storage is refused there is nothing to list; saving says so.
    listWorks().then(
      (found) => (works = found),
      () => {},
    );
  });

  async function opening({ id }: Work): Promise<Opening> {
    const { text, checkpoint } = (await loadWork(id)).kept;
    // A large run gets no picture.
    if (checkpoint instanceof Blob || !checkpoint.length) return ["from_text", "{}"];
    return ["from_autosave", text, checkpoint];
  }

  async function remove({ id, title }: Work): Promise<void> {
    const { kept, draft } = await loadWork(id);
    await deleteWork(id);
    app.saves++;
    const restore = (): void =>
      void saveWork(undefined, title, { kept, draft }).then(() => app.saves++, notices.fail);
    notices.tell(`Deleted ${title || "Untitled"}.`, ["Undo", restore]);
  }
</script>

{#if works.length}
  <section aria-labelledby="works">
    <h2 id="works">Your work</h2>
    <ul class="shelf small works">
      {#each all ? works : works.slice(0, FIRST_SHOWN) as work (work.stamp)}
        {const title = $derived(work.title || "Untitled")}
        <Card
          href="?work={work.id}"
          {title}
          text={date.format(work.saved)}
          subject={{ opening: () => opening(work), seconds: 2, presses: [] }}
        >
          <span>
            <IconButton
              icon={Trash}
              label="Delete {title}"
              tip="none"
              onclick={() => remove(work).catch(notices.fail)}
            />
          </span>
        </Card>
      {/each}
    </ul>
    {#if !all && works.length > FIRST_SHOWN}
      <button class="button" onclick={() => (all = true)}>Show all {works.length}</button>
    {/if}
  </section>
{/if}

<style>
  span {
    position: absolute;
    inset: 6px 6px auto auto;
    border-radius: 10px;
    background: var(--surface);
  }
  .button {
    margin-top: 14px;
  }
</style>
