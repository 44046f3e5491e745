"""Compares the files that two runs wrote."""

from __future__ import annotations

import filecmp
import math
import stat
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from . import Difference, count
from .lines import Rules, Tolerance, compare_text
from .runs import Run

BLOCK = 1 << 20


@dataclass(frozen=True)
class FileRules:
    """Each member holds the patterns of the files that are treated so."""

    ignored: Sequence[str]
    unordered: Sequence[str]
    doubles: Sequence[str]
    floats: Sequence[str]


def matches(name: Path, patterns: Sequence[str]) -> bool:
    """Whether a pattern fits the file's name or path, or that of a folder that it is in."""
    return any(
        fnmatchcase(form, str(Path(pattern)))
        for path in (name, *list(name.parents)[:-1])
        for form in (path.name, str(path))
        for pattern in patterns
    )


def kind_of(path: Path) -> str:
    try:
        mode = path.lstat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return "no such file"
    if stat.S_ISLNK(mode):
        return f"a link to {path.readlink()}"
    return "a file" if stat.S_ISREG(mode) else "a folder" if stat.S_ISDIR(mode) else "a pipe"


def is_text(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(BLOCK)
    return not any(bytes([code]) in start for code in range(7))


def unequal_blocks(name: Path, native: Path, ported: Path) -> Iterator[tuple[int, bytes, bytes]]:
    sizes = native.stat().st_size, ported.stat().st_size
    if sizes[0] != sizes[1]:
        raise Difference(
            f"{name} differs",
            f"native has {count(sizes[0], 'byte')}",
            f"ported has {count(sizes[1], 'byte')}",
        )
    with native.open("rb") as native_file, ported.open("rb") as ported_file:
        for offset in range(0, sizes[0], BLOCK):
            mine, theirs = native_file.read(BLOCK), ported_file.read(BLOCK)
            if mine != theirs:
                yield offset, mine, theirs


def compare_bytes(name: Path, native: Path, ported: Path) -> None:
    for offset, mine, theirs in unequal_blocks(name, native, ported):
        place = next(place for place in range(BLOCK) if mine[place] != theirs[place])
        raise Difference(
            f"{name} differs at byte {offset + place:,}",
            f"native: {mine[place : place + 8].hex(' ')}",
            f"ported: {theirs[place : place + 8].hex(' ')}",
            "if it is an array of reals, name it with --doubles or --floats",
        )


def compare_reals(name: Path, native: Path, ported: Path, code: str, tolerance: Tolerance) -> None:
    width = array(code).itemsize
    if native.stat().st_size % width:
        raise Difference(f"{name} differs, and is not a whole number of {width}-byte reals")
    for offset, *blocks in unequal_blocks(name, native, ported):
        pairs = zip(*(array(code, block) for block in blocks))
        for place, (mine, theirs) in enumerate(pairs, offset // width):
            if not (tolerance.admits(mine, theirs) or (math.isnan(mine) and math.isnan(theirs))):
                raise Difference(
                    f"{name} differs at element {place:,}", tolerance.explain(mine, theirs)
                )


def compare_files(native: Run, ported: Run, rules: Rules, which: FileRules) -> int:
    """Raises the first difference, or returns how many files agree."""
    agreeing = 0
    for name in sorted(native.changed | ported.changed):
        if matches(name, which.ignored):
            continue
        mine, theirs = native.files / name, ported.files / name
        if kind_of(mine) != kind_of(theirs):
            raise Difference(
                f"{name} differs", f"native has {kind_of(mine)}", f"ported has {kind_of(theirs)}"
            )
        if kind_of(mine) != "a file":
            continue

        filecmp.clear_cache()  # Each round has the same names.
        if filecmp.cmp(mine, theirs, shallow=False):
            pass
        elif matches(name, which.doubles):
            compare_reals(name, mine, theirs, "d", rules.tolerance)
        elif matches(name, which.floats):
            compare_reals(name, mine, theirs, "f", rules.tolerance)
        elif is_text(mine) and is_text(theirs):
            ordered = not matches(name, which.unordered)
            compare_text(str(name), native.read(mine), ported.read(theirs), rules, ordered=ordered)
        else:
            compare_bytes(name, mine, theirs)
        agreeing += 1
    return agreeing
