"""Gives each run a fresh folder, with its own copies of the inputs."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from . import Trouble


def paths_in(argument: str) -> Iterator[Path]:
    """What could be a path in PATH, --option=PATH and -oPATH."""
    for text in {argument, argument.partition("=")[2], re.sub(r"^-\w", "", argument)} - {""}:
        yield Path(os.path.normpath(text))


def is_outside(path: Path) -> bool:
    return path.is_absolute() or path.parts[:1] == ("..",)


def place_of(path: Path) -> Path:
    """Where a run finds an input: under the same name, or at the top if it is from elsewhere."""
    relative = Path(os.path.relpath(path))
    return Path(Path(os.path.abspath(path)).name) if is_outside(relative) else relative


class Workspace:
    def __init__(
        self,
        kept: Path | None,
        inputs: Sequence[Path],
        shared: Sequence[Path],
        arguments: Sequence[str],
    ) -> None:
        self.inputs = list(inputs)
        self.shared = sorted(shared, key=place_of)
        self.folders: list[Path] = []
        for argument in arguments:
            for path in paths_in(argument):
                self.provide_for(argument, path)

        if not kept:
            self.root = Path(tempfile.mkdtemp(prefix="mpi2gpu-compare-")).resolve()
            return
        kept.mkdir(parents=True, exist_ok=True)
        if any(kept.iterdir()):
            raise Trouble(f"'{kept}' is not empty; give --keep a new folder")
        self.root = kept.resolve()

    def is_shared(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return any(real.is_relative_to(shared.resolve()) for shared in self.shared)

    def provide_for(self, argument: str, path: Path) -> None:
        """Has the runs find what an argument names, and refuses one that leads out of the folder."""
        if not os.path.isdir(path.parent) or path == Path(os.devnull):
            return
        if is_outside(path) and not (path.is_absolute() and self.is_shared(path)):
            raise Trouble(
                f"the argument '{argument}' leads out of the runs' folders, so both runs could "
                "write to it; name a file below the current folder, or if it is only read, use "
                "its full path and give that to --shared too"
            )
        if not self.is_shared(path):
            self.folders.append(path.parent)
            if os.path.isfile(path) or os.path.isdir(path):
                self.inputs.append(path)

    def prepare(self) -> Path:
        """Every run has the same path, so that it does not show in what they print."""

        def uncopied(folder: str, names: list[str]) -> list[str]:
            paths = (Path(folder, name) for name in names)
            return [
                path.name
                for path in paths
                if not (path.is_file() or path.is_dir())
                or path.resolve() == self.root
                or self.is_shared(path)
            ]

        work = self.root / "running" / "files"
        work.mkdir(parents=True)
        for folder in self.folders:
            (work / folder).mkdir(parents=True, exist_ok=True)
        # Links are followed, since a run could write through a copy of one.
        for path in self.inputs:
            copy = work / place_of(path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                shutil.copytree(
                    path, copy, ignore=uncopied, copy_function=copy_once, dirs_exist_ok=True
                )
            else:
                copy_once(str(path), str(copy))
        for path in self.shared:
            link = work / place_of(path)
            if not os.path.lexists(link) and link.parent.resolve().is_relative_to(work):
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(path.resolve())
        return work


def copy_once(source: str, copy: str) -> None:
    if not os.path.exists(copy):
        shutil.copy2(source, copy)


def remove(folder: Path) -> None:
    # A copy of a folder that is read-only is so too.
    for parent, _, _ in os.walk(folder):
        os.chmod(parent, 0o700)
    shutil.rmtree(folder)
