<script lang="ts">
  import { BrickWall, FolderOpen, Moon, Orbit, Sun } from "lucide";
  import { onDestroy } from "svelte";
  import { chooseFile } from "../keep/files.js";
  import logo from "../logo.svg";
  import { theme } from "../state/theme.svelte.js";
  import Icon from "../ui/Icon.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import Link from "../ui/Link.svelte";
  import Card from "./Card.svelte";
  import { type Entry, findScene, shelves } from "./catalog.js";
  import { Darkroom, setDarkroom, type Subject } from "./darkroom.js";
  import Preview from "./Preview.svelte";
  import Works from "./Works.svelte";

  /** The header moves for so many milliseconds, and then only under the pointer. */
  const GREETING = 5000;
  const darkroom = setDarkroom(new Darkroom());
  let live = $state(true);
  const greeting = setTimeout(() => (live = false), GREETING);
  onDestroy(() => (darkroom.dispose(), clearTimeout(greeting)));

  const subjectOf = (entry: Entry): Subject => ({
    ...entry,
    opening: () => ["from_text", entry.text],
  });
</script>

<svelte:head><title>Corpuscle</title></svelte:head>

<!-- svelte-ignore a11y_no_static_element_interactions -->
<header onpointerenter={() => (live = true)} onpointerleave={() => (live = false)}>
  <div class="sky">
    <Preview subject={subjectOf(findScene("constellation"))} {live} shrink={1} />
  </div>
  <div class="column">
    <div class="brand">
      <img src={logo} alt="" width="30" height="30" />
      <h1>Corpuscle</h1>
      <IconButton
        icon={theme.dark ? Sun : Moon}
        label={theme.dark ? "Light theme" : "Dark theme"}
        tip="left"
        onclick={() => theme.toggle()}
      />
    </div>
    <p class="motto">Physics you can touch.</p>
    <p class="lead">
      Fling a planet, tear a cloth, melt a crystal. Then measure it, rewind it, and share it as a
      link.
    </p>
    <div class="row">
      <Link class="button primary large" href="?scene=space">
        <Icon icon={Orbit} />Build in space
      </Link>
      <Link class="button large" href="?scene=room"><Icon icon={BrickWall} />Build in a room</Link>
      <button class="button large" onclick={chooseFile}>
        <Icon icon={FolderOpen} />Open a file
      </button>
    </div>
  </div>
</header>

<main class="column">
  <Works />
  {#each shelves.filter(([, entries]) => entries.length) as [heading, entries] (heading)}
    <section aria-label={heading}>
      <h2>{heading}</h2>
      <ul class={["shelf", { small: entries.length === 4 }]}>
        {#each entries as entry (entry.name)}
          <Card
            href="?scene={entry.name}"
            title={entry.title}
            text={entry.description}
            subject={subjectOf(entry)}
          />
        {/each}
      </ul>
    </section>
  {/each}
</main>

<footer class="column note">
  Everything runs and stays in your browser. Drop a scene, or a table of bodies, anywhere on this
  page.
</footer>

<style>
  header {
    position: relative;
  }
  .sky {
    position: absolute;
    inset: 0;
    mask: linear-gradient(100deg, #0001 25%, #000 70%), linear-gradient(#000 70%, #0000);
    mask-composite: intersect;
  }
  .column {
    position: relative;
    max-width: 1240px;
    margin: auto;
    padding: 0 clamp(16px, 4vw, 40px);
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 10px;
    height: 68px;
  }
  h1 {
    flex: 1;
    font-size: 19px;
  }
  .motto {
    margin-top: clamp(12px, 3vw, 36px);
    font-size: clamp(32px, 5vw, 54px);
    font-weight: 700;
    line-height: 1.1;
    letter-spacing: -0.03em;
  }
  .lead {
    max-width: 30em;
    margin: 14px 0 24px;
    color: var(--muted);
    font-size: clamp(15px, 1.6vw, 18px);
  }
  .row {
    padding-bottom: 12px;
  }
  main :global(h2) {
    margin: 38px 0 14px;
    font-size: 20px;
  }
  main :global(.shelf) {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr));
    gap: 20px;
    padding: 0;
    list-style: none;
  }
  main :global(.shelf.small) {
    grid-template-columns: repeat(auto-fill, minmax(min(250px, 100%), 1fr));
  }
  @media (max-width: 560px) {
    main :global(.shelf.works) {
      grid-template-columns: 1fr 1fr;
      gap: 12px;
    }
  }
  footer.column {
    padding-block: 48px;
    text-align: center;
  }
</style>
