"""Reads the manual's pages. docs/testing.md has the convention that they follow."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIRECTIVES = ("status", "needs", "tested by", "file", "excerpt of")


@dataclass
class Command:
    line: int
    text: str
    # What it must print, or None for anything.
    output: list | None


@dataclass
class Block:
    line: int
    language: str
    directives: dict
    lines: list = field(default_factory=list)

    def commands(self):
        if self.language not in ("sh", "console"):
            return []
        found, continued = [], False
        for number, text in enumerate(self.lines, self.line + 1):
            if continued:
                found[-1].text += "\n" + text
            elif self.language == "sh":
                if text.strip() and not text.startswith("#"):
                    found.append(Command(number, text, None))
            elif text.startswith("$ "):
                found.append(Command(number, text[2:], []))
            elif found:
                found[-1].output.append(text)
                continue
            continued = text.endswith("\\")
        return found


def directives_in(line):
    comment = re.fullmatch(r"\s*<!-- (.*) -->", line)
    if not comment or comment[1].startswith("man "):
        return {}
    found = {}
    for part in map(str.strip, comment[1].split(";")):
        name = next((name for name in DIRECTIVES if part.startswith(f"{name} ")), part)
        found[name] = part.removeprefix(name).strip()
    return found


class Page:
    def __init__(self, path):
        self.path = path
        self.blocks = []
        # Numbered lines outside the blocks.
        self.prose = []
        self.unclosed = None
        before, indent = "", ""
        for number, line in enumerate(path.read_text().splitlines(), 1):
            fence = re.fullmatch(r"( *)```(\S*)", line)
            if fence and self.unclosed:
                self.unclosed = None
            elif fence:
                indent = fence[1]
                self.unclosed = Block(number, fence[2], directives_in(before))
                self.blocks.append(self.unclosed)
            elif self.unclosed:
                self.unclosed.lines.append(line.removeprefix(indent))
            else:
                self.prose.append((number, line))
            before = line

    def complain(self, line, problem):
        print(f"{self.path.name}:{line}: {problem}", flush=True)


def named_or_all(names):
    paths = [Path(name).resolve() for name in names]
    return [Page(path) for path in paths or [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]
