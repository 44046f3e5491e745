#!/usr/bin/env python3
"""Keeps the support matrix in docs/mpi.md true to the code.

The functions and their chapters come from mpi.h, and whether each is defined
from the library that was built.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DECLARATIONS = ROOT / "runtime" / "include" / "mpi2gpu" / "mpi_functions.h"
SOURCES = ROOT / "runtime" / "mpi"
MANUAL = ROOT / "docs" / "mpi.md"

MATRIX = re.compile(r"(?<=<!-- functions -->\n).*(?=<!-- end -->)", re.DOTALL)
HEADING = re.compile(r"^/\* (.+) \*/$", re.MULTILINE)
FUNCTION = re.compile(r"\bMPI_(\w+)\(")
REFUSAL = re.compile(r"\bMPI_(\w+)\([^{;]*\{\s*return unsupported\(")


def chapters() -> dict[str, list[str]]:
    _, *parts = HEADING.split(DECLARATIONS.read_text())
    return dict(zip(parts[::2], map(FUNCTION.findall, parts[1::2]), strict=True))


def defined_in(library: Path) -> set[str]:
    lister = shutil.which("llvm-nm-22") or "llvm-nm"
    command = [lister, "--defined-only", "--just-symbol-name", str(library)]
    symbols = subprocess.check_output(command, text=True).split()
    return {name.removeprefix("MPI_") for name in symbols if name.startswith("MPI_")}


def refusing() -> set[str]:
    texts = (path.read_text() for path in SOURCES.rglob("*.cpp"))
    return {name for text in texts for name in REFUSAL.findall(text)}


def matrix(defined: set[str], refused: set[str]) -> str:
    def cell(names: list[str]) -> str:
        return f"`{' '.join(names)}`" if names else ""

    rows = ["| Chapter | Functions | Unsupported |", "| --- | --- | --- |"]
    working = declared = 0
    for title, names in chapters().items():
        good = [name for name in names if name in defined - refused]
        rest = [name for name in names if name not in good]
        rows.append(f"| {title} | {cell(good)} | {cell(rest)} |")
        working += len(good)
        declared += len(names)
    return "\n".join([f"{working} of the {declared} functions work.", "", *rows, ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["update", "check"])
    parser.add_argument("build", type=Path, help="the build folder")
    arguments = parser.parse_args()

    defined = defined_in(arguments.build / "lib" / "mpi2gpu" / "runtime-cpu.bc")
    present = MANUAL.read_text()
    wanted, places = MATRIX.subn(matrix(defined, refusing()), present)
    if not places:
        sys.exit(f"{MANUAL} has lost the comments that mark its matrix")
    if arguments.action == "update":
        MANUAL.write_text(wanted)
    elif wanted != present:
        sys.exit(f"{MANUAL} is stale: run tools/mpi_functions.py update BUILD")


if __name__ == "__main__":
    main()
