"""What every benchmark shares: running the engine, racing it against peers, and the table."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent
ROUNDS = 3

# Rows of mass, position and velocity.
Bodies = NDArray[np.float64]
Json = dict[str, Any]

_folder = tempfile.TemporaryDirectory(prefix="corpuscle-bench-")
SCRATCH = Path(_folder.name)


@dataclass(frozen=True)
class Timing:
    name: str
    seconds: float
    error: float | None = None
    hash: str = ""


@dataclass(frozen=True)
class Line:
    work: str
    ours: Timing
    peer: Timing | None = None
    # The least ratio of the peer's time to ours; without a peer, the most seconds allowed.
    target: float | None = None

    def __str__(self) -> str:
        ratio = self.peer.seconds / self.ours.seconds if self.peer else None
        if self.target is None:
            verdict = ""
        elif ratio is None:
            verdict = duration(self.target) + _outcome(self.ours.seconds <= self.target)
        else:
            verdict = f"{self.target:.3g}×" + _outcome(ratio >= self.target)
        peer = (self.peer.name, *_figures(self.peer)) if self.peer else ("", "", "")
        digest = self.ours.hash and f"`{self.ours.hash[:8]}`"
        speed_up = "" if ratio is None else f"{ratio:.3g}×" if ratio < 999 else f"{ratio:,.0f}×"
        return row(self.work, *_figures(self.ours), *peer, speed_up, verdict, digest)


def _outcome(met: bool) -> str:
    return ", met" if met else ", **missed**"


def _figures(timing: Timing) -> tuple[str, str]:
    error = "" if timing.error is None else f"{timing.error:.1e}".replace("e-0", "e-")
    return duration(timing.seconds), error.replace("0.0e+00", "0")


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


HEADER = "\n".join(
    (
        row("Work", "Ours", "Error", "Peer", "Its time", "Its error", "Ratio", "Target", "Hash"),
        "|---|--:|--:|---|--:|--:|--:|---|---|",
    )
)


def duration(seconds: float) -> str:
    for unit, size in (("s", 1.0), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def race(*runners: Callable[[], Timing], rounds: int = ROUNDS) -> list[Timing]:
    """Each runner's best. They take turns, so that a busy spell falls on all alike."""
    results = [[runner() for runner in runners] for _ in range(rounds)]
    return [min(own, key=lambda timing: timing.seconds) for own in zip(*results, strict=True)]


def cpu_time(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def save(bodies: Bodies) -> str:
    path = SCRATCH / "bodies"
    bodies.astype("<f8").tofile(path)
    return str(path)


def load(name: str, columns: int) -> Bodies:
    return np.fromfile(SCRATCH / name, "<f8").reshape(-1, columns)


def output(*command: object, text: str = "") -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def engine(scene: Json, bodies: Bodies | None = None, **job: object) -> Json:
    """Runs a scene. `Job` in ours/src/main.rs has the options."""
    job = {"scene": scene, "threads": 1, "warm": 0, "steps": 1, "repeats": 1, **job}
    if bodies is not None:
        job["bodies"] = save(bodies)
    return json.loads(output(HERE / "ours/target/release/ours", text=json.dumps(job)))


def ticks(scene: Json, steps: int, bodies: Bodies | None = None, repeats: int = 3) -> Timing:
    """The time of one tick, and the energy error after them all."""
    result = engine(scene, bodies, warm=1, steps=steps, repeats=repeats)
    return Timing("ours", result["cpu"] / steps, result["ledger"]["error"], result["hash"])


def start_of(scene: Json, bodies: Bodies | None = None, warm: int = 0) -> Bodies:
    """The particles that the engine makes of a scene, after so many ticks."""
    engine(scene, bodies, warm=warm, steps=0, dump=str(SCRATCH / "dump"))
    return load("dump", 7)


def crate(name: str, bodies: Bodies, *arguments: object) -> Json:
    """Runs one of the peers in peers/src/main.rs."""
    return json.loads(output(HERE / "peers/target/release/peers", name, save(bodies), *arguments))
