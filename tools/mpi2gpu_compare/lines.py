"""Compares lines of text: words and integers exactly, and reals within a tolerance."""

from __future__ import annotations

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice, zip_longest

from . import Difference

# As C and Fortran print them. Digits that go on from a word, as in "x86" or "0x1f", are part of it.
NUMBER = re.compile(
    r"([-+]?(?<![\w.])(?:\d{1,300}(?:\.\d*)?|\.\d+)(?:[eEdD][-+]?\d+)?)",
    re.ASCII,
)
NOT_A_NUMBER = re.compile(r"[-+]?\bnan\b", re.IGNORECASE)
SHOWN_WIDTH = 200


@dataclass(frozen=True)
class Tolerance:
    relative: float
    absolute: float

    def admits(self, native: float, ported: float) -> bool:
        return math.isclose(native, ported, rel_tol=self.relative, abs_tol=self.absolute)

    def explain(self, native: float, ported: float) -> str:
        gap = abs(native - ported)
        if not math.isfinite(gap):
            return f"{native} is not {ported}"
        return (
            f"{native} and {ported} differ by {gap:.2g} (--atol is {self.absolute:g}), "
            f"or {gap / max(abs(native), abs(ported)):.2g} of their size "
            f"(--rtol is {self.relative:g})"
        )


@dataclass(frozen=True)
class Rules:
    tolerance: Tolerance
    ignored: Sequence[re.Pattern[str]]
    masked: Sequence[re.Pattern[str]]
    endings: Sequence[re.Pattern[str]]


def value_of(number: str) -> float:
    if number.lstrip("+-").isdigit():
        return int(number)
    return float(number.lower().replace("d", "e"))


class Line:
    """A line as it was printed, and as it is compared: its numbers, and the words between them."""

    __slots__ = ("place", "text", "words", "numbers")

    def __init__(self, place: int, text: str, compared: str) -> None:
        self.place = place
        self.text = text
        # The sign and the spelling of a NaN depend on the device and on the compiler.
        pieces = NUMBER.split(NOT_A_NUMBER.sub("nan", compared))
        words, numbers = [pieces[0]], []
        for number, following in zip(pieces[1::2], pieces[2::2]):
            if math.isfinite(value := value_of(number)):
                numbers.append(value)
                words.append(following)
            else:
                words[-1] += number + following
        self.words = tuple(" ".join(word.split()) for word in words)
        self.numbers = tuple(numbers)

    def disagreements(self, other: Line, tolerance: Tolerance) -> Iterator[tuple[float, float]]:
        for mine, theirs in zip(self.numbers, other.numbers):
            # One real may be printed as "1" and as "0.9999999".
            exact = isinstance(mine, int) and isinstance(theirs, int)
            if mine != theirs and (exact or not tolerance.admits(mine, theirs)):
                yield mine, theirs

    def agrees(self, other: Line, tolerance: Tolerance) -> bool:
        return self.words == other.words and not any(self.disagreements(other, tolerance))


def read_lines(text: str, rules: Rules) -> list[Line]:
    lines = []
    for place, printed in enumerate(text.split("\n"), 1):
        if any(pattern.search(printed) for pattern in rules.endings):
            break
        if any(pattern.search(printed) for pattern in rules.ignored):
            continue
        compared = printed
        for pattern in rules.masked:
            compared = pattern.sub(" ", compared)
        if compared.strip():
            lines.append(Line(place, printed, compared))
    return lines


def show(side: str, line: Line | None) -> str:
    if not line:
        return f"{side} has no such line"
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line.text[:SHOWN_WIDTH])
    return f"{side}, line {line.place}: {text}" + ("..." if len(line.text) > SHOWN_WIDTH else "")


def difference(
    name: str, native: Line | None, ported: Line | None, tolerance: Tolerance
) -> Difference:
    details = [show("native", native), show("ported", ported)]
    if native and ported and native.words == ported.words:
        for pair in islice(native.disagreements(ported, tolerance), 1):
            whole = all(isinstance(number, int) for number in pair)
            details.append("{} is not {}".format(*pair) if whole else tolerance.explain(*pair))
    return Difference(f"{name} differs", *details)


