<!-- An open scene, with its bars and its panel. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import type { Autosave } from "../keep/autosave.svelte.js";
  import { chooseFile, saveScene } from "../keep/files.js";
  import { recorder } from "../keep/recorder.svelte.js";
  import { type Session, setSession } from "../state/session.svelte.js";
  import "./bench.css";
  import Hint from "./Hint.svelte";
  import Panel from "./Panel.svelte";
  import { covered, panel } from "./panels.svelte.js";
  import Stage from "./Stage.svelte";
  import Tabs from "./Tabs.svelte";
  import TitleBar from "./TitleBar.svelte";
  import Tools from "./Tools.svelte";
  import Transport from "./Transport.svelte";
  import Zoom from "./Zoom.svelte";

  const props: { session: Session; autosave: Autosave } = $props();
  // svelte-ignore state_referenced_locally
  const { session, autosave } = props;
  setSession(session);
  panel.name &&= "Controls";
  let stage: Stage;

  $effect(() => autosave.notice(session.status));
  onDestroy(() => recorder.stop());

  function onkeydown(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    const typing = (event.target as Element).matches(
      "input:not([type]), textarea, [contenteditable]",
    );
    const history = {
      z: () => session.act(event.shiftKey ? "redo" : "undo"),
      y: () => session.act("redo"),
    };
    const actions: Record<string, () => unknown> = {
      s: () => saveScene(session),
      o: chooseFile,
      ...(!typing && history),
    };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  }

  function onbeforeunload(event: Event): void {
    void autosave.flush();
    if (autosave.state === "saving" || autosave.state === "failed") event.preventDefault();
  }
</script>

<svelte:head><title>{session.outline.title || "Untitled"} · Corpuscle</title></svelte:head>
<svelte:window {onkeydown} {onbeforeunload} />
<svelte:document onvisibilitychange={() => (session.forgetAbsence(), autosave.flush())} />

<main class="bench" style:--covered="{covered()}px">
  <TitleBar {autosave} />
  <Tools chosen={() => stage.focus()} />
  <Stage bind:this={stage} />
  <Hint />
  <Zoom />
  <Transport />
  <Tabs />
  <Panel />
</main>
