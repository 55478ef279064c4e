"""Runs clang-tidy on the C files of a build folder, but for those that a second one compiles too.

    tidy.py BUILD [ALREADY_CHECKED]

For a build that was made in another Debian tree, SYSROOT names that tree.  In the folder that
TIDY_CACHE names, each file that passes is noted with all that it includes, and is then not checked
again until some of that changes.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SYSROOT = os.environ.get("SYSROOT", "")
CACHE = os.environ.get("TIDY_CACHE")
CONFIGURATIONS = [*ROOT.glob(".clang-tidy"), *ROOT.glob("*/.clang-tidy")]
NEEDED_FLAGS = re.compile(r"-(D|W|I|f|O|std=|isystem|nostdlibinc|pthread|-target=)")


def list_flags(build: Path) -> dict[str, list[list[str]]]:
    """Each way in which each of our sources is compiled.  One instruction set is enough."""
    found: dict[str, list[list[str]]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        # Generated sources are inside the build folder.
        if entry["file"].startswith("../") and " -mavx2" not in entry["command"]:
            words = filter(NEEDED_FLAGS.match, shlex.split(entry["command"]))
            flags = [re.sub(r"^(-I|-isystem)/usr/", rf"\1{SYSROOT}/usr/", word) for word in words]
            flags += ["-Wno-unknown-warning-option", f"--sysroot={SYSROOT or '/'}"]
            found.setdefault(entry["file"], []).append(flags)
    return found


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def describe(folder: Path, source: str, flags: list[str]) -> str:
    """A digest of all that clang-tidy's answer depends on.  clang has that one's version."""
    listing = ["clang", "-M", "-v", *flags, "-w", source]
    listed = subprocess.run(listing, cwd=folder, capture_output=True, text=True)
    included = [folder / word for word in listed.stdout.split()[1:] if word != "\\"]
    parts = [listed.stderr.partition("\n")[0], source, *flags]
    parts += map(digest, [*included, *CONFIGURATIONS])
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def passes(folder: Path, source: str, flags: list[str]) -> bool:
    note = Path(CACHE, describe(folder, source, flags)) if CACHE else None
    if note and note.exists():
        return True
    command = ["clang-tidy", "--quiet", source, "--", *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0 or done.stdout:
        print(done.stdout, done.stderr, flush=True)
        return False
    if note:
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch()
    return True


def main(build: Path, checked: Path | None = None) -> int:
    others = list_flags(checked) if checked else {}
    jobs = [
        (s, flags) for s, ways in list_flags(build).items() if s not in others for flags in ways
    ]
    folder = Path(json.loads((build / "compile_commands.json").read_text())[0]["directory"])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(partial(passes, folder), *zip(*jobs, strict=True)))
    print(f"clang-tidy: {passed} of {len(jobs)} pass in {build.name}.")
    return 0 if passed == len(jobs) else 1


if __name__ == "__main__":
    sys.exit(main(*(Path(word).resolve() for word in sys.argv[1:])))
