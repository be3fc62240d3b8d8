<!-- One colour or several, by a picker or by name. -->
<script lang="ts">
  interface Props {
    label: string;
    colors: string[];
    change: (value: string | string[] | null) => Promise<unknown>;
  }

  const { label, colors, change }: Props = $props();
  const first = $derived(/^#[\da-f]{6}/i.exec(colors[0] ?? "")?.[0] ?? "#7f8aa3");

  function write(text: string): void {
    const list = text.split(/[\s,]+/).filter(Boolean);
    void change(list.length > 1 ? list : (list[0] ?? null));
  }
</script>

<input
  aria-label={label}
  placeholder="auto"
  value={colors.join(", ")}
  onchange={({ currentTarget }) => write(currentTarget.value)}
/>
<input
  type="color"
  aria-label="Pick {label}"
  value={first}
  oninput={({ currentTarget }) => change(currentTarget.value)}
/>

<style>
  [type="color"] {
    flex: none;
    width: calc(var(--target) - 2px);
    height: calc(var(--target) - 2px);
    padding: 0;
    cursor: pointer;
  }
  ::-webkit-color-swatch-wrapper {
    padding: 2px;
  }
  ::-webkit-color-swatch {
    border: 0;
    border-radius: 50%;
  }
  ::-moz-color-swatch {
    border: 0;
    border-radius: 50%;
  }
</style>
