"""The manual keeps up with the code.  TESSERA_UPDATE_DOCS=1 rewrites its tables."""

import os
import re
import subprocess
import sys

import pytest

from support import manual
from support.paths import BUILD, ROOT
from support.registry import filters

PAGES = [*manual.PAGES.values(), ROOT / "CHANGELOG.md"]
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


def test_help_has_every_page_and_its_links_lead_somewhere():
    folder = BUILD / "docs" / "help" / "en"
    pages = {path.name: path.read_text("utf-8") for path in folder.glob("*.html")}
    assert pages.keys() == {f"{page.stem}.html" for page in PAGES}
    for own, page in pages.items():
        for name, anchor in re.findall(r'(?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"', page):
            assert (folder / (name or own)).exists(), (own, name)
            assert not anchor or f'id="{anchor}"' in pages[name or own], (own, name, anchor)


def test_each_filters_page_begins_with_a_command_and_ends_with_its_definition():
    for name, page in manual.PAGES.items():
        text = page.read_text("utf-8")
        for filter_name in re.findall(r"<!-- arguments (\w+) -->", text):
            sections = re.split(r"^## ", text, flags=re.M)
            assert f"\ntessera {filter_name} " in sections[1], name
            assert sections[-1].startswith("Definition\n"), name


def test_some_test_takes_the_commands_of_each_page():
    """Those for installing need root and new trees, and .ci/check-package runs them."""
    tests = "".join(path.read_text() for path in (ROOT / "tests").glob("*/test_*.py"))
    untaken = [n for n in manual.PAGES if manual.commands(n) and f'commands("{n}")' not in tests]
    assert untaken == ["install"]


def test_the_developers_commands_choose_some_tests():
    for line in manual.commands("architecture")[0].splitlines():
        words = line.removeprefix("./setup test").split()
        subprocess.run([sys.executable, "-m", "pytest", "--co", *words], cwd=ROOT, check=True)


def test_the_options_for_imagejs_users_exist(tessera):
    named = set(re.findall(r"`(--[-\w]+)`", manual.PAGES["imagej"].read_text("utf-8")))
    assert len(named) > 20 and named <= set(tessera("objects", "--help").stdout.split())
