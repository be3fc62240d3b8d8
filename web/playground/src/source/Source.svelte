<!-- The scene's text. While it has a mistake, the last good scene goes on. -->
<script lang="ts">
  import type { EditorView } from "@codemirror/view";
  import { onMount } from "svelte";
  import { getSession } from "../state/session.svelte.js";
  import { createEditor, markMistake, type Mistake, showText } from "./editor.js";

  /** Milliseconds after the last key at which the text is tried. */
  const PAUSE = 350;
  /** A longer text would hold up the page. */
  const LONGEST = 1_000_000;
  const session = getSession();
  const revision = $derived(session.status.revision);
  let host: HTMLElement;
  let editor: EditorView;
  let mistake = $state.raw<Mistake | null>(null);
  let tooLong = $state(false);
  let timer: ReturnType<typeof setTimeout> | undefined;

  function typed(): void {
    session.draft = editor.state.doc.toString();
    clearTimeout(timer);
    timer = setTimeout(submit, PAUSE);
  }

  async function submit(): Promise<void> {
    const text = session.draft;
    if (text === undefined) return;
    const found = JSON.parse(await session.call("write_source", text));
    session.refresh();
    if (text !== session.draft) return;
    markMistake(editor, (mistake = found));
    if (!found) session.draft = undefined;
  }

  async function read(): Promise<void> {
    const text = await session.call("source");
    if (session.draft !== undefined) return;
    tooLong = text.length > LONGEST;
    showText(editor, tooLong ? "" : text);
    markMistake(editor, (mistake = null));
  }

  function goTo({ offset }: Mistake): void {
    editor.dispatch({
      selection: { anchor: Math.min(offset, editor.state.doc.length) },
      scrollIntoView: true,
    });
    editor.focus();
  }

  onMount(() => {
    editor = createEditor(host, typed);
    if (session.draft !== undefined) showText(editor, session.draft);
    void submit();
    return () => editor.destroy();
  });

  $effect(() => {
    void revision;
    if (session.draft === undefined) void session.slide("source", read);
  });
</script>

{#if tooLong}
  <p class="note">
    This scene's text is too long to edit here. Save it under Share, and use an editor of your own.
  </p>
{/if}
<div class="editor" hidden={tooLong} bind:this={host}></div>
{#if mistake}
  <div class="mistake">
    <p role="alert">{mistake.message}</p>
    <div class="row">
      <span class="note">The last good scene goes on.</span>
      <button class="button" onclick={() => goTo(mistake!)}>Go there</button>
      <button class="button" onclick={() => (session.draft = undefined)}>Discard</button>
    </div>
  </div>
{/if}

<style>
  .editor {
    flex: 1;
    min-height: 0;
    margin: -4px -14px -12px;
  }
  .mistake {
    margin: 0 -8px -8px;
    padding: 8px 8px 8px 12px;
    border: 1px solid var(--danger);
    border-radius: 12px;
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  p[role] {
    max-height: 4.5em;
    margin-bottom: 4px;
    overflow: hidden;
    color: var(--danger);
  }
  span {
    flex: 1;
  }
</style>
