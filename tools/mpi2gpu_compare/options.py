"""The command line."""

from __future__ import annotations

import argparse
import math
import mmap
import os
import re
import shlex
import shutil
import sys
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from . import Trouble

Invalid = argparse.ArgumentTypeError

DEVICES = ("auto", "gpu", "sim", "cpu")
# ProgramSection in runtime/abi/Program.h, as it stands among the names of an ELF file's sections.
PORTED_MARK = b"\0.mpi2gpu.program\0"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Trouble(f"{message.removeprefix('argument ')}; see --help")


def positive(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise Invalid(f"'{text}' is not a whole number of 1 or more")
    return int(text)


def rank_counts(text: str) -> list[int]:
    return [positive(part) for part in text.split(",")]


def amount(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise Invalid(f"'{text}' is not a number of 0 or more")


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise Invalid(f"'{text}' is not a regular expression: {error}") from None


def timer(text: str) -> re.Pattern[str]:
    if not pattern(text).groups:
        raise Invalid(f"'{text}' needs parentheses round the number")
    return pattern(text)


def existing(text: str) -> Path:
    if not (os.path.isfile(text) or os.path.isdir(text)):
        raise Invalid(f"there is no file or folder '{text}'")
    return Path(text)


def executable(text: str) -> Path:
    """As mpirun does, looks in the PATH and then in the current folder."""
    if found := shutil.which(text) or shutil.which(os.path.join(".", text)):
        return Path(os.path.abspath(found))
    raise Invalid(f"cannot find an executable '{text}'")


def native_executable(text: str) -> Path:
    path = executable(text)
    with path.open("rb") as file:
        if file.read(4) == b"\x7fELF":
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as image:
                if image.find(PORTED_MARK) >= 0:
                    raise Invalid(f"'{text}' was built by mpi2gpu, and the native one comes first")
    return path


def launcher(text: str) -> list[str]:
    try:
        name, *options = shlex.split(text)
    except ValueError:
        raise Invalid(f"'{text}' is not a command") from None
    return [str(executable(name)), *options]


def rv1run(text: str) -> list[str]:
    words = launcher(text)
    if any(word.partition("=")[0] == "--device" or "MPI2GPU_DEVICE=" in word for word in words):
        raise Invalid("give --device to mpi2gpu-compare itself, which has to know it")
    return words


def make_parser(version: str, everything: bool) -> Parser:
    """The help leaves out the rarer options unless `everything` is asked for."""
    parser = Parser(
        prog="mpi2gpu-compare",
        usage="%(prog)s -np N [OPTIONS] NATIVE PORTED [ARGUMENTS]",
        description="Runs a program as mpicc and as mpi2gpu built it, each in a folder of its own, "
        "and compares their status, stdout, files and times.",
        epilog="The status is 0 if they agree, 1 if they differ, and 2 if that is unknown.",
        formatter_class=partial(argparse.HelpFormatter, max_help_position=26, width=80),
        allow_abbrev=False,
    )
    parser.add_argument("NATIVE", type=native_executable, help=argparse.SUPPRESS)
    parser.add_argument("PORTED", type=executable, help=argparse.SUPPRESS)
    parser.add_argument("ARGUMENTS", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)

    def common(form: str, text: str, **settings: Any) -> None:
        name, _, value = form.partition(" ")
        if value:
            settings["metavar"] = value
        parser.add_argument(name, help=text, **settings)

    def rare(form: str, text: str, **settings: Any) -> None:
        common(form, text if everything else argparse.SUPPRESS, **settings)

    class HelpAll(argparse.Action):
        def __call__(self, *_: object, **__: object) -> None:
            make_parser(version, everything=True).print_help()
            parser.exit()

    ours = shlex.quote(str(Path(sys.argv[0]).resolve().with_name("rv1run")))
    several: dict[str, Any] = {"action": "append", "default": []}

    common("--help-all", "show the rarer options too", action=HelpAll, nargs=0)
    common("--version", "show the version", action="version", version=f"%(prog)s {version}")
    common("-np N[,N...]", "the number of ranks, or several to sweep", type=rank_counts)
    common("--native-np N", "run the native program on N ranks throughout", type=positive)
    common("--device NAME", "auto, gpu, sim or cpu", default=os.getenv("MPI2GPU_DEVICE") or "auto")
    common("--mpirun COMMAND", "the native launcher, with options", type=launcher, default="mpirun")
    common("--rv1run COMMAND", "the ported one, with options", type=rv1run, default=ours)
    common("--input PATH", "copy a file or folder for each run", type=existing, **several)
    rare("--shared PATH", "link to one that is only read", type=existing, **several)
    rare("--stdin FILE", "what each run reads", type=existing, default=Path(os.devnull))
    rare("--status N", "the status that both should end with (0)", type=int, default=0)
    rare("--timeout SECONDS", "stop a run that takes longer", type=amount)
    common("--keep FOLDER", "run there, and keep what is written", type=Path)
    common("--rtol X", "the relative tolerance for reals (1e-6)", type=amount, default=1e-6)
    common("--atol X", "the absolute tolerance (0)", type=amount, default=0)
    common("--ignore REGEX", "leave out the lines that match", type=pattern, **several)
    common("--mask REGEX", "leave out the part of a line that matches", type=pattern, **several)
    rare("--ignore-from REGEX", "leave out all from this line on", type=pattern, **several)
    rare("--ordered", "the lines of stdout must keep their order", action="store_true")
    rare("--ignore-file GLOB", "leave out these files", **several)
    rare("--unordered-file GLOB", "these files' lines may come in any order", **several)
    rare("--doubles GLOB", "these files are arrays of double", **several)
    rare("--floats GLOB", "these files are arrays of float", **several)
    common("--repeat N", "run both N times, in turns", type=positive, default=1)
    rare("--timer REGEX", "take the time from its (group) in stdout", type=timer)
    return parser


def parse(version: str) -> argparse.Namespace:
    parser = make_parser(version, everything=False)
    options = parser.parse_args()
    if not options.np:
        parser.error("give the number of ranks with -np")
    if options.device not in DEVICES:
        parser.error(f"there is no device '{options.device}'; choose from {', '.join(DEVICES)}")
    return options
