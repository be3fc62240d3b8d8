"""Prints the named rows, or all, as a Markdown table. `cargo xtask bench` prepares and runs it."""

import argparse

import from_python
import gallery
import gravity
import matter
import threads
import web
from harness import HEADER

# Each row, with what has to be installed or built for it.
ROWS = {
    "exact": (gravity.exact, "ours peers"),
    "single": (gravity.single, "ours peers"),
    "tree": (gravity.tree, "ours"),
    "million": (gravity.million, "ours"),
    "burrau": (gravity.burrau, "ours"),
    "giants": (gravity.giants, "ours"),
    "planets": (gravity.planets, "ours"),
    "lattices": (matter.lattices, "ours lammps"),
    "network": (matter.network, "ours lammps"),
    "discs": (matter.discs, "ours peers lammps"),
    "atoms": (matter.atoms, "ours lammps"),
    "threads": (threads.threads, "ours"),
    "python": (from_python.lines, "python ours"),
    "links": (web.links, "browser"),
    "sparks": (web.sparks, "browser"),
    "header": (web.header, "browser"),
    "web-exact": (web.exact, "browser ours"),
    "web-tree": (web.tree, "browser ours"),
    "web-lattices": (web.lattices, "browser ours"),
    "web-discs": (web.discs, "browser ours"),
    "gallery": (gallery.table, "command browser"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"of: native, browser, {', '.join(ROWS)}")
    parser.add_argument("--needs", action="store_true", help="only list what they need")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - {"native", "browser", *ROWS}:
        parser.error(f"no row is called {min(unknown)}; there are: {', '.join(ROWS)}")
    chosen = [
        (lines, needs)
        for name, (lines, needs) in ROWS.items()
        if not arguments.rows
        or {name, name if name == "gallery" else "browser" if "browser" in needs else "native"}
        & set(arguments.rows)
    ]
    if arguments.needs:
        print(*sorted({need for _, needs in chosen for need in needs.split()}))
        return
    print(HEADER)
    for lines, _ in chosen:
        for line in lines():
            print(line, flush=True)


if __name__ == "__main__":
    main()
