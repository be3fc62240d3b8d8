"""Gravity: one evaluation of many bodies' forces, and long runs of a few bodies."""

import ctypes
from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
import rebound

from harness import (
    HERE,
    SCRATCH,
    Bodies,
    Json,
    Line,
    Timing,
    cpu_time,
    crate,
    engine,
    load,
    race,
    start_of,
)

# So short that nothing moves; a velocity after one tick is this times the acceleration.
INSTANT = 2.0**-60
SAMPLE = 2000


def sphere(count: int, tolerance: float) -> Json:
    return {**pull(tolerance), "clouds": [{"shape": "plummer", "count": count, "total_mass": 1}]}


def pull(tolerance: float) -> Json:
    return {
        "dimensions": 3,
        "time": {"step": INSTANT, "integrator": "symplectic-euler"},
        "gravity": {"G": 1, "tolerance": tolerance},
    }


class Cluster:
    """A Plummer sphere or a disc at rest, with the exact accelerations of a sample of it."""

    def __init__(self, count: int, dimensions: int = 3, power: int = 2) -> None:
        scene = sphere(count, 1e-1) | {"dimensions": dimensions}
        scene["clouds"][0]["shape"] = "plummer" if dimensions == 3 else "disc"
        self.bodies, self.dimensions = start_of(scene), dimensions
        self.bodies[:, 4:] = 0
        self.mass, self.position = self.bodies[:, 0].copy(), self.bodies[:, 1:4].copy()
        self.sample = np.arange(0, count, max(1, count // SAMPLE, count * count // 500_000_000))
        columns = self.position.T[:dimensions].copy()
        self.exact = np.array([self._exact(columns, index, power) for index in self.sample])

    def _exact(self, columns: Bodies, index: int, power: int) -> Bodies:
        apart = columns - columns[:, index, None]
        squared = np.einsum("ij,ij->j", apart, apart)
        squared[index] = np.inf
        return apart @ (self.mass / (squared * np.sqrt(squared) ** (power - 1)))

    def error(self, found: Bodies) -> float:
        squares = ((found[self.sample] - self.exact) ** 2).sum(1) / (self.exact**2).sum(1)
        return float(np.sqrt(squares.mean()))

    def ours(self, tolerance: float) -> Timing:
        dump = str(SCRATCH / "dump")
        result = engine(pull(tolerance), self.bodies, warm=1, repeats=3, dump=dump)
        error = self.error(load("dump", 7)[:, 4:] / INSTANT)
        return Timing("ours", result["cpu"], error, result["hash"])

    def particular(self, precision: str) -> Timing:
        result = crate(f"particular-{precision}", self.bodies, SCRATCH / "pulls")
        return Timing(f"particular, {precision}", result["cpu"], self.error(load("pulls", 3)))

    def rebound(self, angle: float | None = None) -> Callable[[], Timing]:
        """Its direct sum, or its tree on bodies in Morton's order, which suits it best."""
        order = morton_order(self.position)
        sim = simulation(self.bodies[order])
        if angle is not None:
            sim.root_size = 2.01 * np.abs(self.position).max()
            sim.gravity, sim.opening_angle2 = "tree", angle**2

        def run() -> Timing:
            update = rebound.clibrebound.reb_simulation_update_acceleration
            seconds = cpu_time(lambda: update(ctypes.byref(sim)))
            found = np.empty_like(self.position)
            for index, place in zip(self.sample, np.argsort(order)[self.sample], strict=True):
                particle = sim.particles[int(place)]
                found[index] = particle.ax, particle.ay, particle.az
            name = "REBOUND" if angle is None else f"REBOUND tree, θ {angle}"
            return Timing(name, seconds, self.error(found))

        return run

    def pytreegrav(self, angle: float, quadrupole: bool) -> Callable[[], Timing]:
        from pytreegrav import Accel  # Slow to import.

        solve = partial(Accel, theta=angle, method="tree", quadrupole=quadrupole)
        solve(self.position[:2000], self.mass[:2000])  # Compiles it.

        def run() -> Timing:
            found: list[Bodies] = []
            seconds = cpu_time(lambda: found.append(solve(self.position, self.mass)))
            name = f"pytreegrav, θ {angle}" + quadrupole * ", quadrupoles"
            return Timing(name, seconds, self.error(found[0]))

        return run


cluster = cache(Cluster)


def morton_order(position: Bodies) -> np.ndarray:
    cells = ((position - position.min()) / np.ptp(position) * (2**20 - 1)).astype(np.int64)
    bits = ((cells[:, k] >> bit & 1) << 3 * bit + k for bit in range(20) for k in range(3))
    return np.argsort(sum(bits))


def simulation(bodies: Bodies, g: float = 1.0) -> rebound.Simulation:
    sim = rebound.Simulation()
    sim.G = g
    for m, x, y, z, vx, vy, vz in bodies:
        sim.add(rebound.Particle(m=m, x=x, y=y, z=z, vx=vx, vy=vy, vz=vz))
    return sim


def exact() -> Iterator[Line]:
    c = cluster(4096)
    ours, crate_, wheel = race(partial(c.ours, 0), partial(c.particular, "f64"), c.rebound())
    yield Line("Exact gravity, 4,096", ours, crate_, 1.75)
    yield Line("Exact gravity, 4,096", ours, wheel, 5)


def _against(c: Cluster, peer: Callable[[], Timing], error: str, target: float) -> Iterator[Line]:
    """A tolerance is a bound, and leaves a margin. The peer is tuned to the error itself, so a
    second line asks for twice the tolerance, which is still at least as accurate."""
    tolerance = float(error)
    *ours, theirs = race(partial(c.ours, tolerance), partial(c.ours, 2 * tolerance), peer)
    work = f"Gravity at {error}, {len(c.bodies):,}"
    yield Line(work, ours[0], theirs, target)
    if (ours[1].error or 0) <= (theirs.error or 0):
        yield Line("The same, asking for twice the tolerance", ours[1], theirs, target)


def single() -> Iterator[Line]:
    c = cluster(16_384)
    yield from _against(c, partial(c.particular, "f32"), "3e-5", 2)


def tree() -> Iterator[Line]:
    c = cluster(100_000)
    yield from _against(c, c.rebound(0.9), "1e-2", 12)
    yield from _against(c, c.pytreegrav(0.57, quadrupole=False), "1e-3", 15)


def million() -> Iterator[Line]:
    def tenfold(tolerance: float) -> Timing:
        timing = cluster(100_000).ours(tolerance)
        return Timing("ours at 100,000, times 10", 10 * timing.seconds, timing.error)

    for tolerance, name in ((1e-2, "1e-2"), (1e-3, "1e-3")):
        large = partial(cluster(1_000_000).ours, tolerance)
        size = engine(sphere(1_000_000, tolerance))["bytes"]
        memory = f" ({size / 1e6:.0f} bytes a body)" if size else ""
        timings = race(large, partial(tenfold, tolerance), rounds=2)
        yield Line(f"Gravity at {name}, 1,000,000{memory}", *timings, 10 / 12)


def reference(name: str) -> Bodies:
    path = HERE.parent / f"crates/corpuscle/tests/reference/{name}.csv"
    return np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(1, 8))


def orbits(work: str, bodies: Bodies, g: float, until: float, target: float | None) -> Line:
    """Both on their default settings. The error is that of the energy."""

    def ours() -> Timing:
        result = engine({"dimensions": 3, "gravity": {"G": g}}, bodies, until=until)
        ledger = result["ledger"]
        error = abs(ledger["total"] / ledger["initial"] - 1)
        return Timing("ours", result["cpu"], error, result["hash"])

    def ias15() -> Timing:
        sim = simulation(bodies, g)
        before = sim.energy()
        seconds = cpu_time(lambda: sim.integrate(until))
        return Timing("REBOUND IAS15", seconds, abs(sim.energy() / before - 1))

    return Line(work, *race(ours, ias15), target)


def burrau() -> Iterator[Line]:
    yield orbits("Burrau's three bodies to t = 70", reference("burrau"), 1, 70, 2)


def giants() -> Iterator[Line]:
    sim = rebound.Simulation()
    sim.add("outer solar system")
    sim.move_to_com()
    bodies = np.array([[p.m, *p.xyz, *p.vxyz] for p in sim.particles[:5]])
    yield orbits("Sun and four giants, 100,000 years", bodies, 1, 2 * np.pi * 1e5, 2)


def planets() -> Iterator[Line]:
    yield orbits("Solar system, 11 bodies, 100 years", reference("solar-de421"), 1, 36_525, None)
