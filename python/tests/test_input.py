"""Scenes and bodies as people bring them, and what is said when they are wrong."""

import json
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from corpuscle import SceneError, SceneWarning, Simulation

AT_REST = {"x": 0, "y": 0, "vx": 0, "vy": 0}


def hash_after(sim):
    sim.step(50)
    return sim.hash


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dict_its_text_and_its_file_are_one_scene(binary, tmp_path, encoding):
    file, text = tmp_path / "pair.json", f"// Two stars\n{json.dumps(binary)}"
    file.write_text(text, encoding)
    sources = [binary, text, json.dumps(binary), file, str(file), Simulation(binary).scene]
    assert len({hash_after(Simulation(source)) for source in sources}) == 1


def test_a_file_comes_before_the_gallery(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fountain").write_text('{"title": "Mine"}')
    assert Simulation("fountain").get("title") == "Mine"


def test_a_dict_may_hold_arrays_tuples_and_any_kind_of_number():
    body = {"mass": Fraction(1, 4), "position": np.float32([1, 2]), "velocity": (np.int8(3), 4)}
    sim = Simulation({"seed": np.int64(7), "bodies": [body, {"pinned": np.True_}]})
    assert (sim.masses[0], *sim.positions[0], *sim.velocities[0]) == (0.25, 1, 2, 3, 4)
    assert (sim.get("seed"), sim.get("bodies.1.pinned")) == (7, True)


def test_arrays_alone_attract_each_other_with_g_of_one(binary):
    plain = Simulation(binary)
    arrays = Simulation(positions=plain.positions, velocities=plain.velocities, names="ab")
    assert arrays.names == ["a", "b"]
    assert hash_after(arrays) == hash_after(plain)


def test_a_name_that_pandas_lacks_is_no_name():
    assert Simulation({}, positions=PAIR, names=pd.Series([None, "nan"])).names == [None, "nan"]


def test_arrays_of_any_layout_and_type_are_read_exactly():
    columns = np.random.default_rng(1).normal(size=(7, 20))
    positions, velocities = columns[:3].T, columns[3:6, ::-1].T.astype(">f4")
    sim = Simulation({}, positions=positions, velocities=velocities, masses=range(20), radii=0.5)
    np.testing.assert_array_equal(sim.positions, positions)
    np.testing.assert_array_equal(sim.velocities, velocities)
    assert (sim.masses.tolist(), sim.radii.tolist()) == (list(range(20)), [0.5] * 20)


def test_arrays_replace_the_bodies_of_a_scene_and_keep_its_laws():
    sim = Simulation({"field": {"acceleration": [0, -2]}, "bodies": [{}, {}]}, positions=[[5, 9]])
    sim.run(until=3)
    np.testing.assert_allclose(sim.positions, [[5, 0]], atol=1e-12)


def test_a_table_is_read_from_a_file_or_a_data_frame(root):
    file = root / "crates/corpuscle/tests/reference/solar-de421.csv"
    frame = pd.read_csv(file, comment="#")
    tables = [file, frame, frame.set_index("name")]
    sims = [Simulation("solar-system", bodies=table) for table in tables]
    assert all(sim.names == list(frame["name"]) for sim in sims)
    assert {hash_after(sim) for sim in sims} == {hash_after(Simulation("solar-system"))}


def test_a_column_that_is_not_understood_is_named():
    with pytest.warns(SceneWarning, match="albedo"):
        Simulation(bodies=pd.DataFrame({"mass": [1], **AT_REST, "albedo": [0.3]}))


def endless():
    scene = {}
    scene["view"] = scene
    return scene


PAIR = [[0, 0], [1, 0]]


@pytest.mark.parametrize(
    ("arguments", "path", "cause"),
    [
        ({"scene": {"bodies": [{}, {"mas": 1}]}}, "bodies.1.mas", 'did you mean "mass"'),
        ({"scene": {"bodies": [{"mass": -1}]}}, "bodies.0.mass", "-1"),
        ({"scene": {"bodies": [{"mass": np.nan}]}}, "bodies.0.mass", "NaN|finite"),
        ({"scene": {"bodies": [{"position": {1, 2}}]}}, "bodies.0.position", "found a set"),
        ({"scene": {"gravity": {1: 2}}}, "gravity", "key must be a string"),
        ({"scene": endless()}, ".".join(["view"] * 33), "nested deeper"),
        ({"scene": {}, "set": {"drag.rat": 1}}, "drag.rat", 'did you mean "rate"'),
        ({"positions": np.zeros((3, 5))}, "positions", r"\(3, 5\)"),
        ({"positions": [[0, 0], [1]]}, "positions", "array of numbers"),
        ({"positions": [[1j, 0]]}, "positions", "complex"),
        ({"positions": [[0, 0], [np.inf, 0]]}, "bodies.1.position", "limit"),
        ({"positions": PAIR, "velocities": [1, 2]}, "velocities", r"\(2, 2\)"),
        ({"positions": PAIR, "masses": [1, 2, 3]}, "masses", r"\(3,\)"),
        ({"positions": PAIR, "masses": np.ma.array([1, 1], mask=[0, 1])}, "bodies.1.mass", ""),
        ({"positions": PAIR, "names": ["a"]}, "names", "expected 2"),
        ({"masses": [1]}, "positions", "is needed"),
        ({"bodies": pd.DataFrame({"mass": [1, None], **AT_REST})}, "bodies", 'row 1: "mass"'),
    ],
)
def test_a_mistake_names_its_field_and_its_cause(arguments, path, cause):
    with pytest.raises(SceneError, match=cause or None) as caught:
        Simulation(**arguments)
    assert caught.value.path == path
    assert str(caught.value).startswith(f"{path}: ")


def test_a_mistake_in_a_text_has_its_place_and_survives_pickling():
    with pytest.raises(SceneError) as caught:
        Simulation('{\n  "bodies": [\n    { "mass": -1 }]}')
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.path, error.line, str(error)) == ("bodies.0.mass", 3, str(caught.value))


def test_a_name_that_is_nowhere_suggests_the_nearest():
    with pytest.raises(FileNotFoundError, match='did you mean "solar-system"'):
        Simulation("solar_system")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "huge.json", "wb") as file:
        file.truncate(65 << 20)
    with pytest.raises(SceneError, match="limit of 64 MiB"):
        Simulation(tmp_path / "huge.json")


def test_a_checkpoint_that_is_cut_off_says_so(binary):
    with pytest.raises(SceneError, match="cut off"):
        Simulation(Simulation(binary).checkpoint()[:-9])


def test_a_step_that_is_not_stable_is_warned_of():
    with pytest.warns(SceneWarning, match=r"time\.step"):
        Simulation("spheres", set={"time.integrator": "verlet", "time.step": 2})
