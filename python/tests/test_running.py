"""Stepping, changing and reading a simulation."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest

from corpuscle import RunError, SceneError, Simulation

PERIOD = math.tau / 2**0.5


def test_a_binary_comes_round_after_its_period(binary):
    sim = Simulation(binary)
    start = sim.positions
    sim.run(until=PERIOD)
    assert sim.time == PERIOD
    np.testing.assert_allclose(sim.positions, start, atol=1e-12)
    assert sim.orbit("b", around="a")["period"] == pytest.approx(PERIOD)
    assert sim.index("b") == sim.index(sim.ids[1]) == 1


def test_the_ledger_books_an_edit(binary):
    sim = Simulation(binary)
    sim.step(10)
    sim.set("gravity.G", 3)
    sim.step(10)
    ledger = sim.ledger()
    figures = (ledger.initial, ledger.flows["edits"], ledger.total, ledger.angular_momentum[2])
    assert figures == pytest.approx((-0.5, -2, -2.5, 0.5**0.5))
    assert ledger.kinetic + ledger.potentials["gravity"] == ledger.total
    assert ledger.error < 1e-12
    assert dict(ledger)["flow_edits"] == ledger.flows["edits"]
    assert dict(pickle.loads(pickle.dumps(ledger))) == dict(ledger)


def test_a_long_loop_of_edits_leaves_nothing_to_carry(binary):
    sim = Simulation(binary)
    for _ in range(2000):
        sim.set("gravity.G", 1)
        sim.step(1e0)
    assert sim.steps == 2000
    assert len(sim.checkpoint()) < 20_000


def test_a_restart_keeps_what_was_set(binary):
    sim = Simulation(binary)
    sim.set("bodies.a.mass", 2)
    sim.apply({"nudge": {"target": "b", "by": [1, 0]}})
    assert sim.positions[1, 0] == 1.5
    sim.step(10)
    sim.restart()
    assert (sim.time, sim.masses[0], sim.positions[1, 0]) == (0, 2, 0.5)


def test_arrays_stay_as_they_were_when_the_simulation_steps_grows_or_goes(binary):
    sim = Simulation(binary)
    arrays = [sim.positions, sim.velocities, sim.masses, sim.radii, sim.ids]
    before = [array.tolist() for array in arrays]
    sim.step(10)
    sim.add("clouds", {"count": 500, "size": [9, 9], "mass": 0})
    sim.set("bodies.a.mass", 5)
    sim.step(1)
    assert sim.positions.shape == (502, 2)
    del sim
    assert [array.tolist() for array in arrays] == before


def test_writing_to_an_array_is_an_error_and_not_lost_in_silence(binary):
    with pytest.raises(ValueError, match="read-only"):
        Simulation(binary).positions[0] = 1


@pytest.mark.parametrize(
    ("call", "path"),
    [
        (lambda sim: sim.set("bodies.a.mass", -1), "bodies.0.mass"),
        (lambda sim: sim.set("gravity.G", object()), "gravity.G"),
        (lambda sim: sim.get("bodies.c.mass"), "bodies.c"),
        (lambda sim: sim.add("bodies", {"radius": "big"}), "bodies.2.radius"),
        (lambda sim: sim.step(-1), "n"),
        (lambda sim: sim.step(0.5), "n"),
        (lambda sim: sim.run(until=0.5), "until"),
        (lambda sim: sim.run(until=math.inf), "until"),
        (lambda sim: sim.record(until=math.nan), "until"),
        (lambda sim: sim.record(until=2, every=0), "every"),
        (lambda sim: sim.record(until=2, every=1e-12), "every"),
        (lambda sim: sim.record(times=[3, 2]), "times"),
        (lambda sim: sim.record(times=[0, 2]), "times"),
    ],
)
def test_a_refused_call_names_its_field_and_changes_nothing(binary, call, path):
    sim = Simulation(binary)
    sim.run(until=1)
    before = sim.checkpoint()
    with pytest.raises(SceneError) as caught:
        call(sim)
    assert caught.value.path == path
    assert sim.checkpoint() == before


def test_a_failed_run_keeps_its_last_good_state_and_its_samples(head_on):
    sim = Simulation(head_on)
    with pytest.raises(RunError, match='"a" and "b"') as caught:
        sim.record(until=2, every=0.25)
    assert math.pi / 4 - sim.tick_length <= caught.value.time == sim.time < math.pi / 4
    assert caught.value.trajectory.times.tolist() == [0, 0.25, 0.5, 0.75]
    assert caught.value.trajectory.positions.shape == (4, 2, 2)


def test_a_recording_follows_the_circle(binary):
    times = np.geomspace(0.01, 10, 40)
    track = Simulation(binary).record(times=times)
    angle = math.tau * times / PERIOD
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    np.testing.assert_allclose(track.positions[:, track.names.index("b")], circle / 2, atol=1e-12)
    np.testing.assert_allclose(track.velocities[:, 1, 1], circle[:, 0] / 2**0.5, atol=1e-12)
    np.testing.assert_allclose(track.ledger["total"], -0.5)
    assert pd.DataFrame(track.table()).groupby("name").size().to_dict() == {"a": 40, "b": 40}


def test_a_recording_samples_now_then_on_multiples_then_at_the_end(binary):
    sim = Simulation(binary)
    sim.run(until=0.15)
    assert sim.record(until=0.42, every=0.1).times.tolist() == [0.15, 0.2, 0.3, 0.4, 0.42]
    assert sim.record(until=0.42).times.tolist() == [0.42]
    assert 900 < len(sim.record(until=1000)) <= 1002


def test_a_particle_is_nan_outside_its_life():
    track = Simulation({"emitters": [{"rate": 5, "lifetime": 1}]}).record(until=4, every=0.125)
    alive = np.isfinite(track.positions[:, :, 0])
    assert alive.sum(axis=1).tolist() == track.counts.tolist()
    assert alive[:, 2].sum() == 8
    table = pd.DataFrame(track.table())
    third = table[table["id"] == track.ids[2]]
    np.testing.assert_array_equal(third[["x", "y"]], track.positions[alive[:, 2], 2])


def test_an_empty_scene_records_nothing():
    assert Simulation({}).record(until=1, every=0.5).positions.shape == (3, 0, 2)


def test_a_recording_too_large_to_hold_is_refused_before_it_starts():
    sim = Simulation({"clouds": [{"count": 10_000, "size": [1, 1]}]})
    with pytest.raises(MemoryError, match="fewer samples"):
        sim.record(until=100, every=0.001)
    assert sim.time == 0


def test_saving_replaces_a_checkpoint_and_no_other_file(binary, tmp_path):
    sim = Simulation(binary)
    sim.save(tmp_path / "run")
    sim.step(5)
    sim.save(tmp_path / "run")
    assert Simulation(tmp_path / "run").steps == 5
    (tmp_path / "scene.json").write_text("{}")
    with pytest.raises(FileExistsError):
        sim.save(tmp_path / "scene.json")
    assert (tmp_path / "scene.json").read_text() == "{}"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["run", "scene.json"]
