#!/usr/bin/env python3
"""Turns the manual into the pages that GIMP's Help opens, with their index.

Usage: make-help.py MARKDOWN_PY FOLDER PAGE...
"""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

PAGE = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ font: 16px/1.5 sans-serif; max-width: 56em; margin: 1em auto; padding: 0 1em }}
img {{ max-width: 100% }}
pre {{ overflow: auto; padding: 0.6em; background: #8882 }}
table {{ border-collapse: collapse }}
td, th {{ border: 1px solid #8886; padding: 0.2em 0.6em; text-align: left; vertical-align: top }}
</style>
<nav><a href="README.html#manual">Tessera's manual</a></nav>
{body}
</html>
"""
# A filter's page has the marker of its arguments, and the other procedures' have one of their own.
PROCEDURE = re.compile(r"<!-- (?:arguments|help) ([-\w]+) -->")


def relink(link: re.Match[str], page: Path, pages: list[Path], folder: Path) -> str:
    """Pages and pictures lie side by side.  A link to a source file keeps only its text."""
    text, name, anchor = link[1], link[2], link[3] or ""
    target = (page.parent / name).resolve()
    if target in pages:
        return f"[{text}]({target.stem}.html{anchor})"
    if target.suffix in (".png", ".jpg") or target.parent.name == "examples":
        shutil.copy(target, folder)
        return f"[{text}]({target.name})"
    return text


def convert(converter: str, page: Path, pages: list[Path], folder: Path) -> list[str]:
    """Returns the page's lines of the index."""
    source = page.read_text("utf-8")
    title = html.escape(source.splitlines()[0].lstrip("# "))
    text = re.sub(
        r"\[([^]]*)\]\((?!https?:)([^)#]+)(#[^)]*)?\)",
        lambda link: relink(link, page, pages, folder),
        re.sub(r"<!--.*-->", "", source),
    )
    command = [converter, "-x", "tables", "-x", "fenced_code", "-x", "toc", "-e", "utf-8"]
    body = subprocess.check_output(command, input=text.encode()).decode()
    (folder / f"{page.stem}.html").write_text(PAGE.format(title=title, body=body), "utf-8")
    return [
        f'<help-item id="plug-in-tessera-{name}" ref="{page.stem}.html" title="{title}"/>'
        for name in PROCEDURE.findall(source)
    ]


def main(converter: str, output: str, *names: str) -> None:
    # GIMP looks for the user's language, and then for English.
    folder = Path(output, "en")
    pages = [Path(name).resolve() for name in names]
    shutil.rmtree(output, ignore_errors=True)
    folder.mkdir(parents=True)
    items = [item for page in pages for item in convert(converter, page, pages, folder)]
    lines = ["<gimp-help>", '<help-missing ref="README.html"/>', *items, "</gimp-help>", ""]
    (folder / "gimp-help.xml").write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
