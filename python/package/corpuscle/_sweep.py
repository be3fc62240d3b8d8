"""Many runs of one scene, on this machine's cores or on a Dask cluster."""

from __future__ import annotations

import itertools
import math
import queue
import threading
import time
import uuid
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from . import _native
from ._errors import RunError, SceneError, SweepInterrupted, wrong
from ._simulation import Simulation
from ._sources import Opened, Source, open_scene

if TYPE_CHECKING:
    from distributed import Client

Row: TypeAlias = dict[str, Any]
Measure: TypeAlias = Callable[[Simulation], object]
Results: TypeAlias = Generator[tuple[int, Row], None, None]

MOST_RUNS = 1_000_000
COLUMNS = (
    *("time", "steps", "particles", "hash"),
    *("kinetic", "potential", "energy", "energy_error", "warning", "error"),
)


def sweep(
    scene: Source,
    values: Mapping[str, Any] | Iterable[Mapping[str, Any]],
    *,
    until: float,
    measure: Measure | None = None,
    client: Client | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    progress: bool = True,
) -> list[Row]:
    """Runs a scene once for each combination of values, and returns rows for `pandas.DataFrame`.

    `values` maps paths to lists, as in `{"gravity.G": [1, 2], "seed": range(50)}`; the last varies
    fastest. A list of dicts, or a data frame, gives each run's values instead. `measure` is called
    with each finished simulation, and returns a dict of further columns, or a single value.

    The runs share `workers` threads, by default one for each core. With a Dask `client`, they go to
    its cluster. A run that fails, or takes more than `timeout` seconds, has its cause in the column
    `error`. Ctrl-C raises `SweepInterrupted`, which holds the rows so far.
    """
    # Importing it takes longer than importing the rest of the package.
    from tqdm import tqdm

    if not 0 <= until < np.inf:
        raise wrong("until", f"must be finite and not negative, but is {until}")
    if client is not None and workers is not None:
        raise wrong("workers", "a Dask cluster has its own; give `workers` or `client`, not both")
    if workers is not None and workers < 1:
        raise wrong("workers", f"must be at least 1, but is {workers}")
    source = open_scene(scene)
    job = _Job(source, _points(values), until, measure, timeout)
    _check_paths(source, job.points)
    results = _on_threads(job, workers) if client is None else _on_cluster(job, client)
    rows: dict[int, Row] = {}
    failed = 0
    try:
        with closing(results), tqdm(total=len(job.points), unit="run", disable=not progress) as bar:
            for index, row in results:
                rows[index] = row
                if row["error"] is not None:
                    failed += 1
                    bar.set_postfix(failed=failed, refresh=False)
                bar.update()
    except KeyboardInterrupt:
        message = (
            f"{len(rows)} of {len(job.points)} runs had ended; they are in this error's `rows`"
        )
        raise SweepInterrupted(message, _in_order(rows)) from None
    return _in_order(rows)


def _in_order(rows: Mapping[int, Row]) -> list[Row]:
    """Every row gets every column, so that a failed run reads like the others."""
    ordered = [rows[index] for index in sorted(rows)]
    blank = dict.fromkeys(column for row in ordered for column in row)
    return [{**blank, **row} for row in ordered]


def _points(values: Mapping[str, Any] | Iterable[Mapping[str, Any]]) -> list[Row]:
    """Each run's values by path."""
    if isinstance(values, Mapping):
        axes = [_axis(path, axis) for path, axis in values.items()]
        _check_count(math.prod(map(len, axes)))
        return [dict(zip(values, point, strict=True)) for point in itertools.product(*axes)]
    rows: Any = values.to_dict("records") if hasattr(values, "to_dict") else values
    points = list(itertools.islice(rows, MOST_RUNS + 1))
    _check_count(len(points))
    if not all(isinstance(point, Mapping) for point in points):
        raise TypeError("values: expected a dict of lists by path, or a list of dicts")
    return [{path: _plain(value) for path, value in point.items()} for point in points]


def _check_count(runs: int) -> None:
    if runs > MOST_RUNS:
        raise wrong("values", f"make more than the limit of {MOST_RUNS} runs")


