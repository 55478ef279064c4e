"""The manual keeps up with the code.  TESSERA_UPDATE_DOCS=1 rewrites its tables."""

import os
import re
import subprocess

import pytest

from support.paths import BUILD, ROOT
from support.registry import filters

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TABLES = re.compile(r"(<!-- arguments ?(\w*) -->\n).*?(<!-- end -->)", re.S)


def generated(match):
    command = [BUILD / "tests" / "tables", *match[2].split()]
    return match[1] + subprocess.check_output(command, text=True) + match[3]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_argument_tables_are_those_of_the_declarations(page):
    current = TABLES.sub(generated, page.read_text("utf-8"))
    if os.environ.get("TESSERA_UPDATE_DOCS"):
        page.write_text(current, "utf-8")
    assert page.read_text("utf-8") == current


def test_every_filter_has_its_table_once():
    names = [match[2] for page in PAGES for match in TABLES.finditer(page.read_text("utf-8"))]
    assert sorted(names) == sorted(["", *filters()])


def test_links_lead_somewhere_and_every_page_and_picture_is_linked():
    targets = {
        (page.parent / link).resolve()
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    }
    assert [target for target in targets if not target.exists()] == []
    assert {*PAGES[1:], *(ROOT / "docs" / "images").iterdir()} <= targets
