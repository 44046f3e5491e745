"""What the scripts that time programs and print Markdown tables share."""

import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOOLS = HERE.parents[1] / "build/bin"
OVER = HERE / "../support/over"


def run(*command):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def row(*cells):
    print("|", " | ".join(str(cell) for cell in cells), "|", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))
