<!-- The exact state of the run, and a way to any tick. -->
<script lang="ts">
  import type { Vitals } from "../engine/protocol.js";
  import { liveValue } from "../state/reading.svelte.js";
  import { getSession } from "../state/session.svelte.js";
  import { short } from "../ui/text.js";

  const session = getSession();
  const vitals = liveValue<Vitals>(() => session.call("vitals"));
  const { tick, hash, error = 0, springs }: Partial<Vitals> = $derived(vitals.current ?? {});
  let goal = $state("");

  function onsubmit(event: Event): void {
    event.preventDefault();
    void session.act("seek", Number(goal));
  }
</script>

<section class="card stack" aria-label="This moment">
  <dl>
    <dt>Tick</dt>
    <dd>{tick}</dd>
    <dt>Particles</dt>
    <dd>{session.status.count}</dd>
    <dt>Springs</dt>
    <dd>{springs}</dd>
    <dt>Energy error</dt>
    <dd>{short(error ?? Infinity, 2)}</dd>
    <dt>Hash</dt>
    <dd>{hash}</dd>
  </dl>
  <form {onsubmit}>
    <input
      aria-label="Go to tick"
      placeholder="Go to tick"
      inputmode="numeric"
      pattern="\s*\d+\s*"
      required
      bind:value={goal}
    />
    <button class="button">Go</button>
  </form>
</section>

<style>
  section {
    position: absolute;
    inset: auto 4px calc(100% + 8px) auto;
    width: 270px;
    padding: 12px;
    font-size: 13px;
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 4px 12px;
  }
  dt {
    color: var(--muted);
  }
  dd {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  form {
    display: flex;
    align-items: center;
    gap: 6px;
  }
</style>
