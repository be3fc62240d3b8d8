<!-- A scene's real picture: still, or playing while `live`. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Call } from "../engine/engine.js";
  import { develop } from "../keep/picture.js";
  import { calm, theme } from "../state/theme.svelte.js";
  import { getDarkroom, type Subject } from "./darkroom.js";

  interface Props {
    subject: Subject;
    live: boolean;
    /** The scene's pixels to one of the page's. */
    shrink?: number;
  }

  const { subject, live, shrink = 1.7 }: Props = $props();
  const darkroom = getDarkroom();
  let canvas: HTMLCanvasElement;
  let [width, height] = $state([0, 0]);
  let seen = $state(false);
  let developed = $state(false);
  let call = $state<Call>();

  async function paint(call: Call): Promise<void> {
    const across = width * shrink;
    const frame = await call("picture");
    if (!canvas) return;
    const size = [width, height].map((side) => Math.round(side * Math.min(2, devicePixelRatio)));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    develop(frame, across, canvas);
    developed = true;
  }

  function frameUp(call: Call): void {
    void call("set_theme", ...theme.colors);
    void call("resize", width * shrink, height * shrink, new Float64Array(4));
  }

  let started = false;
  $effect(() => {
    if (!seen || !width || started) return;
    started = true;
    untrack(() => darkroom.expose(subject, frameUp, paint)).then((opened) => (call = opened));
  });

  $effect(() => {
    if (!call || !width) return;
    frameUp(call);
    void paint(call);
  });

  $effect(() => {
    const playing = call;
    if (!playing || !live || !seen || calm.current) return;
    let stopped = false;
    (async () => {
      for (let last = performance.now(); !stopped;) {
        const now = await new Promise(requestAnimationFrame);
        await playing("skip", Math.min(0.1, Math.max(0, now - last) / 1000), 10);
        last = now;
        await paint(playing);
      }
    })().catch(() => {});
    return () => (stopped = true);
  });

  function watch(element: Element): () => void {
    const observer = new IntersectionObserver(
      (entries) => (seen = entries.at(-1)!.isIntersecting),
      { rootMargin: "120px" },
    );
    observer.observe(element);
    return () => observer.disconnect();
  }
</script>

<div bind:clientWidth={width} bind:clientHeight={height} {@attach watch}>
  <canvas bind:this={canvas} class={{ developed }}></canvas>
</div>

<style>
  div,
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }
  canvas {
    opacity: 0;
    transition: opacity 0.25s;
  }
  .developed {
    opacity: 1;
  }
</style>
