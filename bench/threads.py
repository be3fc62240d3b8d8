"""Two threads against one, by the wall clock, so these need an idle machine."""

from collections.abc import Iterator
from functools import partial

from gravity import sphere
from harness import Json, Line, Timing, engine, race
from matter import crystal, gas, lattice

CASES = (
    ("exact gravity, 4,096", sphere(4096, 0), 10, 1.7),
    ("gravity at 3e-5, 16,384", sphere(16_384, 3e-5), 3, 1.7),
    ("gravity at 1e-2, 100,000", sphere(100_000, 1e-2), 3, 1.7),
    ("gravity at 1e-3, 100,000", sphere(100_000, 1e-3), 3, 1.7),
    ("lattice, 256²", lattice(256), 200, 1.7),
    ("lattice, 1000²", lattice(1000), 20, 1.7),
    ("Lennard-Jones, 40,000", crystal(200), 100, None),
    ("elastic discs, 100,000", gas(100_000), 20, 1.7),
    ("lattice, 24²", lattice(24), 20_000, None),
)


def wall_time(scene: Json, steps: int, count: int) -> Timing:
    result = engine(scene, threads=count, warm=1, steps=steps, repeats=3)
    return Timing("one thread", result["wall"] / steps, hash=result["hash"])


def threads() -> Iterator[Line]:
    for work, scene, steps, target in CASES:
        two, one = race(*(partial(wall_time, scene, steps, count) for count in (2, 1)))
        if two.hash != one.hash:
            raise SystemExit(f"{work}: two threads gave {two.hash}, and one {one.hash}")
        yield Line(f"Two threads, {work}", two, one, target)
