#!/usr/bin/env python3
"""Times a campaign's whole book in Annals and in Typst, and compares their memory.

Usage: typst.py PROGRAM CAMPAIGN [RUNS]. Needs `pip install typst`, a release build and a Unix system.

Typst gets the book's words, through the Markdown export, on the same page, measure, font and size: justified, a
chapter to a page, with contents, running heads and folios. It is spared the drawings and the index, and the time for
Annals includes reading the campaign and wording it.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time

PREAMBLE = """
#set page(paper: "a4", margin: (x: 95pt, top: 88pt, bottom: 100pt), numbering: "1",
          header: align(right, smallcaps[The chronicle]))
#set text(font: "Libertinus Serif", size: 12.5pt, lang: "en", number-type: "old-style")
#set par(justify: true, leading: 0.69em, spacing: 1.4em)
#show heading.where(level: 1): it => pagebreak(weak: true) + align(center, it)
#outline(depth: 1)
"""


def inline(markdown):
    def convert(match):
        token = match.group()
        if token.startswith("\\"):
            return token
        return "\\" + token if token[0] != "*" else ""

    def plain(text):
        return re.sub(r"\\.|\*+|[#$@/=+\-\[\]<>_`~]", convert, text)

    parts = re.split(r"(?<!\\)(\*{1,3})(.+?)(?<!\\)\1", markdown.rstrip("\\"))
    out = plain(parts[0])
    for stars, words, after in zip(parts[1::3], parts[2::3], parts[3::3]):
        out += f"#{'emph' if stars == '*' else 'strong'}[{plain(words)}];{plain(after)}"
    return out


def to_typst(markdown):
    out = [PREAMBLE]
    for block in markdown.strip().split("\n\n"):
        lines = block.split("\n")
        if heading := re.match(r"(#+) (.*)", block):
            out.append(f"{'=' if len(heading[1]) <= 2 else '=='} {inline(heading[2])}")
        elif block.startswith("|"):
            rows = [re.split(r"(?<!\\)\|", line)[1:-1] for line in lines[:1] + lines[2:]]
            cells = ", ".join(f"[{inline(cell.strip())}]" for row in rows for cell in row)
            out.append(f"#table(columns: {len(rows[0])}, stroke: none, {cells})")
        elif block.startswith(">"):
            words = "\n".join(inline(line[2:]) for line in lines)
            out.append(f"#block(inset: 1em, fill: luma(245))[{words}]")
        else:
            out.append("\n".join("- " + inline(line[2:]) if line.startswith("- ") else inline(line) for line in lines))
    return "\n\n".join(out)


def measure(command):
    """Seconds, and megabytes at the peak."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main(program, campaign, runs="3"):
    with tempfile.TemporaryDirectory() as folder:
        text, source, ours, theirs = (os.path.join(folder, name) for name in ["a.md", "a.typ", "a.pdf", "b.pdf"])
        export = [program, "chronicle", campaign, "--for", "players", "-o"]
        subprocess.run([*export, text], check=True, stdout=subprocess.DEVNULL)
        with open(text, encoding="utf-8") as markdown, open(source, "w", encoding="utf-8") as typst:
            words = markdown.read()
            typst.write(to_typst(words))
        count = sum(1 for _ in re.finditer(r"\S+", words))
        compile = "import sys, typst; typst.compile(sys.argv[1], output=sys.argv[2], ignore_system_fonts=True)"
        commands = {"Annals": [*export, ours], "Typst": [sys.executable, "-c", compile, source, theirs]}
        samples = [[measure(command) for command in commands.values()] for _ in range(int(runs))]
        medians = [[statistics.median(figure) for figure in zip(*own)] for own in zip(*samples)]
        print(f"{count:,} words; medians of {runs} runs")
        for name, (seconds, memory), pdf in zip(commands, medians, [ours, theirs]):
            print(f"{name:7}{seconds:7.2f} s{memory:7.0f} MB of memory{os.path.getsize(pdf) / 2**20:7.1f} MB of PDF")
        print("Ratio  {:7.2f}  {:7.2f}".format(*(a / b for a, b in zip(*medians))))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
