"""Teaches gdb about the ranks of a job on the `cpu` device. See docs/gdb.md.

A rank is a fiber, and gdb knows only threads. To look at a rank that is not running, this lends a
thread that rank's registers and globals for the length of one command.
"""

import contextlib
import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

import gdb

WORD = 8
# What Boost.Context keeps below the return address, from the lowest up.
SAVED_REGISTERS = ("r12", "r13", "r14", "r15", "rbx", "rbp")
# These cannot let the program run, which it must not while a thread is disguised.
INSPECTIONS = ("backtrace", "bt", "where", "print", "p", "output", "x", "info", "frame", "list")
# A deeper stack is a rank's, and may be one that has overflowed and would take long to walk.
DEEPEST_HOST_STACK = 200
MOST_RUNS_SHOWN = 8


class Table(NamedTuple):
    """DebuggerTable of runtime/host/cpu/Debugger.cpp."""

    version: int
    first_rank: int
    globals: int
    globals_stride: int
    runs: int
    run_count: int
    fiber_size: int
    state_offset: int
    saved_offset: int
    parked: int
    ended: int


class Fiber(NamedTuple):
    state: int
    # Its stack pointer when it last stopped running. Zero before it starts.
    saved: int


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def read_words(address: int, count: int) -> tuple[int, ...]:
    return struct.unpack(f"{count}Q", read(address, count * WORD))


def evaluate(expression: str) -> int:
    """In C, whatever the language of the frame."""
    with gdb.with_parameter("language", "c"):
        return int(gdb.parse_and_eval(f"(unsigned long)({expression})"))


def frames() -> Iterator[gdb.Frame]:
    frame: gdb.Frame | None = gdb.newest_frame()
    while frame:
        yield frame
        frame = frame.older()


def is_in_rank() -> bool:
    with gdb.with_parameter("backtrace past-main", True):
        return any(
            frame.name() == "__mpi2gpu_cpu_entry" or frame.level() > DEEPEST_HOST_STACK
            for frame in frames()
        )


def select_source_frame() -> None:
    """The innermost of the program's own."""
    program = gdb.selected_inferior().progspace.filename
    for frame in frames():
        source = frame.find_sal().symtab
        if source and source.objfile.filename == program:
            frame.select()
            return


@contextlib.contextmanager
def selection_kept() -> Iterator[None]:
    thread, level = gdb.selected_thread(), gdb.selected_frame().level()
    try:
        yield
    finally:
        thread.switch()
        next(frame for frame in frames() if frame.level() == level).select()


@contextlib.contextmanager
def assigned(values: dict[str, int]) -> Iterator[None]:
    def assign(new: dict[str, int]) -> None:
        for place, value in new.items():
            gdb.newest_frame().select()
            evaluate(f"{place} = {value}UL")

    gdb.newest_frame().select()
    earlier = {place: evaluate(place) for place in values}
    try:
        assign(values)
        yield
    finally:
        assign(earlier)


def saved_registers(stack: int) -> dict[str, int]:
    """Versions of Boost keep more or less below the registers, so the return address is sought."""
    architecture = gdb.selected_inferior().architecture().name()
    if architecture != "i386:x86-64":
        raise gdb.GdbError(f"Cannot show a rank that is not running on {architecture}.")
    words = read_words(stack, 12)
    for index in range(len(SAVED_REGISTERS), len(words)):
        if "mpi2gpu::host::jump(" in gdb.execute(f"info symbol {words[index]}", to_string=True):
            values = words[index - len(SAVED_REGISTERS) : index]
            registers = dict(zip(SAVED_REGISTERS, values, strict=True))
            registers.update(rip=words[index], rsp=stack + (index + 1) * WORD)
            return {f"${name}": value for name, value in registers.items()}
    raise gdb.GdbError("The rank is in the middle of a switch, or its stack is damaged.")