def compare_in_order(
    name: str, native: list[Line], ported: list[Line], tolerance: Tolerance
) -> None:
    for mine, theirs in zip_longest(native, ported):
        if not (mine and theirs and mine.agrees(theirs, tolerance)):
            raise difference(name, mine, theirs, tolerance)


# Lines that could be each other's partners: the native ones, and the ported ones.
Family = tuple[list[Line], list[Line]]


def families(native: list[Line], ported: list[Line]) -> Iterator[Family]:
    """Groups lines by their words, and by the columns that hold only integers, such as ranks."""
    alike: defaultdict[tuple[str, ...], Family] = defaultdict(lambda: ([], []))
    for side, lines in enumerate((native, ported)):
        for line in lines:
            alike[line.words][side].append(line)

    for sides in alike.values():
        columns = zip(*(line.numbers for lines in sides for line in lines))
        whole = [i for i, column in enumerate(columns) if all(isinstance(n, int) for n in column)]
        labelled: defaultdict[tuple[float, ...], Family] = defaultdict(lambda: ([], []))
        for side, lines in enumerate(sides):
            for line in lines:
                labelled[tuple(line.numbers[i] for i in whole)][side].append(line)
        yield from labelled.values()


def outwards(keys: list[float], key: float, tolerance: Tolerance) -> Iterator[int]:
    """The places of the sorted keys that agree with `key`, the nearest first."""
    above = bisect_left(keys, key)
    below = above - 1
    while below >= 0 or above < len(keys):
        if below < 0 or (above < len(keys) and keys[above] - key <= key - keys[below]):
            place, above = above, above + 1
        else:
            place, below = below, below - 1
        if not tolerance.admits(key, keys[place]):
            return
        yield place


def unpaired(family: Family, tolerance: Tolerance) -> Family:
    """The lines that are left when each has been given a partner that agrees with it.

    Where a line agrees with several that do not agree with each other, this may leave lines that
    another choice would have paired. So it can err, but only towards reporting a difference.
    """
    native, ported = family
    in_order = zip(*(sorted(lines, key=lambda line: line.numbers) for lines in family))
    if all(mine.agrees(theirs, tolerance) for mine, theirs in in_order):
        if len(native) == len(ported):
            return [], []
        if not native or not ported or not native[0].numbers:
            return native[len(ported) :], ported[len(native) :]

    # Search by the column that tells the lines apart best.
    variety = [len({f"{n:.4g}" for n in column}) for column in zip(*(p.numbers for p in ported))]
    column = variety.index(max(variety))
    free = sorted(ported, key=lambda line: line.numbers[column])
    keys = [line.numbers[column] for line in free]
    left = []
    for line in native:
        for place in outwards(keys, line.numbers[column], tolerance):
            if line.agrees(free[place], tolerance):
                del free[place], keys[place]
                break
        else:
            left.append(line)
            # One difference is enough, and each failure may search all the lines.
            if len(left) * len(free) > 100_000:
                break
    return left, free


def counterpart(line: Line, others: list[Line], tolerance: Tolerance) -> Line | None:
    """The line that was most likely meant to be this one."""
    if alike := [other for other in others if other.words == line.words]:
        return min(alike, key=lambda other: len(list(line.disagreements(other, tolerance))))

    def likeness(other: Line) -> float:
        return SequenceMatcher(None, line.text[:SHOWN_WIDTH], other.text[:SHOWN_WIDTH]).ratio()

    return max(others[:100], key=likeness, default=None)


def compare_in_any_order(
    name: str, native: list[Line], ported: list[Line], tolerance: Tolerance
) -> None:
    left = [unpaired(family, tolerance) for family in families(native, ported)]
    missing, extra = (
        sorted((line for family in left for line in family[side]), key=lambda line: line.place)
        for side in (0, 1)
    )
    if missing:
        raise difference(name, missing[0], counterpart(missing[0], extra, tolerance), tolerance)
    if extra:
        raise difference(name, None, extra[0], tolerance)


def compare_text(name: str, native: str, ported: str, rules: Rules, *, ordered: bool) -> int:
    """Raises the first difference, or returns how many lines agree."""
    native_lines = read_lines(native, rules)
    compare = compare_in_order if ordered else compare_in_any_order
    compare(name, native_lines, read_lines(ported, rules), rules.tolerance)
    return len(native_lines)
