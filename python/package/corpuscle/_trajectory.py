"""A run's samples as arrays."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import wrong

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]

USUAL_INTERVALS = 1_000
USUAL_ROWS = 10_000_000
MOST_SAMPLES = 10_000_000
MOST_DENSE_ROWS = 100_000_000
ROUNDING = 2e-14


class Trajectory:
    """What `Simulation.record` returns.

    `positions`, `velocities` and `masses` have a row for each of `times` and a column for each of
    `ids`, with NaN where that particle was not alive. `table()` holds only the living.
    """

    __module__ = "corpuscle"

    def __init__(
        self,
        times: Floats,
        *,
        counts: Integers,
        ids: Integers,
        masses: Floats,
        positions: Floats,
        velocities: Floats,
        names: Mapping[int, str],
        ledger: Mapping[str, Floats],
    ) -> None:
        self.times = times[: len(counts)]
        """The time of each sample."""
        self.counts = counts
        """The particles alive in each sample."""
        self.ledger: dict[str, NDArray[Any]] = {"time": self.times, "particles": counts, **ledger}
        """The ledger's columns, with a row for each sample: `pandas.DataFrame(track.ledger)`."""
        self._ids, self._names = ids, names
        self._masses, self._positions, self._velocities = masses, positions, velocities

    @cached_property
    def ids(self) -> Integers:
        """Every particle that was alive in some sample, ascending."""
        first = self._ids[: self.counts[:1].sum()]
        is_steady = (self.counts == len(first)).all() and (
            self._ids.reshape(len(self), len(first)) == first
        ).all()
        return first if is_steady else np.unique(self._ids)

    @cached_property
    def names(self) -> list[str | None]:
        """The name of each of `ids`, or `None`."""
        return [self._names.get(particle) for particle in self.ids.tolist()]

    @cached_property
    def positions(self) -> Floats:
        """Of shape `(samples, particles, dimensions)`."""
        return self._dense(self._positions)

    @cached_property
    def velocities(self) -> Floats:
        """Of shape `(samples, particles, dimensions)`."""
        return self._dense(self._velocities)

    @cached_property
    def masses(self) -> Floats:
        """Of shape `(samples, particles)`."""
        return self._dense(self._masses)

    def table(self) -> dict[str, NDArray[Any]]:
        """A row for each particle in each sample, for `pandas.DataFrame(track.table())`."""
        return {
            "time": np.repeat(self.times, self.counts),
            "id": self._ids,
            "name": np.array(self.names, dtype=object)[self._columns()],
            "mass": self._masses,
            **dict(zip(["x", "y", "z"], self._positions.T, strict=False)),
            **dict(zip(["vx", "vy", "vz"], self._velocities.T, strict=False)),
        }

    def _columns(self) -> NDArray[np.intp]:
        return np.searchsorted(self.ids, self._ids)

    def _dense(self, rows: Floats) -> Floats:
        shape = (len(self), len(self.ids), *rows.shape[1:])
        if len(rows) == shape[0] * shape[1]:
            return rows.reshape(shape)
        if shape[0] * shape[1] > MOST_DENSE_ROWS:
            raise MemoryError(
                f"{shape[1]} particles came and went in {shape[0]} samples, which passes the "
                f"limit of {MOST_DENSE_ROWS} entries; table() holds only the living"
            )
        dense = np.full(shape, np.nan)
        dense[np.repeat(np.arange(len(self)), self.counts), self._columns()] = rows
        return dense

    def __len__(self) -> int:
        return len(self.times)

    def __repr__(self) -> str:
        return f"<Trajectory: {len(self)} samples of {len(self.ids)} particles>"


def usual_interval(duration: float, tick: float, particles: int) -> float:
    """A whole number of ticks, such that the samples are enough to plot and fit in memory."""
    intervals = min(USUAL_INTERVALS, max(1, USUAL_ROWS // max(particles, 1)))
    return tick * max(1.0, float(np.ceil(duration / tick / intervals * (1 - ROUNDING))))


def spaced_times(start: float, end: float, every: float) -> Floats:
    """The start, the multiples of `every` after it, and the end: the times of `corpuscle run`."""
    if not 0 < every < np.inf:
        raise wrong("every", f"must be above 0 and finite, but is {every}")
    if (end - start) / every > MOST_SAMPLES:
        raise wrong("every", f"makes more than the limit of {MOST_SAMPLES} samples")
    first, last = int(start / every * (1 + ROUNDING)) + 1, int(end / every)
    # To fifteen digits, so that the third multiple of 0.1 is 0.3.
    between = (float(f"{every * multiple:.15g}") for multiple in range(first, last + 1))
    times = [start, *(time for time in between if time < end * (1 - ROUNDING))]
    return np.array([*times, end] if end > start else times, dtype=np.float64)


def given_times(times: ArrayLike) -> Floats:
    """A copy of the user's own times."""
    array = np.array(times, dtype=np.float64)
    if array.ndim != 1 or not len(array) or not (np.diff(array) >= 0).all():
        raise wrong("times", "expected one or more times, in ascending order")
    return array
