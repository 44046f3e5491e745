"""The table of times."""

from __future__ import annotations

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import median

from . import Trouble, count
from .lines import value_of
from .runs import Run


def seconds_of(run: Run, timer: re.Pattern[str] | None) -> float:
    if not timer:
        return run.seconds
    for line in reversed(run.stdout().split("\n")):
        if found := timer.search(line):
            with suppress(ValueError):
                return value_of((found[1] or "").strip())
            raise Trouble(f"--timer found '{found[1]}', which is not a number")
    raise Trouble(f"--timer matches no line that '{run.program}' printed")


@dataclass
class Row:
    native_ranks: int
    ranks: int
    device: str = ""
    native: list[float] = field(default_factory=list)
    ported: list[float] = field(default_factory=list)


def rounded(value: float) -> str:
    return f"{value:.3g}" if value < 100 else f"{value:,.0f}"


def summary(times: list[float]) -> str:
    spread = f" ({rounded(min(times))} to {rounded(max(times))})" if len(times) > 1 else ""
    return rounded(median(times)) + spread


def table(rows: list[Row], timed_itself: bool) -> str:
    if rows[0].device == "sim":
        return "No times: how long the simulator takes says nothing about a GPU."

    cells = [["ranks", "native", "ranks", f"ported, {rows[0].device}", "speed-up"]]
    for row in rows:
        gain = median(row.native) / median(row.ported) if median(row.ported) else math.nan
        native, ported = summary(row.native), summary(row.ported)
        cells.append([f"{row.native_ranks:,}", native, f"{row.ranks:,}", ported, rounded(gain)])
    widths = [max(map(len, column)) for column in zip(*cells)]

    heading = "By the program's own timer" if timed_itself else "Seconds, with starting and ending"
    if len(rows[0].native) > 1:
        heading += f"; the median and range of {count(len(rows[0].native), 'run')}"
    lines = ("".join(cell.rjust(width + 2) for cell, width in zip(row, widths)) for row in cells)
    return "\n".join((f"{heading}:", *lines))
