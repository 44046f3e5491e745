"""check_commands.py PREFIX: each command's help, man page and completion say the same."""

import os
import re
import subprocess
import sys
from pathlib import Path

PREFIX = Path(sys.argv[1])
OPTION = r"(?<![\w-])--?[A-Za-z][\w-]*"
# A man page need not explain these.
CUSTOMARY = {"-h", "--help", "--help-all", "--version"}
# These take a compiler's options too, which their help leaves out.
COMPILERS = {"mpi2gpu", "mpi2gpu++", "mpi2gpu-fort", "mpi2gpu-flang"}


def output(*command, **environment):
    ran = subprocess.run(
        command, capture_output=True, text=True, check=True, env=os.environ | environment
    )
    assert not ran.stderr, f"{command} complains: {ran.stderr}"
    return ran.stdout


def options_in_help(text):
    return set(re.findall(OPTION, " ".join(re.findall(r"^  (-.*?)(?:  |$)", text, re.M))))


def options_in_page(page):
    """Those that head an entry of a list."""
    terms = re.findall(r"^\.TP\n\\&(\\fB\\-.*)", output("gzip", "-dc", page), re.M)
    return set(re.findall(OPTION, re.sub(r"\\f.|\\", "", " ".join(terms))))


def problems(command):
    summary = output(command, "--help")
    full = output(command, "--help-all") if "--help-all" in summary else summary
    if len(summary.splitlines()) > 23:
        yield "--help and the next prompt do not fit 24 lines"
    if max(map(len, (summary + full).splitlines())) > 80:
        yield "its help is wider than 80 columns"
    if not re.search(r"\d+\.\d+\.\d+", output(command, "--version")):
        yield "--version gives no version"

    page = PREFIX / "share/man/man1" / f"{command.name}.1.gz"
    if not page.exists():
        yield "no section of docs/ is marked as its man page; see tools/man_pages.py"
        return
    shown = output("man", "--warnings", "-l", page, MANWIDTH="80", LC_ALL="C.UTF-8")
    for heading in "NAME", "SYNOPSIS", "DESCRIPTION":
        if f"\n{heading}\n" not in shown:
            yield f"its man page has no {heading}"
    helped, documented = options_in_help(full), options_in_page(page)
    for option in sorted(helped - documented - CUSTOMARY):
        yield f"{option} is in its help, but in no table of its section of docs/"
    if command.name not in COMPILERS:
        for option in sorted(documented - helped):
            yield f"{option} is in docs/, but not in its help"

    offered = output(Path(__file__).with_name("complete"), PREFIX, f"{command.name} -")
    for option in sorted(helped ^ set(re.findall(OPTION, offered))):
        yield f"its help and its completion disagree on {option}"


commands = sorted((PREFIX / "bin").iterdir())
found = [f"{command.name}: {problem}" for command in commands for problem in problems(command)]
if found:
    sys.exit("\n".join(found))
print("checked", *(command.name for command in commands))
