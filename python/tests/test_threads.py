"""A run leaves the rest of the program alive: other threads, signals and forked children."""

import multiprocessing
import signal
import sys
import threading
from contextlib import suppress

import pytest

from corpuscle import Simulation, SweepInterrupted, sweep

FOR_EVER = 1e11


@pytest.mark.parametrize(
    "go",
    [
        lambda sim: sim.run(until=FOR_EVER),
        lambda sim: sim.step(10**13),
        lambda sim: sim.record(until=FOR_EVER),
    ],
)
def test_ctrl_c_from_a_thread_that_watches_stops_a_run_at_a_good_state(binary, go):
    """The watcher sees time pass only if the run lets go of the GIL."""
    sim = Simulation(binary)

    def interrupt():
        while sim.time == 0:
            pass
        signal.raise_signal(signal.SIGINT)

    watcher = threading.Thread(target=interrupt)
    with pytest.raises(KeyboardInterrupt):
        watcher.start()
        go(sim)
    watcher.join()
    straight = Simulation(binary)
    straight.step(sim.steps)
    assert sim.steps > 0
    assert sim.hash == straight.hash


def test_progress_is_told_the_time_and_can_save_and_stop_the_run(binary):
    sim, saved = Simulation(binary), []

    def save(time):
        saved.append((time, Simulation(sim.checkpoint()).time))
        if len(saved) == 3:
            raise StopIteration

    with suppress(StopIteration):
        sim.run(until=FOR_EVER, progress=save)
    told, kept = zip(*saved, strict=True)
    assert told == kept
    assert 0 < told[0] < told[1] < told[2] == sim.time


def test_ctrl_c_stops_the_runs_of_a_sweep_and_keeps_the_rows_so_far(binary):
    def interrupt(sim):
        if sim.get("seed") == 2:
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()

    brief = [{"seed": seed, "bodies": [], "time.step": FOR_EVER} for seed in (1, 2)]
    with pytest.raises(SweepInterrupted) as caught:
        sweep(binary, [*brief, {}, {}], until=FOR_EVER, measure=interrupt, workers=1)
    assert [row["seed"] for row in caught.value.rows][:1] == [1]
    assert not [thread for thread in threading.enumerate() if "corpuscle" in thread.name]


def crowd(seed):
    cloud = {"shape": "plummer", "count": 3000}
    time = {"integrator": "verlet", "step": 1e-3}
    sim = Simulation({"seed": seed, "time": time, "gravity": {"G": 1}, "clouds": [cloud]})
    sim.step(2)
    return sim.hash


@pytest.mark.skipif(sys.platform != "linux", reason="forking is safe only on Linux")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_runs_although_its_parent_has_used_threads():
    here = crowd(1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(crowd, [1]).get(timeout=120) == here
