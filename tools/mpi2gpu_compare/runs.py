"""Starts a job, and records what it did."""

from __future__ import annotations

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread

from . import Trouble
from .workspace import Workspace, remove

GRACE_SECONDS = 5
# The event that is not a signal.
ENDED = 0

Job = subprocess.Popen[bytes]


@dataclass(frozen=True)
class Run:
    program: Path
    # It holds `stdout`, `stderr` and `files`.
    folder: Path
    status: int
    seconds: float
    # The files that it made, altered or removed.
    changed: frozenset[Path]

    @property
    def files(self) -> Path:
        return self.folder / "files"

    def read(self, path: Path) -> str:
        """A text that the run wrote, without the name of its executable, which has to differ."""
        text = path.read_bytes().decode(errors="surrogateescape")
        return re.sub(re.escape(str(self.program)) + r"(?![\w/-])", "PROGRAM", text)

    def stdout(self) -> str:
        return self.read(self.folder / "stdout")

    def stderr(self) -> str:
        return (self.folder / "stderr").read_text(errors="replace")


def inventory(folder: Path) -> set[tuple[Path, int, int]]:
    found = set()
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in folders + files):
            status = path.lstat()
            found.add((path.relative_to(folder), status.st_size, status.st_mtime_ns))
    return found


def stop(job: Job) -> None:
    """Lets the launcher end its ranks, and then ends whatever is left of its process group."""
    with suppress(ProcessLookupError):
        os.killpg(job.pid, signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            job.wait(GRACE_SECONDS)
        os.killpg(job.pid, signal.SIGKILL)


@contextmanager
def queued_signals() -> Iterator[SimpleQueue[int]]:
    """A signal that raised an exception could strike before we know the job, and so strand it."""
    events: SimpleQueue[int] = SimpleQueue()
    handlers = {
        number: signal.signal(number, lambda caught, _: events.put(caught))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield events
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def finish(job: Job, events: SimpleQueue[int], timeout: float | None) -> int | None:
    """The job's status as a shell gives it, or None if it had to be stopped."""

    # Popen.wait with a timeout polls, which would blur the time.
    def wait() -> None:
        job.wait()
        events.put(ENDED)

    Thread(target=wait, daemon=True).start()
    try:
        event = events.get(timeout=timeout)
    except Empty:
        stop(job)
        return None
    if event != ENDED:
        stop(job)
        sys.exit(128 + event)
    return job.returncode if job.returncode >= 0 else 128 - job.returncode


@dataclass(frozen=True)
class Runner:
    workspace: Workspace
    arguments: Sequence[str]
    stdin: Path
    timeout: float | None

    def run(self, side: str, launcher: Sequence[str], program: Path, ranks: int) -> Run:
        work = self.workspace.prepare()
        before = inventory(work)
        folder = self.workspace.root / f"{side}-{ranks}"
        try:
            command = [*launcher, "-np", str(ranks), str(program), *self.arguments]
            with queued_signals() as events:
                began = time.perf_counter()
                status = finish(self.start(command, work), events, self.timeout)
                seconds = time.perf_counter() - began
        finally:
            if folder.exists():
                remove(folder)
            work.parent.rename(folder)
        if status is None:
            raise Trouble(f"the {side} run had not ended after {self.timeout:g} seconds")
        changed = frozenset(name for name, _, _ in before ^ inventory(folder / "files"))
        return Run(program, folder, status, seconds, changed)

    def start(self, command: Sequence[str], work: Path) -> Job:
        with self.stdin.open("rb") as stdin, (work.parent / "stdout").open("wb") as stdout:
            with (work.parent / "stderr").open("wb") as stderr:
                return subprocess.Popen(
                    command,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=work,
                    env={**os.environ, "PWD": str(work)},
                    start_new_session=True,
                )
