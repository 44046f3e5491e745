"""Makes man pages out of the manual: man_pages.py DOCS OUTPUT VERSION

A comment under a heading of DOCS/*.md gives that section, with its subsections, to the pages of
some commands. The one with a summary opens the page, and any others follow it:

    <!-- man mpi2gpu, mpi2gpu-fort: compile MPI programs -->
    <!-- man mpi2gpu-fort -->
"""

import gzip
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

MARK = re.compile(r"<!-- man ([^:]+?)(?:: (.+))? -->")
LINK = re.compile(r"\[((?:`[^`]*`|[^]`])+)]\(([^)#]*)[^)]*\)")
BLOCK = re.compile(r"^```.*?^```$|^<!--.*?-->$|^#[^\n]*|(?:^(?!```|<!--|#)[^\n]+\n?)+", re.M | re.S)


@dataclass
class Section:
    title: str
    summary: str | None
    blocks: list[str]


def depth(block: str) -> int:
    """That of a heading, or 0."""
    return len(block) - len(block.lstrip("#"))


def marked_sections(page: Path) -> Iterator[tuple[str, Section]]:
    blocks = [block.rstrip() for block in BLOCK.findall(page.read_text(encoding="utf-8"))]
    for place, block in enumerate(blocks):
        if not (mark := MARK.fullmatch(block)):
            continue
        own = max(depth(blocks[place - 1]), 1)
        rest = blocks[place + 1 :]
        end = next((at for at, each in enumerate(rest) if 0 < depth(each) <= own), len(rest))
        title = blocks[0].lstrip("# ") + " " + blocks[place - 1].lstrip("# ")
        for command in mark[1].split(", "):
            yield command, Section(title, mark[2], rest[:end])


def literal(text: str) -> str:
    """Spelled so that it can be searched for and pasted."""
    for plain, spelled in ("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ('"', r"\(dq"):
        text = text.replace(plain, spelled)
    return re.sub(r"[^\0-\x7f]", lambda wide: rf"\[u{ord(wide[0]):04X}]", text)


def prose(markdown: str) -> str:
    def styled(span: re.Match[str]) -> str:
        code, strong, emphatic = span.groups()
        if emphatic:
            return rf"\fI{emphatic}\fR"
        return rf"\fB{code or strong.replace('`', '')}\fR"

    text = literal(LINK.sub(r"\1", " ".join(markdown.split())))
    return r"\&" + re.sub(r"`([^`]+)`|\*\*(.+?)\*\*|\*(\w[^*`]*)\*", styled, text)


def verbatim(fenced: str) -> list[str]:
    return [".EX", *(r"\&" + literal(line) for line in fenced.splitlines()[1:-1]), ".EE"]


def table(block: str) -> Iterator[str]:
    """A terminal is too narrow for columns, so each row is a term with what is said of it."""
    header, _, *rows = (
        [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in block.splitlines()
    )
    for term, *cells in rows:
        named = [(name, cell) for name, cell in zip(header[1:], cells, strict=True) if cell]
        lines = [cell for name, cell in named if len(cells) == 1 or name == "Effect"]
        lines += [f"{name}: {cell}" for name, cell in named if cell not in lines]
        yield from (".TP", prose(term), "\n.br\n".join(map(prose, lines)))


def render(block: str) -> Iterator[str]:
    if block.startswith("<!--"):
        return
    if depth(block):
        yield ".SS " + prose(block.lstrip("#"))
    elif block.startswith("```"):
        yield from (".PP", ".RS 4", *verbatim(block), ".RE")
    elif block.startswith("|"):
        yield from table(block)
    elif block.startswith(("- ", "1. ")):
        for bullet, item in re.findall(r"^(-|\d+\.) (.*(?:\n .*)*)", block, re.M):
            yield from (".IP " + bullet.replace("-", r"\(bu") + " 3", prose(item))
    else:
        yield from (".PP", prose(block))


def man_page(command: str, pages: dict[str, list[Section]], version: str) -> Iterator[str]:
    first, *others = sorted(pages[command], key=lambda section: not section.summary)
    # Options must not be hyphenated.
    yield ".nr HY 0"
    yield f'.TH {literal(command.upper())} 1 "" "mpi2gpu {version}" "mpi2gpu Manual"'
    yield from (".nh", ".ad l", ".SH NAME", literal(f"{command} - {first.summary}"))
    opening = takewhile(lambda block: not depth(block), first.blocks)
    usage = next((block for block in opening if "\nusage: " in block), None)
    if usage:
        yield from (".SH SYNOPSIS", *verbatim(re.sub(r"(?m)^(usage: | {7})", "", usage)))
    for section in first, *others:
        yield ".SH " + ("DESCRIPTION" if section is first else prose(section.title).upper())
        for block in section.blocks:
            if block != usage:
                yield from render(block)

    yield ".SH SEE ALSO"
    yield ", ".join(rf"\fB{literal(name)}\fR(1)" for name in sorted(pages) if name != command)
    text = "\n".join(block for section in pages[command] for block in section.blocks)
    linked = sorted({page for _, page in LINK.findall(text) if re.fullmatch(r"[\w-]+\.md", page)})
    manual = "The manual is in `share/mpi2gpu/docs` of the installation."
    yield from (".PP", prose(manual + (f" See {', '.join(linked)} there." if linked else "")))


def main(docs: str, output: str, version: str) -> None:
    pages: dict[str, list[Section]] = defaultdict(list)
    for page in sorted(Path(docs).glob("*.md")):
        for command, section in marked_sections(page):
            pages[command].append(section)
    shutil.rmtree(output, ignore_errors=True)
    Path(output).mkdir(parents=True)
    for command in pages:
        text = "\n".join(man_page(command, pages, version)) + "\n"
        Path(output, f"{command}.1.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(*sys.argv[1:])
