<script lang="ts">
  import { Minus, Plus, Scan } from "lucide";
  import { getSession } from "../state/session.svelte.js";
  import { narrow } from "../state/theme.svelte.js";
  import IconButton from "../ui/IconButton.svelte";

  const FACTOR = 1.5;
  const session = getSession();
</script>

<div class="zoom bar card" role="group" aria-label="Camera">
  <IconButton
    icon={Plus}
    label="Zoom in"
    tip={narrow.current ? "none" : "top"}
    onclick={() => session.act("zoom", FACTOR)}
  />
  <IconButton
    icon={Minus}
    label="Zoom out"
    tip={narrow.current ? "none" : "top"}
    onclick={() => session.act("zoom", 1 / FACTOR)}
  />
  <IconButton
    icon={Scan}
    label="Fit"
    tip={narrow.current ? "none" : "top"}
    onclick={() => session.act("fit")}
  />
</div>
