<!-- A button that shows an icon, and its name beside the pointer. -->
<script lang="ts">
  import type { IconNode } from "lucide";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import Icon from "./Icon.svelte";

  interface Props extends HTMLButtonAttributes {
    icon: IconNode;
    label: string;
    /** The side on which the name appears. */
    tip?: "top" | "right" | "bottom" | "left" | "none";
  }

  const { icon, label, tip = "left", ...rest }: Props = $props();
</script>

<button type="button" aria-label={label} data-tip={tip} {...rest}><Icon {icon} /></button>

<style>
  button {
    position: relative;
    display: grid;
    flex: none;
    place-items: center;
    width: max(36px, var(--target));
    height: max(36px, var(--target));
    border-radius: 10px;
    color: var(--muted);
    transition: background 0.12s;
  }
  @media (hover: hover) {
    button:hover {
      background: var(--well);
      color: var(--ink);
    }
    button:is(:hover, :focus-visible):not([data-tip="none"])::after {
      content: attr(aria-label);
      position: absolute;
      z-index: 5;
      padding: 4px 9px;
      border-radius: 7px;
      background: var(--ink);
      color: var(--paper);
      font-size: 12px;
      font-weight: 500;
      white-space: nowrap;
      pointer-events: none;
    }
  }
  button[aria-pressed="true"] {
    background: var(--accent);
    color: var(--on-accent);
  }
  [data-tip="top"]::after {
    bottom: calc(100% + 10px);
  }
  [data-tip="bottom"]::after {
    top: calc(100% + 10px);
  }
  [data-tip="left"]::after {
    right: calc(100% + 8px);
  }
  [data-tip="right"]::after {
    left: calc(100% + 10px);
  }
</style>
