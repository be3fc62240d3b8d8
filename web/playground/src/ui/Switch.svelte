<script lang="ts">
  interface Props {
    label: string;
    checked: boolean;
    change: (on: boolean) => unknown;
  }

  const { label, checked, change }: Props = $props();
</script>

<label>
  {label}
  <input
    type="checkbox"
    role="switch"
    {checked}
    onchange={(event) => change(event.currentTarget.checked)}
  />
</label>

<style>
  label {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    cursor: pointer;
  }
</style>