class Job:
    """The ranks of the process that gdb has stopped."""

    # Which rank's globals the selected thread sees.
    BLOCK = "*(unsigned long *)&__mpi2gpu_cpu_globals"

    def __init__(self) -> None:
        try:
            address = evaluate("&__mpi2gpu_debugger_table")
        except gdb.error as error:
            raise gdb.GdbError("This program was not linked by this release of mpi2gpu.") from error
        self.table = Table(*read_words(address, len(Table._fields)))
        if self.table.version != 1:
            raise gdb.GdbError("This program needs the gdb_ranks.py of the mpi2gpu that linked it.")
        if not self.table.run_count:
            raise gdb.GdbError("There are no ranks yet. Run the program with --device cpu.")

    def block_of(self, rank: int) -> int:
        return self.table.globals + (rank - self.table.first_rank) * self.table.globals_stride

    def current_rank(self) -> int:
        slot = (evaluate(self.BLOCK) - self.table.globals) // self.table.globals_stride
        return self.table.first_rank + slot if slot >= 0 else -1

    def fibers(self) -> dict[int, Fiber]:
        table = self.table
        found = []
        for run in range(table.run_count):
            first, count = read_words(table.runs + run * 2 * WORD, 2)
            data = read(first, count * table.fiber_size)
            for start in range(0, len(data), table.fiber_size):
                (saved,) = struct.unpack_from("Q", data, start + table.saved_offset)
                found.append(Fiber(data[start + table.state_offset], saved))
        return dict(enumerate(found, table.first_rank))

    def threads(self) -> dict[int, gdb.InferiorThread]:
        """Of the ranks that are running."""
        found = {}
        with selection_kept():
            for thread in gdb.selected_inferior().threads():
                thread.switch()
                if is_in_rank():
                    found[self.current_rank()] = thread
        return found

    def offset_of(self, variable: str) -> int | None:
        symbol = gdb.lookup_global_symbol(variable)
        address = symbol.value(gdb.newest_frame()).address if symbol else None
        return None if address is None else int(address) - evaluate(self.BLOCK)

    @contextlib.contextmanager
    def entered(self, rank: int) -> Iterator[None]:
        fibers = self.fibers()
        if rank not in fibers:
            raise gdb.GdbError(f"This process has ranks {min(fibers)} to {max(fibers)}.")
        thread = self.threads().get(rank)
        disguise = {}
        if not thread:
            if not fibers[rank].saved:
                raise gdb.GdbError(f"Rank {rank} has not started.")
            disguise = {self.BLOCK: self.block_of(rank), **saved_registers(fibers[rank].saved)}
        with selection_kept():
            (thread or gdb.selected_thread()).switch()
            with assigned(disguise):
                select_source_frame()
                yield


def describe_ranks(ascending: list[int]) -> str:
    runs: list[list[int]] = []
    for rank in ascending:
        if runs and runs[-1][1] == rank - 1:
            runs[-1][1] = rank
        else:
            runs.append([rank, rank])
    shown = [f"{low}-{high}" if high > low else f"{low}" for low, high in runs[:MOST_RUNS_SHOWN]]
    others = sum(high - low + 1 for low, high in runs[MOST_RUNS_SHOWN:])
    noun = "ranks" if len(ascending) > 1 else "rank"
    return f"{noun} {', '.join(shown)}" + (f" and {others} more" if others else "")


def describe_call(name: int, site: int) -> str:
    def text(address: int) -> str:
        return str(gdb.Value(address).cast(gdb.lookup_type("char").pointer()).string())

    with gdb.with_parameter("language", "c"):
        return text(name) + (f" at {text(site)}" if site else "")


def describe_position(thread: gdb.InferiorThread) -> str:
    with selection_kept():
        thread.switch()
        select_source_frame()
        frame = gdb.selected_frame()
        place = frame.find_sal()
        line = f" at {place.symtab.filename.split('/')[-1]}:{place.line}" if place.symtab else ""
        return f"running on thread {thread.num}, in {frame.name()}{line}"


