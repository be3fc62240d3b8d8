"""Opens the files that outputs.rs had the command write, in the working folder."""

import ase.io
import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_array_equal


def read(scene):
    """Checks that all formats hold the same numbers."""
    table = pd.read_csv(f"{scene}.csv", float_precision="round_trip")
    ledger = pd.read_csv(f"{scene}-ledger.csv", float_precision="round_trip")
    frames = ase.io.read(f"{scene}.xyz", ":")
    arrays = np.load(f"{scene}.npz")

    assert_allclose(arrays["time"], np.arange(9) / 4, atol=1e-15)
    assert_array_equal(arrays["time"], ledger.time)
    assert_array_equal(arrays["time"], [frame.info["Time"] for frame in frames])
    assert_array_equal(arrays["count"], ledger.particles)
    assert_array_equal(arrays["count"], [len(frame) for frame in frames])
    assert_array_equal(np.repeat(arrays["time"], arrays["count"]), table.time)
    for array, columns, in_ase in [
        ("id", "id", "id"),
        ("mass", "mass", "masses"),
        ("radius", "radius", "radius"),
        ("position", ["x", "y", "z"], "positions"),
        ("velocity", ["vx", "vy", "vz"], "velo"),
    ]:
        assert_array_equal(arrays[array], table[columns])
        rows = np.concatenate([frame.arrays[in_ase] for frame in frames if len(frame)])
        assert_array_equal(arrays[array], rows)
    flows = ledger.filter(like="flow_").sum(axis=1)
    assert_allclose(ledger.total - ledger.total[0], flows + ledger.remainder, atol=1e-9)
    return table, ledger, frames, arrays


table, ledger, _, arrays = read("spray")
assert arrays["count"].min() < arrays["count"].max() < table.id.nunique()
last = table[table.time == table.time.max()]
assert_allclose(ledger.kinetic.iloc[-1], (last.mass * (last.vx**2 + last.vy**2)).sum() / 2)

table, _, frames, arrays = read("named")
moon = arrays["position"].reshape(9, 2, 3)[:, 1]
assert_allclose(moon[:, 0], np.cos(arrays["time"]), atol=1e-3)
assert list(arrays["names"]) == ["star", "=blue moon"]
assert list(table.name[:2]) == ["star", "'=blue moon"]
assert list(frames[0].arrays["name"]) == ["star", "=blue_moon"]
assert_array_equal(frames[0].cell.lengths(), [4, 5, 1])
