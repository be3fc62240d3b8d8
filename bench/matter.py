"""Springs, discs and atoms: the time of one whole tick."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import lammps
from harness import Bodies, Json, Line, Timing, crate, race, start_of, ticks

VERLET = {"step": 0.05, "integrator": "verlet"}


def lattice(side: int, **more: object) -> Json:
    net = {"size": [side, side], "diagonals": True, "temperature": 0.001, **more}
    return {"time": VERLET, "lattices": [net]}


def lattice_bonds(side: int) -> np.ndarray:
    i = np.arange(side * side).reshape(side, side)
    ends = (
        (1, i[:, :-1], i[:, 1:]),
        (1, i[:-1], i[1:]),
        (2, i[:-1, :-1], i[1:, 1:]),
        (2, i[:-1, 1:], i[1:, :-1]),
    )
    return np.vstack([np.c_[np.full(a.size, kind), a.ravel(), b.ravel()] for kind, a, b in ends])


def harmonic(bodies: Bodies, bonds: np.ndarray, steps: int, sort: bool) -> Callable[[], Timing]:
    # Its bond energy is K·(r − r₀)², so K is half the stiffness.
    settings = f"""
        bond_style harmonic
        bond_coeff 1 0.5 1
        bond_coeff 2 0.5 {math.sqrt(2)}
        neigh_modify once yes
        atom_modify sort {1_000_000 * sort} 4
        timestep {VERLET["step"]}
        """
    box = (-100, bodies[:, 1:3].max() + 100)
    return lammps.runner("LAMMPS", bodies, bonds, box, settings, steps)


def lattices() -> Iterator[Line]:
    for side, steps, rounds in ((24, 5000, 3), (256, 100, 3), (1000, 10, 1)):
        scene = lattice(side)
        peer = harmonic(start_of(scene), lattice_bonds(side), steps, sort=False)
        timings = race(partial(ticks, scene, steps), peer, rounds=rounds)
        yield Line(f"Lattice with diagonals, {side}²", *timings, 6)


def network() -> Iterator[Line]:
    """A lattice that has lost a fifth of its springs, with bodies and springs listed at random."""
    side, steps, random = 256, 100, np.random.default_rng(1)
    order = random.permutation(side * side)
    bodies, bonds = start_of(lattice(side))[order], random.permutation(lattice_bonds(side))
    bonds = bonds[: len(bonds) * 4 // 5]
    bonds[:, 1:] = np.argsort(order)[bonds[:, 1:]]
    scene = {"dimensions": 2, "time": VERLET, "bodies": [{} for _ in bodies]}
    scene["springs"] = [{"between": ends} for ends in bonds[:, 1:].tolist()]
    timings = race(partial(ticks, scene, steps, bodies), harmonic(bodies, bonds, steps, sort=True))
    yield Line(f"{len(bonds):,} springs in no pattern", *timings, 2.5)


def gas(count: int) -> Json:
    """Discs of diameter 1 that cover 30% of a box."""
    side = math.sqrt(count * math.pi / 4 / 0.3)
    return {
        "time": {"step": 1 / 60},
        "box": {"min": [0, 0], "max": [side, side], "edges": "bounce"},
        "collisions": {"mode": "bounce"},
        "clouds": [{"shape": "gas", "count": count, "radius": 0.5, "temperature": 1}],
    }


def discs() -> Iterator[Line]:
    scene, steps = gas(10_000), 300
    bodies, side = start_of(scene), scene["box"]["max"][0]
    settings = f"""
        pair_style soft 1
        pair_coeff 1 1 100
        neighbor 1 bin
        neigh_modify every 1 delay 0 check yes
        fix walls all wall/reflect xlo EDGE xhi EDGE ylo EDGE yhi EDGE
        timestep {1 / 60}
        """
    soft = lammps.runner("LAMMPS, soft discs", bodies, None, (0, side), settings, steps)

    def rapier() -> Timing:
        result = crate("rapier", bodies, side, steps)
        return Timing("rapier2d", result["cpu"] / steps, result["error"])

    ours, *peers = race(partial(ticks, scene, steps), soft, rapier)
    for peer, target in zip(peers, (1, 10), strict=True):
        yield Line("Elastic discs, 10,000", ours, peer, target)


def crystal(side: int) -> Json:
    atoms = {"kind": "triangular", "size": [side, side], "spacing": 1.12, "stiffness": 0}
    return {
        "time": {"step": 0.005, "integrator": "verlet"},
        "lennard_jones": {},
        "lattices": [{**atoms, "temperature": 0.5}],
    }


def atoms() -> Iterator[Line]:
    scene, steps = crystal(200), 100
    settings = """
        pair_style lj/cut/opt 2.5
        pair_coeff 1 1 1 1
        pair_modify shift yes
        neighbor 0.4 bin
        neigh_modify every 1 delay 0 check yes
        timestep 0.005
        """
    peer = lammps.runner("LAMMPS", start_of(scene), None, (-50, 280), settings, steps)
    yield Line("Lennard-Jones crystal, 40,000", *race(partial(ticks, scene, steps), peer))
