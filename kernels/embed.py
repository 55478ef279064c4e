#!/usr/bin/env python3
"""Writes the header from which compute/builtin-kernels.c makes a family's kernels.

It includes the family's source, lists the kernels that its folder declares, and holds the source
for OpenCL with its includes expanded.

Usage: embed.py SOURCE OUTPUT DEPFILE
"""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def expand(path: Path, seen: list[Path]) -> str:
    """The text of `path`, with each quoted include expanded once."""
    if path in seen:
        return ""
    seen.append(path)
    lines = [f'#line 1 "{path.name}"']
    for number, line in enumerate(path.read_text("ascii").splitlines(), 1):
        if include := re.fullmatch(r'#include "(.+)"', line):
            lines.append(expand(ROOT / include[1], seen))
            lines.append(f'#line {number + 1} "{path.name}"')
        else:
            lines.append("" if line == "#pragma once" else line)
    return "\n".join(lines)


def main() -> None:
    source, output, depfile = map(Path, sys.argv[1:])
    seen: list[Path] = []
    source = source.resolve()
    text = f"{expand(source, seen)}\n{expand(ROOT / 'kernels' / 'entry.cl', seen)}\n"
    # Files of another family may be included for their helpers, but their kernels stay theirs.
    own = "".join(path.read_text("ascii") for path in seen if path.parent == source.parent)
    kernels = " ".join(f"K ({row})" for row in re.findall(r"^KERNEL \((.*)\)$", own, re.M))
    output.write_text(
        f'#include "{source.relative_to(ROOT)}"\n'
        f"#define KERNEL_LIST(K) {kernels}\n"
        f"#define KERNEL_SOURCE {{{','.join(map(str, text.encode()))},0}}\n"
    )
    inputs = " ".join(str(path).replace(" ", "\\ ") for path in seen)
    depfile.write_text(f"{output}: {inputs}\n")


if __name__ == "__main__":
    main()
