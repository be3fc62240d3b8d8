<script lang="ts">
  import { Code, Download, FileCode, FolderOpen, type IconNode, Image, Link, Video } from "lucide";
  import { chooseFile, download, saveScene } from "../keep/files.js";
  import { photograph } from "../keep/picture.js";
  import { recorder } from "../keep/recorder.svelte.js";
  import { LINK_PREFIX } from "../state/app.svelte.js";
  import { notices } from "../state/notices.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import Icon from "../ui/Icon.svelte";
  import Switch from "../ui/Switch.svelte";

  /** Some mail and chat programs cut a longer address. */
  const LONG_LINK = 8000;
  const session = getSession();
  const beside = (file: string): string => new URL(file, location.href).href;
  const edits = $derived(session.status.edits);
  const title = $derived(session.outline.title);
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  let recorded = $state(false);
  /** What was made last. It no longer holds after a change. */
  let made = $derived.by<{ link?: string; snippet?: string }>(() => (void [edits, recorded], {}));

  async function copy(kind: "link" | "snippet", text: string): Promise<void> {
    made = { [kind]: text };
    try {
      await navigator.clipboard.writeText(text);
      notices.tell("Copied.");
    } catch {
      notices.tell("This browser keeps its clipboard to itself. Copy the text from the panel.");
    }
  }

  const copyLink = async (): Promise<void> =>
    copy("link", beside(location.pathname) + LINK_PREFIX + (await session.call("link", recorded)));
  const copySnippet = async (): Promise<void> =>
    copy("snippet", await session.call("snippet", beside("corpuscle.js")));

  async function savePage(): Promise<void> {
    const response = await fetch("standalone.js");
    if (!response.ok)
      throw new Error(
        `The page's script, standalone.js, is missing from this site (${response.status}).`,
      );
    download(title, ".html", await session.call("page", await response.text()));
  }

  async function attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      notices.fail(error);
    }
  }
</script>

{#snippet item(icon: IconNode, label: string, note: string, action: () => unknown)}
  <button class="item" onclick={() => attempt(action)}>
    <Icon {icon} size={20} /><span><b>{label}</b> <span class="note">{note}</span></span>
  </button>
{/snippet}

<section class="stack">
  <h3 class="heading">Link</h3>
  <p class="note">The whole scene is in the link itself. Nothing is uploaded.</p>
  <Switch label="Replay my drags and changes" checked={recorded} change={(on) => (recorded = on)} />
  <button class="button primary large" onclick={() => attempt(copyLink)}>
    <Icon icon={Link} />Copy link
  </button>
  {#if made.link}
    <input
      aria-label="Link"
      readonly
      value={made.link}
      onfocus={(event) => event.currentTarget.select()}
    />
    {#if local}
      <p class="note">
        This playground runs on your own computer, so the link opens only here. To reach others,
        save a web page.
      </p>
    {/if}
    {#if made.link.length > LONG_LINK}
      <p class="note">
        It has {made.link.length} characters, which some mail and chat programs cut short.
      </p>
    {/if}
  {/if}
</section>
<section>
  <h3 class="heading">Take it with you</h3>
  {@render item(Download, "Save scene", "A file for here, the command or Python", () =>
    saveScene(session),
  )}
  {@render item(FileCode, "Save web page", "One HTML file that plays offline", savePage)}
  {@render item(Code, "Copy embed code", "Two tags for your own page", copySnippet)}
  {#if made.snippet}<textarea aria-label="Embed code" rows="5" readonly value={made.snippet}
    ></textarea>{/if}
  {@render item(Image, "Save picture", "A PNG of this moment", async () =>
    download(title, ".png", await photograph(session)),
  )}
  {@render item(
    Video,
    recorder.recording ? "Stop recording" : "Record video",
    "What you see, drags and all",
    () => (recorder.recording ? recorder.stop() : recorder.start(session)),
  )}
  {@render item(FolderOpen, "Open a file", "A scene, or a table of bodies", chooseFile)}
</section>

<style>
  .item {
    display: flex;
    align-items: center;
    gap: 14px;
    width: calc(100% + 16px);
    margin: 4px -8px 0;
    padding: 7px 10px;
    border-radius: 10px;
    color: var(--accent);
    text-align: left;
  }
  .item:hover {
    background: var(--well);
  }
  b {
    display: block;
    color: var(--ink);
    font-weight: 500;
  }
</style>
