"""mpi2gpu-compare: runs a native and a ported executable, and compares what they produce."""


class Trouble(Exception):
    """No comparison could be made."""


class Difference(Exception):
    """The first thing on which the two runs disagree: a heading, and lines of detail."""

    def __init__(self, heading: str, *details: str) -> None:
        super().__init__("\n  ".join((heading, *details)))


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" + ("" if amount == 1 else "s")
