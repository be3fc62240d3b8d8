<script lang="ts">
  import type { Snippet } from "svelte";
  import Link from "../ui/Link.svelte";
  import type { Subject } from "./darkroom.js";
  import Preview from "./Preview.svelte";

  interface Props {
    href: string;
    title: string;
    text: string;
    subject: Subject;
    children?: Snippet;
  }

  const { href, title, text, subject, children }: Props = $props();
  let live = $state(false);
  const wake = (): boolean => (live = true);
  const rest = (): boolean => (live = false);
</script>

<li class="card" onpointerenter={wake} onpointerleave={rest} onfocusin={wake} onfocusout={rest}>
  <div class="picture"><Preview {subject} {live} /></div>
  <h3><Link {href}>{title}</Link></h3>
  <p>{text}</p>
  {@render children?.()}
</li>

<style>
  li {
    position: relative;
    overflow: hidden;
    border-radius: 16px;
    box-shadow: none;
    transition:
      translate 0.15s,
      box-shadow 0.15s;
  }
  li:hover {
    translate: 0 -3px;
    box-shadow: var(--shadow);
  }
  li:has(:global(a:focus-visible)) {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  .picture {
    position: relative;
    aspect-ratio: 16 / 10;
    background: var(--well);
  }
  h3 {
    margin: 14px 16px 4px;
    font-size: 16px;
    overflow-wrap: anywhere;
  }
  h3 :global(a) {
    outline: none;
  }
  h3 :global(a::after) {
    content: "";
    position: absolute;
    inset: 0;
  }
  p {
    margin: 0 16px 16px;
    color: var(--muted);
    font-size: 13.5px;
  }
</style>
