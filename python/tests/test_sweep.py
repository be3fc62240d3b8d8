"""Sweeps on this machine and on a cluster."""

import os
import threading
import time

import dask
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from corpuscle import SceneError, Simulation, sweep

TRIPLE = {
    "gravity": {"G": 1},
    "bodies": [
        {"name": "a", "mass": 3, "position": [1, 3]},
        {"name": "b", "mass": 4, "position": [-2, -1]},
        {"name": "c", "mass": 5, "position": [1, -1]},
    ],
}


def test_a_grid_gives_a_row_for_each_combination_in_order():
    falling = {"field": {}, "bodies": [{}]}
    grid = {"field.acceleration.y": np.array([-2, -4]), "bodies.0.velocity.y": range(3)}
    rows = sweep(falling, grid, until=3, measure=lambda sim: {"y": sim.positions[0, 1]})
    frame = pd.DataFrame(rows)
    assert frame[list(grid)].to_numpy().tolist() == [[g, v] for g in (-2, -4) for v in range(3)]
    np.testing.assert_allclose(frame["y"], [-9, -6, -3, -18, -15, -12])
    assert frame["error"].isna().all()
    assert (frame["time"].dtype, frame["energy"].dtype) == (float, float)


def test_each_seed_is_the_run_of_the_command(command):
    rows = sweep("fountain", {"seed": range(3), "time.integrator": "verlet"}, until=1)
    for row in rows:
        settings = ["--set", f"seed={row['seed']}", "--set", "time.integrator=verlet"]
        assert row["hash"] == command("fountain", "--until", 1, *settings)["hash"]
    assert len({row["hash"] for row in rows}) == 3


def test_a_failed_run_is_a_row_with_its_error_and_the_others_are_kept(head_on):
    def measure(sim):
        return {"ratio": 1 / (sim.get("gravity.G") - 2)}

    passing = {"bodies.a.velocity.y": 1}
    runs = [passing, {}, {"bodies.a.mass": -1}, {**passing, "gravity.G": 2}]
    good, collided, refused, unmeasured = rows = sweep(head_on, runs, until=2, measure=measure)
    assert (good["error"], good["ratio"], good["time"]) == (None, -1, 2)
    assert '"a" and "b"' in collided["error"]
    assert refused["error"].startswith("bodies.0.mass: ")
    assert unmeasured["error"].startswith("ZeroDivisionError: ")
    assert (collided["ratio"], collided["hash"], unmeasured["time"]) == (None, None, 2)
    assert all(list(row) == list(good) for row in rows)


def test_a_run_that_takes_too_long_is_a_row_too(binary):
    (row,) = sweep(binary, {}, until=1e11, timeout=0.05)
    assert row["error"].startswith("TimeoutError: reached only time ")


def test_a_measure_may_be_one_value_and_never_hides_a_column(binary):
    (row,) = sweep(binary, {}, until=0, measure=lambda sim: sim.count)
    assert row["measure"] == 2
    (row,) = sweep(binary, {}, until=0, measure=lambda sim: {"error": 0.5})
    assert (row["error"], row["measure.error"]) == (None, 0.5)


def test_a_data_frame_gives_the_runs_and_a_ledger_gives_columns(binary):
    runs = pd.DataFrame({"gravity.G": [1, 2], "bodies.a.mass": [3, 4]})
    rows = sweep(binary, runs, until=0, measure=Simulation.ledger)
    assert [row["potential_gravity"] for row in rows] == [-3, -8]


def test_a_sweep_of_a_running_simulation_branches_from_its_present(binary):
    sim = Simulation(binary)
    sim.run(until=1)
    (row,) = sweep(sim, {"gravity.G": [2]}, until=2)
    sim.set("gravity.G", 2)
    sim.run(until=2)
    assert row["hash"] == sim.hash


@pytest.mark.parametrize(
    ("values", "path"),
    [
        ({"bodies.a.mas": [1]}, "bodies.0.mas"),
        ({"gravity.G": []}, "gravity.G"),
        ({"seed": range(10**4), "gravity.G": range(10**4)}, "values"),
        ({"seed": range(10**12)}, "values"),
    ],
)
def test_a_mistake_that_would_fail_every_run_is_raised_before_any(binary, values, path):
    with pytest.raises(SceneError) as caught:
        sweep(binary, values, until=1)
    assert caught.value.path == path


def test_runs_go_side_by_side_under_a_progress_bar(binary, capsys):
    both = threading.Barrier(2, timeout=60)
    rows = sweep(binary, {"seed": range(4)}, until=1, measure=lambda sim: both.wait(), workers=2)
    assert [row["error"] for row in rows] == [None] * 4
    assert "4/4" in capsys.readouterr().err
    sweep(binary, {"seed": range(4)}, until=1, progress=False)
    assert capsys.readouterr().err == ""


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "processes": True, "host": "127.0.0.1"}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 1}),
        LocalCluster(**options, dashboard_address="127.0.0.1:0") as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_a_cluster_that_loses_a_worker_partway_gives_the_rows_of_a_local_sweep(client, tmp_path):
    here, grave = os.getpid(), tmp_path / "killed"

    def measure(sim):
        if os.getpid() != here:
            with open(tmp_path / "measured", "a") as log:
                print(os.getpid(), file=log)
            if len((tmp_path / "measured").read_text().split()) >= 60:
                try:
                    with open(grave, "x") as file:
                        print(os.getpid(), file=file)
                    os.kill(os.getpid(), 9)
                except FileExistsError:
                    pass
        return {"farthest": sim.names[np.linalg.norm(sim.positions, axis=1).argmax()]}

    workers = set(client.run(os.getpid).values())
    grid = {"bodies.a.position.x": np.linspace(0, 2, 20), "bodies.a.mass": range(-1, 9)}
    remote = sweep(TRIPLE, grid, until=10, measure=measure, client=client)
    assert len(workers) == 2
    assert int(grave.read_text()) in workers
    assert len(remote) == 200
    assert remote == sweep(TRIPLE, grid, until=10, measure=measure)
    assert 150 < sum(row["error"] is None for row in remote) <= 180


def test_a_run_that_kills_every_worker_it_meets_is_a_row_with_its_error(client):
    def measure(sim):
        if sim.get("seed") == 2:
            # Lets the results of the others reach the client first.
            time.sleep(0.5)
            os._exit(1)

    start = Simulation(positions=[[0, 0], [1, 0]], velocities=[[0, 0], [0, 1]])
    good, fatal = sweep(start, {"seed": [1, 2]}, until=1, measure=measure, client=client)
    assert (good["error"], good["time"]) == (None, 1)
    assert fatal["error"].startswith("KilledWorker: ")
