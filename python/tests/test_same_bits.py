"""Python gives the bits that the command gives, however a run is cut up or carried about."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import corpuscle
from corpuscle import Simulation


def test_the_gallery_is_the_folder_of_scenes(root):
    assert corpuscle.gallery() == sorted(path.stem for path in (root / "scenes").glob("*.json"))


@pytest.mark.parametrize("name", corpuscle.gallery())
def test_every_gallery_scene_has_the_hash_of_the_command(name, command):
    sim = Simulation(name)
    sim.step(200)
    summary = command(name, "--steps", 200)
    assert (sim.hash, sim.time, sim.count) == (
        summary["hash"],
        summary["time"],
        summary["particles"],
    )
    assert (sim.ledger().total, sim.solver()) == (summary["energy"]["total"], summary["solver"])


def test_settings_and_an_end_between_ticks_match_the_command(command):
    sim = Simulation("solar-system", set={"gravity.G": 0.5, "bodies.Earth.mass": 1e-6})
    sim.run(until=100.1)
    settings = ["--set", "gravity.G=0.5", "--set", "bodies.Earth.mass=1e-6"]
    summary = command("solar-system", "--until", 100.1, *settings)
    assert (sim.hash, sim.time, sim.steps) == (summary["hash"], 100.1, summary["steps"])


def test_a_recording_is_the_trajectory_and_the_ledger_of_the_command(command, tmp_path):
    files = ["--trajectory", tmp_path / "path.csv", "--ledger", tmp_path / "ledger.csv"]
    command("fountain", "--until", 2.05, "--every", 0.1, *files)
    track = Simulation("fountain").record(until=2.05, every=0.1)
    for ours, file in [(track.table(), "path.csv"), (track.ledger, "ledger.csv")]:
        theirs = pd.read_csv(tmp_path / file)
        for column in set(ours) - {"name"}:
            np.testing.assert_array_equal(ours[column], theirs[column], column)


def test_checkpoints_pass_both_ways_between_python_and_the_command(command, tmp_path):
    sim = Simulation("fountain")
    sim.step(100)
    sim.save(tmp_path / "ours.checkpoint")
    command(tmp_path / "ours.checkpoint", "--steps", 100, "--checkpoint", tmp_path / "theirs")
    sim.step(100)
    assert Simulation(tmp_path / "theirs").hash == sim.hash


@pytest.mark.parametrize("name", ["fountain", "solar-system", "spheres"])
def test_stopping_and_sampling_never_change_a_run(name):
    straight, stepped, sampled = (Simulation(name) for _ in range(3))
    straight.step(300)
    for _ in range(300):
        stepped.step()
    sampled.record(until=straight.time, every=straight.time / 7.3)
    assert stepped.hash == sampled.hash == straight.hash


@pytest.mark.parametrize(
    "duplicate", [lambda sim: pickle.loads(pickle.dumps(sim)), copy.copy, copy.deepcopy, Simulation]
)
def test_a_copy_goes_on_bit_for_bit_and_by_itself(duplicate):
    sim = Simulation("fountain")
    sim.set("field.acceleration.y", -5)
    sim.run(until=1.234)
    twin = duplicate(sim)
    assert type(twin) is Simulation
    twin.run(until=3)
    assert sim.time == 1.234
    sim.run(until=3)
    assert (twin.hash, dict(twin.ledger())) == (sim.hash, dict(sim.ledger()))


def test_a_pickle_keeps_the_attributes_that_its_user_gave(binary):
    sim = Simulation(binary)
    sim.label = "control run"
    assert pickle.loads(pickle.dumps(sim)).label == "control run"
