"""The engine's class, with what is Python's own: files, arrays, pickles and notebooks."""

from __future__ import annotations

import html
import os
import uuid
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._errors import RunError, SceneWarning, wrong
from ._sources import FilePath, Source, Table, open_scene, with_arrays, with_table
from ._trajectory import Trajectory, given_times, spaced_times, usual_interval

MOST_SHOWN = 50_000
"""Particles in a notebook's cell, whose output holds each of them."""


class Simulation(_native.Engine):
    """A running scene. As a cell's last value, it plays in the notebook.

    `scene` is a dict, a file, JSON text, a name from `gallery()`, a checkpoint, or another
    simulation to copy. Without one, the bodies attract each other with G = 1.

    `positions`, with any of `velocities`, `masses`, `radii` and `names`, replace the scene's
    bodies. So does `bodies`: a table's file, or a data frame. `set` maps paths to new values.
    """

    __module__ = "corpuscle"

    def __new__(
        cls,
        scene: Source | None = None,
        *,
        positions: ArrayLike | None = None,
        velocities: ArrayLike | None = None,
        masses: ArrayLike | None = None,
        radii: ArrayLike | None = None,
        names: Iterable[str | None] | None = None,
        bodies: Table | None = None,
        set: Mapping[str, Any] | None = None,
    ) -> Simulation:
        source = None if scene is None else open_scene(scene)
        arrays = (positions, velocities, masses, radii, names)
        if any(array is not None for array in arrays):
            if bodies is not None:
                raise wrong("bodies", "give a table or arrays, but not both")
            source = with_arrays(source, *arrays)
        elif bodies is not None:
            source = with_table(source, bodies)
        elif source is None:
            raise TypeError("Simulation needs a scene, or positions=, or bodies=")
        sim = super().__new__(cls, source, set or {})
        if set or isinstance(source, _native.Scene):
            for warning in sim.warnings():
                warnings.warn(warning, SceneWarning, stacklevel=2)
        return sim

    def record(
        self,
        until: float | None = None,
        every: float | None = None,
        *,
        times: ArrayLike | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Trajectory:
        """Runs to `until`, and samples now, at each multiple of `every`, and at the end.

        Without `every` there are up to 1,000 intervals. `times` gives your own in place of both.
        Sampling never changes the run. If it fails or is interrupted, the exception's `trajectory`
        holds the samples so far.
        """
        if times is not None and until is None and every is None:
            moments = given_times(times)
            self._check_time("times", moments[0])
            self._check_time("times", moments[-1])
        elif times is None and until is not None:
            self._check_time("until", until)
            if every is None:
                every = usual_interval(until - self.time, self.tick_length, self.count)
            moments = spaced_times(self.time, until, every)
        else:
            raise TypeError("record needs `until`, with or without `every`, or else `times` alone")
        recording = _native.Recording()
        try:
            recording.fill(self, moments, progress)
        except (RunError, MemoryError, KeyboardInterrupt) as stop:
            vars(stop)["trajectory"] = Trajectory(moments, **recording.take())
            raise
        return Trajectory(moments, **recording.take())

    def save(self, path: FilePath) -> None:
        """Writes a checkpoint, which `Simulation(path)` and `corpuscle run` resume.

        A checkpoint already there is replaced only once the new one is whole. No other file is.
        """
        target = Path(path).expanduser().resolve()
        if target.exists() and not (target.is_file() and _is_replaceable(target)):
            raise FileExistsError(f"{path}: exists and is not a checkpoint, so it is left alone")
        draft = target.with_name(f".{target.name}.{uuid.uuid4().hex[:8]}")
        try:
            with draft.open("xb") as file:
                file.write(self.checkpoint())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        finally:
            draft.unlink(missing_ok=True)

    def __reduce__(self) -> tuple[object, ...]:
        return _resume, (type(self), self.checkpoint()), vars(self)

    def __repr__(self) -> str:
        title = f" {title!r}" if (title := self.get("title")) else ""
        return f"<Simulation{title}: {self.count} particles at time {self.time:g}>"

    def _repr_html_(self) -> str | None:
        label = html.escape(repr(self))
        if self.count > MOST_SHOWN:
            return f"<pre>{label}\nA cell plays up to {MOST_SHOWN:,} particles.</pre>"
        page = self._page()
        # The frame keeps the notebook and the scene out of each other's reach.
        return page and (
            f'<iframe title="{label}" sandbox="allow-scripts" srcdoc="{html.escape(page)}" '
            'style="display: block; width: 100%; height: 520px; border: 0"></iframe>'
        )


def _is_replaceable(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(64)
    return not start or _native.is_checkpoint(start)


def _resume(kind: type[Simulation], checkpoint: bytes) -> Simulation:
    """Pickles name this function, so it keeps its name and place."""
    return _native.Engine.__new__(kind, checkpoint, {})
