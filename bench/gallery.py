"""Every gallery scene at 1, 10 and 100 times its particles, through the command and the element."""

import copy
import json
import math
import re
import resource
import subprocess
from collections.abc import Iterator

from harness import HERE, SCRATCH, Json, duration, row
from web import browser

COMMAND = HERE.parent / "target/release/corpuscle"
FACTORS = (1, 10, 100)
# Seconds of play before a scene is timed: emitters have to fill it first.
WARM = {"fireworks": 4, "fountain": 3}


def enlarged(scene: Json, factor: int) -> Json:
    """Groups grow, and a box with them. A scene of single bodies is repeated side by side."""
    scene, wider = copy.deepcopy(scene), math.sqrt(factor)
    for cloud in scene.get("clouds", []):
        key = "count" if "count" in cloud else "density"
        cloud[key] *= factor
    for emitter in scene.get("emitters", []):
        emitter["rate"] *= factor
    for lattice in scene.get("lattices", []):
        _grow(lattice, factor)
    if "cutoff" in scene.get("gravity", {}):
        scene["gravity"]["cutoff"] /= wider
        scene["gravity"]["G"] /= factor
    elif "box" in scene and "emitters" not in scene:
        scene["box"] |= {end: [x * wider for x in scene["box"][end]] for end in ("min", "max")}
    if not {"clouds", "emitters", "lattices"} & set(scene):
        _repeat(scene, factor)
    scene["controls"] = []
    return scene


def _grow(lattice: Json, factor: int) -> None:
    columns, rows = lattice["size"]
    across, up = (factor, 1) if rows == 1 else (math.sqrt(factor),) * 2
    lattice["size"] = [round(columns * across), round(rows * up)]
    if lattice.get("stiffness") == 0:
        lattice["origin"][0] *= across
    for node in lattice.get("nodes", []):
        i, j = node["at"]
        node["at"] = [round(i * across), lattice["size"][1] - 1 if j == rows - 1 else round(j * up)]


def _repeat(scene: Json, factor: int) -> None:
    bodies, springs = list(scene["bodies"]), list(scene.get("springs", []))
    gap = 30 * max(abs(x) for body in bodies for x in body.get("position", [0]))
    scene.pop("box", None)
    for k in range(1, factor):
        for body in copy.deepcopy(bodies):
            position = body.setdefault("position", [0, 0])
            position[:2] = position[0] + gap * (k % 10), position[1] + gap * (k // 10)
            scene["bodies"].append(
                body | ({"name": f"{body['name']} {k}"} if "name" in body else {})
            )
        for spring in springs:
            scene["springs"].append(
                spring | {"between": [f"{end} {k}" for end in spring["between"]]}
            )


def _run(scene: Json, steps: int) -> tuple[float, int]:
    """The command's CPU time, and the particles at its end."""
    (path := SCRATCH / "scene.json").write_text(json.dumps(scene))
    words = [COMMAND, "run", path, "--steps", str(steps), "--threads", "1", "--json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    summary = json.loads(subprocess.run(words, capture_output=True, check=True).stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), summary["particles"]


def _cells(name: str, scene: Json, factor: int) -> tuple[str, str, str]:
    per_second = scene["time"]["speed"] / scene["time"]["step"]
    warm, steps = round(WARM.get(name, 0) * per_second), 20
    start, particles = _run(scene, warm)
    while (seconds := _run(scene, warm + steps)[0] - start) < 0.05 + 0.5 * start:
        steps *= 3
    frame = browser(scene=scene, warm=warm, frames=max(8, 80 // factor))["seconds"]
    return f"{particles:,}", duration(seconds / steps * per_second / 60), duration(frame)


def table() -> Iterator[str]:
    heads = (
        f"{head}{f', {k}×' * (k > 1)}" for k in FACTORS for head in ("N", "Command", "Element")
    )
    yield "\n" + row("Scene", *heads) + "\n|---|" + "--:|" * 3 * len(FACTORS)
    for path in sorted((HERE.parent / "scenes").glob("*.json")):
        scene = json.loads(re.sub(r"(?m)^\s*//.*", "", path.read_text()))
        cells = (_cells(path.stem, enlarged(scene, factor), factor) for factor in FACTORS)
        yield row(f"`{path.stem}`", *(cell for three in cells for cell in three))
