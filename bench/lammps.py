"""Runs LAMMPS on springs or on soft discs, in two dimensions."""

import re
from collections.abc import Callable

import numpy as np

from harness import SCRATCH, Bodies, Timing, output


def runner(
    name: str,
    bodies: Bodies,
    bonds: np.ndarray | None,
    box: tuple[float, float],
    settings: str,
    steps: int,
) -> Callable[[], Timing]:
    """`bonds` has rows of type (1 or 2) and the indices of two ends. Every mass is 1."""
    data, count = SCRATCH / "lammps.data", len(bodies)
    with data.open("w") as file:
        file.write(f"bench\n\n{count} atoms\n1 atom types\n")
        if bonds is not None:
            file.write(f"{len(bonds)} bonds\n2 bond types\n")
        file.write("{0} {1} xlo xhi\n{0} {1} ylo yhi\n-0.5 0.5 zlo zhi\n".format(*box))
        file.write("\nMasses\n\n1 1\n\nAtoms\n\n")
        kind, rows = "1" if bonds is None else "1 1", bodies.tolist()
        file.writelines(f"{i} {kind} {r[1]} {r[2]} 0\n" for i, r in enumerate(rows, 1))
        file.write("\nVelocities\n\n")
        file.writelines(f"{i} {r[4]} {r[5]} 0\n" for i, r in enumerate(rows, 1))
        if bonds is not None:
            file.write("\nBonds\n\n")
            numbered = enumerate(bonds.tolist(), 1)
            file.writelines(f"{i} {t} {a + 1} {b + 1}\n" for i, (t, a, b) in numbered)
    script = (
        f"""
        dimension 2
        boundary f f p
        atom_style {"atomic" if bonds is None else "bond"}
        special_bonds lj/coul 1 1 1
        read_data {data}
        {settings}
        fix move all nve
        thermo_style custom step etotal
        thermo_modify format float %.17g
        """
        + 3 * f"run {steps}\n"
    )

    def run() -> Timing:
        log = output("lmp", "-log", "none", "-nocite", text=script)
        loops = re.findall(r"Loop time of (\S+).*?([\d.]+)% CPU use", log, re.DOTALL)
        seconds = min(float(wall) * float(share) / 100 for wall, share in loops)
        first, *_, last = map(float, re.findall(r"^ *\d+ +(-?\d\S*) *$", log, re.MULTILINE))
        return Timing(name, seconds / steps, abs(last / first - 1))

    return run
