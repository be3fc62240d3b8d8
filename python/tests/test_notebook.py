"""The example notebook in a real kernel, and a cell's scene in a real browser."""

import json
import subprocess

import nbformat
import pytest
from nbclient import NotebookClient

from corpuscle import Simulation


@pytest.fixture
def browse(root, tmp_path):
    def browse(output):
        page = tmp_path / "notebook.html"
        page.write_text(f'<!doctype html><meta charset="utf-8">{output}', "utf-8")
        words = ["node", root / "python/tests/cell.js", page]
        seen = json.loads(subprocess.check_output(words, timeout=180))
        assert (seen["fetched"], seen["errors"]) == ([], [])
        assert seen["later"] > seen["time"]
        return seen

    return browse


def test_the_example_notebook_runs_and_its_solar_system_plays_offline(root, browse):
    notebook = nbformat.read(root / "python/examples/orbits.ipynb", as_version=4)
    checks = "print(json.dumps([miss_km, runs['escaper'].value_counts().to_dict()]))"
    notebook.cells.append(nbformat.v4.new_code_cell(f"import json\n{checks}"))
    NotebookClient(notebook, timeout=600).execute()

    miss_km, escapers = json.loads(notebook.cells[-1].outputs[0].text)
    assert miss_km < 200
    assert min(escapers[star] for star in ["light", "middle", "heavy"]) > 500
    shown = [
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    ]
    assert sum("image/png" in data for data in shown) >= 2
    scene = next(data["text/html"] for data in shown if "<iframe" in data.get("text/html", ""))
    seen = browse(scene)
    assert (seen["heading"], seen["hash"]) == ("Solar system", Simulation("solar-system").hash)


def test_a_cell_shows_the_present_state_draggable_and_its_text_as_text(binary, browse):
    title = '"></iframe></script><b>Ünïcode & co'
    sim = Simulation({**binary, "title": title, "view": {"size": [4, 4]}})
    sim.step(40)
    sim.set("bodies.b.mass", 2)
    sim.step(10)
    seen = browse(sim._repr_html_())
    assert (seen["hash"], seen["time"], seen["heading"]) == (sim.hash, sim.time, title)
    assert seen["dragged"] == pytest.approx([40, 20], abs=1.5)


def test_a_scene_too_large_for_a_cell_says_so_in_few_bytes():
    output = Simulation({"clouds": [{"count": 200_000, "size": [1, 1]}]})._repr_html_()
    assert "200000 particles" in output
    assert len(output) < 500
