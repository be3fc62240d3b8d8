"""Prints the named rows, or all, as a Markdown table. `cargo xtask bench` prepares and runs it."""

import argparse

import gravity
import matter
import threads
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
        or {name, "browser" if needs == "browser" else "native"} & set(arguments.rows)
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
