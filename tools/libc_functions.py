#!/usr/bin/env python3
"""Lists the functions that libc-subset's headers declare.

update    rewrites the table in docs/libc.md
check     fails if that table is stale
program   prints a C program that links only if every function is defined
"""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "libc-subset" / "include"
MANUAL = ROOT / "docs" / "libc.md"
TABLE = re.compile(r"(?<=<!-- functions -->\n).*(?=<!-- end -->)", re.DOTALL)

NOT_DECLARATIONS = re.compile(
    r"/\*.*?\*/|^#(?:[^\n]*\\\n)*[^\n]*|__(?:BEGIN|END)_DECLS|\{[^{}]*\}",
    re.DOTALL | re.MULTILINE,
)
FUNCTION_NAME = re.compile(r"(\w+)\(")
UNSUPPORTED = re.compile(r"__MPI2GPU_(?:UNSUPPORTED|NO_)")
ATTRIBUTES = re.compile(r" __MPI2GPU_.*")
# Headers that are only included by others.
PUBLIC_HEADER = {"bits/getopt.h": "getopt.h"}


@dataclass(frozen=True)
class Function:
    header: str
    name: str
    prototype: str
    works: bool


def functions_in(path: Path) -> list[Function]:
    header = path.relative_to(HEADERS).as_posix()
    text, removed = path.read_text(), 1
    while removed:  # Braces nest.
        text, removed = NOT_DECLARATIONS.subn("", text)

    found = []
    for statement in re.sub(r'"[^"]*"', "", text).split(";"):
        declaration = " ".join(statement.split())
        name = FUNCTION_NAME.search(declaration)
        if name and not declaration.startswith("typedef"):
            found.append(
                Function(
                    PUBLIC_HEADER.get(header, header),
                    name[1],
                    ATTRIBUTES.sub("", declaration),
                    not UNSUPPORTED.search(declaration),
                )
            )
    return found


def spelled(names: set[str]) -> str:
    """Folds sin, sinf and sinl into one word."""
    families = {name for name in names if {name + "f", name + "l"} <= names}
    folded = names - {name + suffix for name in families for suffix in "fl"}
    words = [name + "[fl]" * (name in families) for name in sorted(folded)]
    return f"`{' '.join(words)}`" if words else ""


def table(functions: list[Function]) -> str:
    rows = ["| Header | Functions | Link, but fail |", "| --- | --- | --- |"]
    for header in sorted({function.header for function in functions}):
        works = {
            function.name.removeprefix("__xpg_"): function.works
            for function in functions
            if function.header == header
        }
        working = {name for name in works if works[name] and name[:2] != "__"}
        failing = {name for name in works if not works[name]}
        if working or failing:
            rows.append(f"| `{header}` | {spelled(working)} | {spelled(failing)} |")
    return "\n".join(rows) + "\n"


def program(functions: list[Function]) -> str:
    lines = ["#define _GNU_SOURCE"]
    lines += sorted({f"#include <{function.header}>" for function in functions})
    # No one choice of feature macros shows every declaration.
    lines += ["#undef basename", *(f"{function.prototype};" for function in functions)]
    lines += ["void *volatile all[] = {"]
    # setjmp can only be called.
    lines += [f"  (void *){f.name}," for f in functions if f.name.lstrip("_") != "setjmp"]
    lines += ["};", "int main(int count, char **words) { return !all[count]; }"]
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=["update", "check", "program"])
    action = parser.parse_args().action

    paths = sorted(HEADERS.rglob("*.h"))
    functions = [function for path in paths for function in functions_in(path)]
    if action == "program":
        print(program(functions))
        return
    present = MANUAL.read_text()
    wanted, places = TABLE.subn(table(functions), present)
    if not places:
        sys.exit(f"{MANUAL} has lost the comments that mark its table")
    if action == "update":
        MANUAL.write_text(wanted)
    elif wanted != present:
        sys.exit(f"{MANUAL} is stale: run tools/libc_functions.py update")


if __name__ == "__main__":
    main()
