"""Compiles Tessera for Windows, with no libraries, and checks that nothing of its own is missing.

    compile.py BUILD TREE

BUILD is a build for GIMP 3 that was made in the Debian tree TREE, whose headers are used.  The
commands are left in BUILD-windows, for clang-tidy.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMPILER = "clang --target=x86_64-w64-mingw32 -D_UCRT -nostdlibinc".split()
SYSTEM_HEADERS = "-isystem/usr/share/mingw-w64/include"
# An old clang takes a variable for unused if only its cleanup uses it.
WARNINGS = "-Wno-#warnings -Wno-unknown-warning-option -Wno-unused-variable".split()
# Only these of the tree's /usr/include, so that a header of Linux is missed.
LIBRARY_HEADERS = """CL gexiv2 libexif j*.h lcms2.h libdeflate.h xxhash.h z*.h */jconfig.h
    */tiff*.h""".split()
# What the build has for Linux alone, or more than once.
LEFT_OUT = re.compile(r" -mavx2 |tests/(faults|thread-sanitizer)|command/make-|base/posix/")
KEPT_FLAGS = re.compile(r"-(D|W|I|std=|isystem)")
# Of those headers, only two of GLib's and gettext's differ on Windows.
CHANGES_TO_GLIB = {
    r"signed long (?=g)": "signed long long ",
    r'"l([iu]?)"': r'"ll\1"',
    r"(##U?L)\)": r"\1L)",
    r"\(gu?long\) \((\w)\)": r"(gintptr) (\1)",
    r"(G_M..S?SIZE\s+G_M..U?)LONG": r"\1INT64",
    r"(GLIB_SIZEOF_LONG\s+)8": r"\g<1>4",
    r"#define G_OS_UNIX": "#define G_OS_WIN32\n#define G_PLATFORM_WIN32",
    r"#define GLIB_HAVE_ALLOCA_H": "",
    r"typedef int GPid": "typedef void *GPid",
}
STAND_INS = {
    "glib/gwin32.h": "gchar *g_win32_error_message (gint);",
    "libintl.h": """#include <stddef.h>
        char *dgettext (const char *, const char *) __attribute__ ((format_arg (2)));
        char *bind_textdomain_codeset (const char *, const char *);
        char *textdomain (const char *);
        wchar_t *wbindtextdomain (const char *, const wchar_t *);""",
}


def gather_headers(tree: Path, folder: Path) -> None:
    (folder / "glib").mkdir(parents=True, exist_ok=True)
    for pattern in LIBRARY_HEADERS:
        for header in (tree / "usr" / "include").glob(pattern):
            (folder / header.name).unlink(missing_ok=True)
            (folder / header.name).symlink_to(header)
    configuration = next(tree.glob("usr/lib/*/glib-2.0/include/glibconfig.h")).read_text()
    for pattern, replacement in CHANGES_TO_GLIB.items():
        configuration = re.sub(pattern, replacement, configuration)
    for name, text in (STAND_INS | {"glibconfig.h": configuration}).items():
        (folder / name).write_text(text)
        # ccache keeps nothing that was made from a header which has only just been written.
        os.utime(folder / name, (0, 0))


def list_sources(build: Path) -> list[tuple[str, list[str]]]:
    """Each source with its flags.  Those for Windows alone take the flags of a neighbour."""
    entries = json.loads((build / "compile_commands.json").read_text())
    sources = [
        (entry["file"], [word for word in shlex.split(entry["command"]) if KEPT_FLAGS.match(word)])
        for entry in entries
        if not LEFT_OUT.search(entry["command"])
    ]
    own = [*build.glob("../plug-in/base/windows/*.c"), *build.glob("../tests/windows/*.c")]
    usual = dict(sources)["../plug-in/base/base.c"]
    return sources + [(str(path.relative_to(build)), usual) for path in own]


def missing_functions(objects: list[Path]) -> set[str]:
    """Only one instruction set of the kernels is compiled, since all have one source."""
    symbols = subprocess.check_output(["nm", *objects], text=True)
    used = set(re.findall(r" U (tessera_(?!\w+_avx\d)\w+)", symbols))
    return used - set(re.findall(r" [BDRT] (tessera_\w+)", symbols))


def main(build: Path, tree: Path) -> int:
    folder = build.with_name(f"{build.name}-windows")
    gather_headers(tree, folder / "include")
    commands, objects = [], []
    for number, (source, flags) in enumerate(list_sources(build)):
        moved = [re.sub(r"^(-I|-isystem)/usr/", rf"\1{tree}/usr/", flag) for flag in flags]
        objects.append(folder / f"{number}.o")
        output = ["-c", source, "-o", str(objects[-1])]
        headers = [f"-isystem../{folder.name}/include", SYSTEM_HEADERS]
        commands.append([*COMPILER, *headers, *moved, *WARNINGS, *output])
    database = [
        {"directory": str(build), "command": shlex.join(words), "file": words[-3]}
        for words in commands
    ]
    (folder / "compile_commands.json").write_text(json.dumps(database, indent=1))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if any(list(pool.map(lambda c: subprocess.call(["ccache", *c], cwd=build), commands))):
            return 1
    missing = missing_functions(objects)
    print(f"{len(objects)} files compile for Windows. Not defined there: {sorted(missing)}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main(*(Path(word).resolve() for word in sys.argv[1:])))
