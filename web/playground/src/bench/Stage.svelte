<!-- The picture, and the pointers and keys that work on it. -->
<script lang="ts">
  import { type InputTarget, listen, Phase } from "../../../element/src/input.js";
  import { notices } from "../state/notices.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import { narrow, theme } from "../state/theme.svelte.js";
  import { covered } from "./panels.svelte.js";
  import { getScreen } from "./screen.js";

  /** By each `Response` of Rust. */
  const CURSORS = ["", "grab", "grabbing", "move"];
  const CAPTURED = 3;
  const STEPS: Record<string, number> = { ",": -1, ".": 1 };

  const session = getSession();
  let host: HTMLElement;
  let response = $state(0);
  let box = $state.raw<ResizeObserverEntry>();
  /** Pixels that the bars cover at the left, top, right and bottom. */
  const insets = $derived(narrow.current ? [0, 44, 0, 0] : [72, 56, covered(), 68]);
  const tool = $derived(session.status.tool);

  export function focus(): void {
    host.focus();
  }

  // The worker answers too late for the browser, so every press is captured and every plain key is taken.
  const target: InputTarget = {
    pointer(phase, ...rest) {
      if (phase === Phase.Down) notices.clearErrors();
      session.call("pointer", phase, ...rest).then((now) => (response = now), notices.fail);
      if (phase !== Phase.Move || response > 1 || tool !== "move") session.refresh();
      return phase === Phase.Down ? CAPTURED : 0;
    },
    wheel: (...args) => !!session.act("wheel", ...args),
    key(key, shift) {
      if (key in STEPS) return !!session.act("step", STEPS[key]);
      return (
        /^(.|Arrow.*|Enter|Escape|Delete|Backspace)$/.test(key) && !!session.act("key", key, shift)
      );
    },
  };

  $effect(() => void session.act("set_theme", ...theme.colors));

  function play(host: HTMLElement): () => void {
    const life = new AbortController();
    const { element, surface } = getScreen();
    let sized = false;
    function paint(): void {
      if (!sized) return;
      surface.paint(() => session.frame);
      if (element.parentNode !== host) host.prepend(element);
    }
    element.addEventListener("lost", paint, { signal: life.signal });
    const sizes = new ResizeObserver((entries) => (box = entries.at(-1)));
    $effect(() => {
      const entry = box;
      if (!entry) return;
      session.size = [entry.contentRect.width, entry.contentRect.height];
      void session.act("resize", ...session.size, new Float64Array(insets)).then(() => {
        if (life.signal.aborted) return;
        surface.resize(entry);
        sized = true;
        session.refresh();
      });
    });
    sizes.observe(host);
    session.painters.add(paint);
    listen(host, target, life.signal);
    return () => {
      life.abort();
      sizes.disconnect();
      session.painters.delete(paint);
      element.remove();
    };
  }

  $effect(() => {
    host.focus({ focusVisible: false });
    return play(host);
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  bind:this={host}
  role="application"
  tabindex="0"
  aria-label="Scene"
  aria-describedby="stage-keys"
  style:background={session.status.background}
  style:--cursor={tool === "move" ? CURSORS[response] || "default" : "crosshair"}
>
  <span id="stage-keys" hidden>
    Space plays and pauses. N and P choose a particle, and the arrows move it. With a tool chosen,
    the arrows move a cursor and Enter uses the tool there.
  </span>
</div>

<style>
  div {
    position: relative;
    overflow: hidden;
    cursor: var(--cursor) !important;
    outline-offset: -2px;
    touch-action: none;
    -webkit-user-select: none;
    user-select: none;
  }
  /* While the worker catches up with a new size, the last picture keeps its shape. */
  div :global(canvas) {
    object-fit: cover;
  }
</style>
