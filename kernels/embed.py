#!/usr/bin/env python3
"""Writes an OpenCL source, with its includes expanded, as a C array.

Usage: embed.py SOURCE OUTPUT DEPFILE
"""

import re
import sys
from pathlib import Path


def expand(path: Path, seen: list[Path]) -> str:
    """The text of `path`, with each quoted include expanded once."""
    if path in seen:
        return ""
    seen.append(path)
    lines = [f'#line 1 "{path.name}"']
    for number, line in enumerate(path.read_text("ascii").splitlines(), 1):
        if include := re.fullmatch(r'#include "(.+)"', line):
            lines.append(expand(path.parent / include[1], seen))
            lines.append(f'#line {number + 1} "{path.name}"')
        else:
            lines.append("" if line == "#pragma once" else line)
    return "\n".join(lines)


def main() -> None:
    source, output, depfile = map(Path, sys.argv[1:])
    seen: list[Path] = []
    text = expand(source, seen) + "\n"
    values = ",".join(f"{ord(c)}\n" if c == "\n" else str(ord(c)) for c in text)
    output.write_text(f"const char tessera_kernel_source[] = {{{values},0}};\n")
    inputs = " ".join(str(path).replace(" ", "\\ ") for path in seen)
    depfile.write_text(f"{output}: {inputs}\n")


if __name__ == "__main__":
    main()
