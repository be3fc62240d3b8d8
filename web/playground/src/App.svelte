<script lang="ts">
  const names = Object.keys(import.meta.glob("../../../scenes/*.json", { query: "?url" })).map(
    (path) => path.replace(/.*\/|\.json$/g, ""),
  );
  const open = new URLSearchParams(location.search).get("scene");
  import(/* @vite-ignore */ new URL("corpuscle.js", location.href).href);
</script>

<main>
  {#if open}
    <corpuscle-scene preset={open} controls style="height: 96dvh; aspect-ratio: auto"
    ></corpuscle-scene>
  {:else}
    <h1>Corpuscle</h1>
    {#each names as name (name)}
      <a href="?scene={name}" style="display: inline-block; width: 20rem; margin: 0.5rem">
        <corpuscle-scene preset={name} inert></corpuscle-scene>{name}
      </a>
    {/each}
  {/if}
</main>
