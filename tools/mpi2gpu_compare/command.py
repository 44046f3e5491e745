"""Sweeps the rank counts, and reports."""

from __future__ import annotations

import re
import signal
import sys
from argparse import Namespace

from . import Difference, Trouble, count
from .files import FileRules, compare_files
from .lines import Rules, Tolerance, compare_text
from .options import parse
from .runs import Run, Runner
from .times import Row, seconds_of, table
from .workspace import Workspace, remove

# What runtime/host/Main.cpp says when `auto` does not take a GPU.
FELL_BACK = re.compile(r"rv1run: .*, so the ranks run (on the CPU|there)$", re.MULTILINE)


def ending(side: str, run: Run) -> list[str]:
    said = [line for line in run.stderr().splitlines() if line.strip(" -")]
    return [f"{side} ended with status {run.status}", *(f"  {line}" for line in said[:12])]


def compare(native: Run, ported: Run, ranks: int, options: Namespace) -> str:
    """Raises the first difference, or says what agrees."""
    if native.status != ported.status:
        raise Difference("the status differs", *ending("native", native), *ending("ported", ported))

    ignored = options.ignore + ([options.timer] if options.timer else [])
    rules = Rules(Tolerance(options.rtol, options.atol), ignored, options.mask, options.ignore_from)
    ordered = options.ordered or ranks == 1
    lines = compare_text("stdout", native.stdout(), ported.stdout(), rules, ordered=ordered)
    which = FileRules(options.ignore_file, options.unordered_file, options.doubles, options.floats)
    files = compare_files(native, ported, rules, which)
    return f"the status, {count(lines, 'line')} of stdout and {count(files, 'file')} agree"


def run_native(runner: Runner, ranks: int, options: Namespace) -> Run:
    run = runner.run("native", options.mpirun, options.NATIVE, ranks)
    # Two runs that fail alike, for want of an input, must not pass for a success.
    if run.status != options.status:
        first, *said = ending(f"on {count(ranks, 'rank')}, the native run", run)
        advice = (
            "It may need --input for its files, --mpirun for options, or --status if it should."
        )
        raise Trouble("\n".join((first, *said, advice)))
    return run


def sweep(workspace: Workspace, options: Namespace) -> bool:
    runner = Runner(workspace, options.ARGUMENTS, options.stdin, options.timeout or None)
    rv1run = [*options.rv1run, "--device", options.device]
    rows = [Row(options.native_np or ranks, ranks) for ranks in options.np]
    for turn in range(options.repeat):
        for row in rows:
            if row is rows[0] or not options.native_np:
                native = run_native(runner, row.native_ranks, options)
            ported = runner.run("ported", rv1run, options.PORTED, row.ranks)
            row.device = options.device
            if row.device == "auto":
                row.device = "cpu" if FELL_BACK.search(ported.stderr()) else "gpu"

            try:
                verdict = compare(native, ported, max(row.ranks, row.native_ranks), options)
            except Difference as difference:
                print(f"{count(row.ranks, 'rank')}: {difference}")
                return False
            if turn == options.repeat - 1:
                print(f"{count(row.ranks, 'rank')} on {row.device}: {verdict}", flush=True)
            row.native.append(seconds_of(native, options.timer))
            row.ported.append(seconds_of(ported, options.timer))
    print(table(rows, timed_itself=bool(options.timer)))
    return True


def main(version: str) -> int:
    workspace = None
    try:
        options = parse(version)
        workspace = Workspace(options.keep, options.input, options.shared, options.ARGUMENTS)
        agree = sweep(workspace, options)
        if agree and not options.keep:
            remove(workspace.root)
        return 0 if agree else 1
    except (Trouble, OSError) as error:
        print(f"mpi2gpu-compare: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    finally:
        if workspace and workspace.root.exists():
            sys.stdout.flush()
            print(f"The runs' output and files are in {workspace.root}", file=sys.stderr)
