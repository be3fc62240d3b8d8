<!-- A link inside the playground, which loads no page. -->
<script lang="ts">
  import type { HTMLAnchorAttributes } from "svelte/elements";
  import { app } from "../state/app.svelte.js";

  const { href, children, ...rest }: HTMLAnchorAttributes & { href: string } = $props();

  function onclick(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void app.go(href);
  }
</script>

<a {href} {onclick} {...rest}>{@render children?.()}</a>
