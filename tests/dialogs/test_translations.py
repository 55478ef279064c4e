"""The catalogues, and the dialogs in each language."""

import re
import subprocess
from gettext import GNUTranslations

import pytest

from support import pictures
from support.desktop import MEASURING_TOOLS, SCREEN, Desktop
from support.paths import BUILD, ROOT
from support.registry import filters

PO = ROOT / "po"
LANGUAGES = (PO / "LINGUAS").read_text().split()
# What a title bar and a desktop's panels leave.
ROOM = (SCREEN[0], SCREEN[1] - 70)
# A dialog also puts a label in the place of an option's name.
PLACEHOLDER = r"%[.\d]*l?[a-z]|pixel-size"
ERROR_CALL = r"tessera_(?:(?:fail|refuse) \(|fail_with \([^,]+,)[^,]+,\s*(.*)"
# What is typed into an entry is an argument, and the same in every language.
ARGUMENTS = ["all", "auto"]

DIALOGS = [declared.label for declared in filters().values()]
# The choices that give a dialog the most controls, where the defaults do not.
FULLEST = {
    "_Sobel Edges...": [("O_utput", "Line art")],
    "_HOG Gradients...": [("O_utput", "Glyphs")],
    "Count _Color (Area)...": [("_Match by", "Range of hue, saturation and value")],
    "_Batch...": [("_Filter", "Count Objects")],
    "Random _Walk...": [("Start", "A point"), ("Color _mode", "By time of last visit")],
}
CROWDED = ["Count _Objects...", "Random _Walk..."]


def catalogue(language):
    with (BUILD / "po" / language / "LC_MESSAGES" / "tessera.mo").open("rb") as file:
        return {key: text for key, text in GNUTranslations(file)._catalog.items() if key}


def compare(catalogue, template, *options):
    result = subprocess.run(["msgcmp", *options, catalogue, template], capture_output=True)
    assert result.returncode == 0, f"run po/update, and translate:\n{result.stderr.decode()}"


def test_the_template_has_the_strings_of_the_sources(tmp_path):
    fresh = tmp_path / "fresh.pot"
    subprocess.run([PO / "update", fresh], check=True)
    compare(PO / "tessera.pot", fresh, "--use-untranslated")
    compare(fresh, PO / "tessera.pot", "--use-untranslated")


def test_no_error_is_left_unmarked():
    calls = [
        (path.name, message)
        for path in (ROOT / "plug-in").rglob("*.c")
        # The command, and the procedure that serves it, speak English only.
        if path.parent.name != "command" and path.name != "serve.c"
        for message in re.findall(ERROR_CALL, path.read_text())
    ]
    assert len(calls) > 50
    assert not [call for call in calls if re.match(r'"[^"]*[a-z]{3}', call[1])]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_is_complete(language):
    subprocess.run(["msgfmt", "--check", "-o", "/dev/null", PO / f"{language}.po"], check=True)
    compare(PO / f"{language}.po", PO / "tessera.pot")
    assert "model-translated" in (PO / f"{language}.po").read_text()
    menu = [text for key, text in catalogue(language).items() if re.search(r"_.*\.\.\.$", key)]
    assert len({text.split("_")[1][0].lower() for text in menu}) == len(menu) >= len(DIALOGS)


def check_layout(window):
    assert window.width <= ROOM[0] and window.height <= ROOM[1], window.title
    keys = {w.text: w.key for w in window if w.key}
    assert len(set(keys.values())) == len(keys), keys
    if view := window.find(type="GtkDrawingArea"):
        assert view.width * view.height > 0.45 * window.width * window.height, window.title
    for widget in window:
        if re.search("SpinButton|Entry|ComboBox|CheckButton|ColorButton", widget.type):
            assert any(w.tooltip for w in widget.ancestors()), widget


def keyless(window):
    """Labels that have no mnemonic, although one of their letters is free."""
    taken = {w.key for w in window if w.key}
    listed = [w for w in window if "GtkTreeView" not in {a.type for a in w.ancestors()}]
    return [w for w in listed if w.key == "" and set(re.findall("[a-z]", w.text.lower())) - taken]


def check_translated(window, translations):
    """All words, but for those of GIMP's own buttons, come from the catalogue."""
    patterns = [
        ".*".join(map(re.escape, re.split(PLACEHOLDER, text.replace("_", ""))))
        for text in translations.values()
    ]

    # A thumbnail's caption is its preset's label up to the first comma.
    captions = {text.split(",")[0] for text in translations.values()}

    def is_known(text):
        return text in captions or any(
            re.fullmatch(p, text.replace("_", ""), re.S) for p in patterns
        )

    for widget in window:
        gimps = any("ButtonBox" in (w.type or "") for w in widget.ancestors())
        for text in (widget.text, widget.tooltip):
            if text and not gimps and re.search(r"(?<![#\w])[A-Za-z]{3}", text):
                if widget.type not in ("GtkTreeView", "GtkTextView") and text not in ARGUMENTS:
                    assert is_known(text) or all(map(is_known, text.splitlines())), text


def tour(desktop, menu, translations, names):
    """Opens each dialog at its fullest, and checks it."""

    def _(text):
        return translations.get(text, text).replace("_", "")

    desktop.open(pictures.photograph())
    for name in names:
        dialog = desktop.open_entry(name.replace("_", ""), menu, _)
        assert not translations or dialog.window.title in translations.values()
        assert keyless(dialog.window) == []
        if name in DIALOGS:
            dialog.expand(_("_Advanced"), _("De_vice"))
        for label, choice in FULLEST.get(name, []):
            dialog.select(_(label), _(choice))
        dialog.catch_up()
        window = dialog.window
        check_layout(window)
        if translations:
            check_translated(window, translations)
        dialog.close(_("_Cancel"))


def test_english(desktop):
    tour(desktop, "Filters", {}, CROWDED)


@pytest.mark.parametrize(
    ("locale", "menu", "names"),
    [
        ("de_DE", "Filter", [*DIALOGS, *MEASURING_TOOLS[:2], "_Batch...", "Compute _Devices..."]),
        ("fr_FR", "Filtres", CROWDED),
    ],
    ids=["de", "fr"],
)
def test_another_language(tmp_path, probe, locale, menu, names):
    translations = catalogue(locale[:2])
    with Desktop(tmp_path, probe, locale) as desktop, desktop.test():
        tour(desktop, menu, translations, names)
