"""The manual's examples run, a page at a time in an empty folder, and its links lead somewhere.

A block that is fenced with `skip` after its language is left out. A scene whose first line is
`// NAME.json` is saved under that name, for the blocks after it.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", "docs/*.md", "python/README.md", "web/*/README.md"]
BLOCK = re.compile(r"^ *```([^\n]*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)

each_page = pytest.mark.parametrize(
    "page",
    sorted(page for pattern in PAGES for page in ROOT.glob(pattern)),
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)


@each_page
def test_the_examples_run(page, tmp_path):
    path = os.pathsep.join([str(ROOT / "target/debug"), os.environ["PATH"]])

    def run(*words):
        subprocess.run(words, cwd=tmp_path, env={**os.environ, "PATH": path}, check=True)

    (tmp_path / "node_modules").mkdir()
    (tmp_path / "node_modules/corpuscle").symlink_to(ROOT / "web/element")
    python = []
    for number, (language, code) in enumerate(BLOCK.findall(page.read_text("utf-8"))):
        named = re.match(r"// (\S+\.json)\n", code)
        file = tmp_path / (named[1] if named else f"block-{number}.{language}")
        file.write_text(code, "utf-8")
        match language:
            case "sh":
                assert not re.search(r"\b(cargo|npm|npx|pip|git) ", code), "fence it as `sh skip`"
                run("sh", "-eux", file.name)
            case "json" | "jsonc":
                run("corpuscle", "run", file.name, "--steps", "10")
            case "csv":
                run("corpuscle", "new", file.stem, "--bodies", file.name)
            case "js" if "import { Simulation }" in code:
                run("node", "--input-type=module", "--eval", code)
            case "python":
                python.append(code)
    if python:
        run(sys.executable, "-W", "error::UserWarning", "-c", "\n".join(python))


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_the_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