def _axis(path: str, values: Any) -> list[Any]:
    """A value that is no list is the same in every run."""
    if isinstance(values, str | Mapping) or not np.iterable(values):
        return [_plain(values)]
    axis = [_plain(value) for value in itertools.islice(values, MOST_RUNS + 1)]
    if not axis:
        raise wrong(path, "has no values to sweep")
    return axis


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _check_paths(source: Opened, points: Iterable[Row]) -> None:
    """A mistyped path would fail every run, so it fails the sweep before any."""
    scene = Simulation(source) if isinstance(source, bytes) else source
    paths = dict.fromkeys(path for point in points for path in point)
    for path in paths:
        # What lies inside a part that is itself swept differs from run to run.
        if not any(path[:end] in paths for end, letter in enumerate(path) if letter == "."):
            scene.get(path)


class _Job:
    """All that a worker needs for any of the runs."""

    def __init__(
        self,
        source: Opened,
        points: list[Row],
        until: float,
        measure: Measure | None,
        timeout: float | None,
    ) -> None:
        self.source, self.points, self.until = source, points, until
        self.measure, self.timeout = measure, timeout

    def row(self, index: int, **results: Any) -> Row:
        """A run's values, then its results, with `None` for those that it lacks."""
        return _joined(self.points[index], {**dict.fromkeys(COLUMNS), **results}, "result")

    def run(self, index: int, stop: threading.Event | None = None) -> Row:
        results: Row = {}
        deadline = time.monotonic() + (np.inf if self.timeout is None else self.timeout)

        def watch(now: float) -> None:
            if stop is not None and stop.is_set():
                raise InterruptedError
            if now < self.until and time.monotonic() > deadline:
                raise TimeoutError(f"reached only time {now:g} in {self.timeout} s")

        try:
            sim = _native.Engine.__new__(Simulation, self.source, self.points[index])
            results["warning"] = "\n".join(sim.warnings()) or None
            sim.run(self.until, progress=watch)
            ledger = sim.ledger()
            results.update(time=sim.time, steps=sim.steps, particles=sim.count, hash=sim.hash)
            results.update(kinetic=ledger.kinetic, potential=ledger.potential)
            results.update(energy=ledger.total, energy_error=ledger.error)
            measured: Any = self.measure(sim) if self.measure else {}
            columns = dict(measured) if hasattr(measured, "keys") else {"measure": measured}
            return _joined(self.row(index, **results), columns, "measure")
        except Exception as error:
            return self.row(index, **results, error=_describe(error))


def _joined(row: Row, more: Mapping[str, Any], prefix: str) -> Row:
    """A column whose name is taken gets a prefix."""
    return row | {f"{prefix}.{name}" if name in row else name: more[name] for name in more}


def _describe(error: BaseException) -> str:
    is_ours = isinstance(error, SceneError | RunError)
    return str(error) if is_ours else f"{type(error).__name__}: {error}"


def _on_threads(job: _Job, workers: int | None) -> Results:
    """The engine runs without the GIL, so threads fill the cores and nothing need be pickled."""
    stop = threading.Event()
    ended: queue.SimpleQueue[Future[Row]] = queue.SimpleQueue()
    pool = ThreadPoolExecutor(_native.cores() if workers is None else workers, "corpuscle")
    try:
        runs = {pool.submit(job.run, index, stop): index for index in range(len(job.points))}
        for run in runs:
            run.add_done_callback(ended.put)
        while runs:
            # A wait without end would miss a Ctrl-C that the system gave to another thread.
            with suppress(queue.Empty):
                run = ended.get(timeout=0.1)
                yield runs.pop(run), run.result()
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _on_cluster(job: _Job, client: Client) -> Results:
    import distributed

    # As a task's result, and not as scattered data, the job outlives any worker.
    shared = client.submit(lambda: job, key=f"corpuscle-job-{uuid.uuid4().hex}")
    indices = range(len(job.points))
    futures = client.map(_run, indices, job=shared, key="corpuscle-run", pure=False)
    runs = dict(zip(futures, indices, strict=True))
    try:
        for run, outcome in distributed.as_completed(
            futures, with_results=True, raise_errors=False
        ):
            if run.status == "finished":
                yield runs[run], outcome
            else:
                error = outcome if isinstance(outcome, BaseException) else outcome[1]
                yield runs[run], job.row(runs[run], error=_describe(error))
    finally:
        client.cancel([*futures, shared])


def _run(index: int, job: _Job) -> Row:
    return job.run(index)
