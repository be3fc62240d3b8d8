"""The element and its peers in Chromium, by way of browser/run.js."""

import json
import math
from collections.abc import Iterator

import numpy as np

from gravity import INSTANT, Cluster, cluster, pull
from harness import HERE, Json, Line, Timing, output, start_of
from matter import VERLET, gas, lattice, lattice_bonds

FRAME = 0.016
DRAWING = "The same, only drawing and upload"
WIDTH, HEIGHT = 1280, 720
PLAY = {"step": 1 / 60, "speed": 1}


def browser(**job: object) -> Json:
    return json.loads(output("node", HERE / "browser/run.js", text=json.dumps(job)))


def timed(label: str, **job: object) -> Timing:
    result = browser(**job)
    return Timing(label, result["seconds"], result.get("error"), result.get("hash", ""))


def links() -> Iterator[Line]:
    for count, frames, target in ((1000, 120, None), (5000, 40, 30), (50_000, 20, FRAME)):
        # Each particle has six others within this.
        reach = math.sqrt(6 * WIDTH * HEIGHT / (math.pi * count))
        scene = {
            "time": PLAY,
            "box": {"min": [0, 0], "max": [WIDTH, HEIGHT], "edges": "wrap"},
            "clouds": [{"count": count, "speed": [10, 40], "style": {"mark": "disc", "size": 1}}],
            "view": {"margin": 0, "links": True, "link_distance": reach},
        }
        peer = timed("particles.js", count=count, reach=reach, frames=20) if count < 1e4 else None
        ours = timed("ours", scene=scene, frames=frames)
        yield Line(f"A frame of linked particles, {count:,}", ours, peer, target)
    yield Line(DRAWING, timed("ours", scene=scene, frames=20, still=True))


def sparks() -> Iterator[Line]:
    style = {"mark": "spark", "trail": 0.05, "color_by": "age"}
    jet = {"rate": 100_000, "lifetime": 2, "speed": [10, 20], "angle": [60, 120], "style": style}
    scene = {"time": PLAY, "field": {}, "emitters": [jet]}
    ours = timed("ours", scene=scene, warm=120, frames=16)
    yield Line("A frame of sparks with trails, 200,000", ours, None, FRAME)
    yield Line(DRAWING, timed("ours", scene=scene, warm=120, frames=16, still=True))


def header() -> Iterator[Line]:
    scene = json.loads((HERE.parent / "scenes/constellation.json").read_text())
    # The size at which it has its 80 masses.
    ours = timed("ours", scene=scene, frames=600, width=1150, height=350)
    yield Line("A frame of `constellation`", ours, None, 0.0002)
    bare = timed("", frames=600, width=1150, height=350)
    yield Line("A WebGL2 loop that draws nothing", bare)


def _forces(c: Cluster, tolerance: float) -> Timing:
    scene = {**pull(tolerance), "dimensions": c.dimensions}
    result = browser(name="ours", scene=scene, bodies=c.bodies.tolist(), steps=2)
    error = c.error(np.reshape(result["velocities"], (-1, c.dimensions)) / INSTANT)
    return Timing("ours", result["seconds"], error, result["hash"])


def _peer_forces(c: Cluster, label: str, name: str) -> Timing:
    result = browser(name=name, bodies=c.bodies.tolist())
    return Timing(
        label, result["seconds"], c.error(np.reshape(result["pulls"], (-1, c.dimensions)))
    )


def exact() -> Iterator[Line]:
    c = cluster(4096)
    peer = _peer_forces(c, "a tuned `Float64Array` loop", "tunedLoop")
    yield Line("Exact gravity, 4,096", _forces(c, 0), peer, 2)


def tree() -> Iterator[Line]:
    for count in (10_000, 25_000, 100_000):
        work, ours = f"Gravity in 2D at 1e-2, {count:,}", _forces(cluster(count, 2), 1e-2)
        if count == 25_000:
            yield Line(work, ours, None, FRAME)
        else:
            peer = _peer_forces(cluster(count, 2, power=1), "d3-force, θ 0.9, a 1/r law", "d3")
            yield Line(work, ours, peer, 15)


def lattices() -> Iterator[Line]:
    bodies, bonds = start_of(lattice(100)).tolist(), lattice_bonds(100).tolist()
    peer = timed("Rapier, SIMD", name="rapier", bodies=bodies, bonds=bonds, steps=5, **VERLET)
    ours = timed("ours", name="ours", scene=lattice(100), steps=500)
    yield Line("Lattice with diagonals, 100²", ours, peer, 300)

    time, law = {"step": 0.1, "integrator": "symplectic-euler"}, {"stiffness": 0.3}
    rim = {"pin": ["left", "right", "bottom", "top"], "rest_ratio": 0, "temperature": 1}
    scene = {"time": time, "lattices": [{"size": [1000, 1000], **law, **rim}]}
    peer = timed("a loop over objects", name="plainLoop", side=1000, steps=10, **time, **law)
    ours = timed("ours", name="ours", scene=scene, steps=10)
    yield Line("Four springs of no length a ball, 1000²", ours, peer, 5)


def discs() -> Iterator[Line]:
    scene = gas(10_000)
    bodies, side = start_of(scene).tolist(), scene["box"]["max"][0]
    peer = timed("Box2D v3, SIMD", name="box2d", bodies=bodies, side=side, steps=100)
    yield Line("Elastic discs, 10,000", timed("ours", name="ours", scene=scene, steps=100), peer, 4)
