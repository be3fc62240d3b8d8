"""The Python package, on one thread, beside REBOUND's Python interface."""

import os
import time
import timeit
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import rebound

from gravity import INSTANT, cluster, pull, reference, simulation
from harness import Bodies, Json, Line, Timing, cpu_time, race

if TYPE_CHECKING:
    from corpuscle import Simulation

CALLS = 200_000


def started(scene: Json, bodies: Bodies) -> "Simulation":
    os.environ["RAYON_NUM_THREADS"] = "1"
    from corpuscle import Simulation  # Installed only for these rows.

    mass, position, velocity = bodies[:, 0], bodies[:, 1:4], bodies[:, 4:]
    return Simulation(scene, masses=mass, positions=position, velocities=velocity)


def calls() -> Iterator[Line]:
    """What a call costs, beyond the engine's time for the same ticks in one call."""
    scene = {"gravity": {"G": 1}, "time": {"integrator": "verlet", "step": 1e-3}}
    sim = started(scene, reference("figure8"))

    def each(statement: str, number: int = CALLS) -> float:
        timer = timeit.Timer(statement, timer=time.process_time, globals={"sim": sim})
        return min(timer.repeat(5, number)) / CALLS

    tick = each(f"sim.step({CALLS})", 1)
    for call, engine in (("sim.step()", tick), ("sim.time", 0), ("sim.positions", 0)):
        yield Line(
            f"Python: `{call}`, less the tick", Timing("ours", each(call) - engine), None, 2e-6
        )


def forces(count: int, tolerance: float) -> Timing:
    sim = started(pull(tolerance), cluster(count).bodies)
    sim.step()
    error = cluster(count).error(sim.velocities / INSTANT)
    return Timing("ours", min(cpu_time(sim.step) for _ in range(3)), error, sim.hash)


def orbits(work: str, bodies: Bodies, until: float) -> Line:
    def ours() -> Timing:
        sim = started({"gravity": {"G": 1}}, bodies)
        seconds, ledger = cpu_time(partial(sim.run, until)), sim.ledger()
        return Timing("ours", seconds, abs(ledger.total / ledger.initial - 1), sim.hash)

    def ias15() -> Timing:
        sim = simulation(bodies)
        before, seconds = sim.energy(), cpu_time(partial(sim.integrate, until))
        return Timing("REBOUND IAS15", seconds, abs(sim.energy() / before - 1))

    return Line(f"Python: {work}", *race(ours, ias15), 2)


def lines() -> Iterator[Line]:
    yield from calls()
    for work, count, tolerance, angle, target in (
        ("exact gravity, 4,096", 4096, 0, None, 5),
        ("gravity at 1e-2, 100,000", 100_000, 1e-2, 0.9, 12),
    ):
        timings = race(partial(forces, count, tolerance), cluster(count).rebound(angle))
        yield Line(f"Python: {work}", *timings, target)
    yield orbits("Burrau's three bodies to t = 70", reference("burrau"), 70)
    giants = rebound.Simulation()
    giants.add("outer solar system")
    giants.move_to_com()
    bodies = np.array([[p.m, *p.xyz, *p.vxyz] for p in giants.particles[:5]])
    yield orbits("Sun and four giants, 100,000 years", bodies, 2 * np.pi * 1e5)
