#!/usr/bin/env python3
"""Prints data/licences.md: the licences of Annals, of its fonts, and of each library that is built into it on any system."""

import json
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu", "aarch64-apple-darwin"]
# Where a library offers a choice, the first of these is taken. Each is known by words of its text.
WORDS = {
    "MIT": "permission is hereby granted, free of charge, to any person obtaining a copy of this software",
    "Apache-2.0": "terms and conditions for use, reproduction, and distribution",
    "BSD-3-Clause": "may be used to endorse or promote",
    "BSD-2-Clause": "redistribution and use in source and binary forms",
    "ISC": "with or without fee is hereby granted",
    "Zlib": "altered source versions must be plainly marked",
    "BSL-1.0": "boost software license - version 1.0",
    "Unicode-3.0": "unicode license v3",
    "MPL-2.0": "mozilla public license version 2.0",
    "CC0-1.0": "statement of purpose",
}
NOTICE = re.compile(r"^\W*(copyright\s*(\(c\)|©|:|\d)|\(c\) \d|©|Copyright [A-Z])(?!.*(yyyy|<year>))", re.I | re.M)


def cargo(*arguments):
    return subprocess.run(["cargo", *arguments, "--locked"], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.decode()


def is_notice(line):
    return NOTICE.match(line) and not re.match(r"\W*copyright (notice|license|owner|holder|and|laws?)\b", line, re.I)


def chosen(package):
    """The licences that we take it under."""
    offers = [re.findall(r"[\w.-]+", part) for part in package["license"].split(" AND ")]
    return [next(name for name in WORDS if name in offer) for offer in offers]


def text_of(package, licence):
    """Its own copy of a licence, if it ships one."""
    folder = Path(package["manifest_path"]).parent
    files = [path for path in [*folder.glob("*"), *folder.glob("LICENSES/*")] if path.is_file()]
    for path in sorted(files):
        if re.search(r"/(licen[cs]e|copying)", "/" + path.relative_to(folder).as_posix(), re.I):
            text = path.read_text(encoding="utf-8", errors="replace")
            if WORDS[licence] in " ".join(text.lower().split()):
                return text
    return ""


def section(heading, words, text):
    return f"{heading}\n\n{words}\n\n```\n" + "\n".join(line.rstrip() for line in text.strip("\n").splitlines()) + "\n```"


def fonts(folder):
    notice = (folder["typst-assets"] / "NOTICE").read_text(encoding="utf-8").split("=" * 80)
    part = lambda font: next(text for text in notice if font in text)
    noto = (folder["notosans"] / "fonts/LICENSE_OFL.txt").read_text(encoding="utf-8")
    yield section("## Libertinus Serif", "The font of the book.", part("Libertinus Serif"))
    words = "The font of the window. Copyright 2012 Google Inc. Its files also name the Apache-2.0 licence, which is below."
    yield section("## Noto Sans", words, noto)
    yield section("## DejaVu Sans Mono", "The font of the window's signs.", part("DejaVu fonts"))


def libraries(packages):
    for licence in WORDS:
        texts = [(package, text_of(package, licence)) for package in packages if licence in chosen(package)]
        if not texts:
            continue
        lines = []
        for package, text in texts:
            notices = [" ".join(line.split()) for line in text.splitlines() if is_notice(line)]
            holders = notices or [re.sub(r" *<.*", "", author) for author in package["authors"]]
            lines.append(": ".join(filter(None, [f"{package['name']} {package['version']}", "; ".join(holders)])))
        # The wording that most of them have.
        bodies = ["\n".join(line for line in text.splitlines() if not is_notice(line)) for _, text in texts if text]
        words = [body.split() for body in bodies]
        body = bodies[words.index(max(words, key=words.count))]
        yield section(f"## Libraries under {licence}", "These libraries, each with its copyright holders:", "\n".join(lines))
        yield section(f"### The text of {licence}", "It applies to each of them.", re.sub(r"\n{3,}", "\n\n", body))


def main():
    everything = json.loads(cargo("metadata", "--format-version", "1"))["packages"]
    targets = [word for target in TARGETS for word in ("--target", target)]
    tree = cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", *targets)
    shipped = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = [it for it in everything if (it["name"], "v" + it["version"]) in shipped and it["name"] != "annals"]
    own = "Annals is free software, under the MIT licence. The licences of its fonts and libraries follow."
    note = (
        "## Further parts\n\nSQLite is in the public domain. The Rust standard library is used under the MIT licence, and is "
        "copyright of The Rust Project Contributors. Each library is used unchanged, and its source code is published "
        "under its name and version in Rust's public registry of crates."
    )
    folders = {it["name"]: Path(it["manifest_path"]).parent for it in everything}
    parts = [section("# Licences", own, (ROOT / "LICENSE").read_text()), *fonts(folders)]
    print("\n\n".join([*parts, *libraries(sorted(packages, key=lambda it: (it["name"], it["version"]))), note]))


main()
