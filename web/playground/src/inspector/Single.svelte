<!-- A value that stands at the top of the scene by itself. -->
<script lang="ts">
  import { sceneValue } from "../state/reading.svelte.js";
  import Field from "./Field.svelte";
  import { shapeAt } from "./schema.js";

  const { path }: { path: string } = $props();
  const value = sceneValue(() => path);
</script>

<Field {path} shape={shapeAt([path])!} value={value.current} />