class Ranks(gdb.Command):
    """List the ranks, and where they are. Those at the same place share a line.
    Usage: ranks"""

    def __init__(self) -> None:
        super().__init__("ranks", gdb.COMMAND_STATUS)

    def invoke(self, _argument: str, _from_tty: bool) -> None:
        job = Job()
        threads = job.threads()
        offsets = [job.offset_of(name) for name in ("__mpi2gpu_call_name", "__mpi2gpu_call_site")]
        calls: dict[tuple[int, ...], str] = {}

        def describe(rank: int, fiber: Fiber) -> str:
            if rank in threads:
                return describe_position(threads[rank])
            if not fiber.saved:
                return "not started"
            if fiber.state == job.table.ended:
                return "ended"
            block = job.block_of(rank)
            call = tuple(0 if at is None else read_words(block + at, 1)[0] for at in offsets)
            waits = fiber.state == job.table.parked
            if not call[0]:
                return "waiting" if waits else "ready"
            if call not in calls:
                calls[call] = describe_call(*call)
            return ("waiting in " if waits else "ready, in or after ") + calls[call]

        groups: dict[str, list[int]] = {}
        for rank, fiber in job.fibers().items():
            groups.setdefault(describe(rank, fiber), []).append(rank)
        for place, ranks in groups.items():
            gdb.write(f"{describe_ranks(ranks)}: {place}\n")


def program_variables() -> Iterator[gdb.Symbol]:
    """Those outside functions. gdb lists each executable or library, and then its sources."""
    listing = gdb.execute("info sources", to_string=True)
    own = re.split(r"^/.*:$", listing, flags=re.MULTILINE)[1]
    seen = set()
    for source in re.findall(r"(?:^|, )(/[^\n]*?)(?=, |$)", own, flags=re.MULTILINE):
        with contextlib.suppress(gdb.error):
            for place in gdb.decode_line(f"'{source}':1")[1] or ():
                for symbol in (*place.symtab.global_block(), *place.symtab.static_block()):
                    key = (symbol.name, symbol.symtab.filename, symbol.line)
                    if symbol.is_variable and key not in seen:
                        seen.add(key)
                        yield symbol


def print_globals() -> None:
    for symbol in sorted(program_variables(), key=lambda each: each.print_name):
        if symbol.print_name.split("::")[-1].startswith(("__mpi2gpu", "mpi_")):
            continue
        value = symbol.value(gdb.selected_frame())
        is_shared = symbol.addr_class == gdb.SYMBOL_LOC_STATIC
        if not is_shared and not value.is_optimized_out:
            gdb.write(f"{symbol.print_name} = {value.format_string()}\n")


class Rank(gdb.Command):
    """Look at any rank, whether it is running or not.
    Usage: rank N globals
           rank N [COMMAND]
    COMMAND is backtrace, which is the default, or one of print, output, x, info, frame and list.
    It starts from the rank's innermost frame in the program's source."""

    def __init__(self) -> None:
        super().__init__("rank", gdb.COMMAND_STATUS)

    def invoke(self, argument: str, _from_tty: bool) -> None:
        parsed = re.fullmatch(r"\s*(\d+)\s*((\w*).*)", argument)
        if not parsed or parsed[3] not in ("", "globals", *INSPECTIONS):
            raise gdb.GdbError("Give a rank, and a command that only looks: see 'help rank'.")
        with Job().entered(int(parsed[1])):
            try:
                if parsed[3] == "globals":
                    print_globals()
                else:
                    gdb.execute(parsed[2] or "backtrace")
            except gdb.error as error:
                raise gdb.GdbError(str(error)) from error


class CurrentRank(gdb.Function):
    """$rank() is the rank that the selected thread runs or last ran, or -1."""

    def __init__(self) -> None:
        super().__init__("rank")

    def invoke(self, *_arguments: gdb.Value) -> int:
        return Job().current_rank()


class Failure(gdb.Breakpoint):
    def stop(self) -> bool:
        gdb.write("The job has failed. To see why, try 'ranks' and 'rank N backtrace'.\n")
        return True


def stop_at_failure(_event: object = None) -> None:
    """Once a program of mpi2gpu's is loaded, so that others are left alone."""
    with contextlib.suppress(gdb.error):
        evaluate("&__mpi2gpu_job_failed")
        Failure("__mpi2gpu_job_failed", internal=True)
        gdb.events.new_objfile.disconnect(stop_at_failure)


Ranks()
Rank()
CurrentRank()
gdb.events.new_objfile.connect(stop_at_failure)
stop_at_failure()
