"""The names of a palette's classes, in a list or a .gpl file."""

import pytest

from support.engine import EngineError
from support.pictures import row_of

PIXELS = row_of(*[(255, 0, 0)] * 1, *[(0, 0, 255)] * 2, *[(0, 0, 128)] * 4)
PALETTE = "GIMP Palette\nName: Cover\nColumns: 2\n#\n255 0 0\tforêt\n  0   0 255 open water\n"


def classes(way, **options):
    result = way.run("palette", PIXELS, **options)
    return list(zip(result.names, result.counts, strict=True))


def test_colors_with_one_name_are_one_class(path):
    colors = '"open ""blue"" water"=blue, fire = rgb(255, 0, 0) "open ""blue"" water"=navy white'
    assert classes(path, colors=colors) == [('open "blue" water', 6), ("fire", 1), ("", 0)]


def test_a_name_with_spaces_needs_quotes(builtin):
    with pytest.raises(EngineError, match="'open' is not .* double quotes"):
        classes(builtin, colors="open water=blue")


@pytest.mark.parametrize(
    "saved",
    [
        PALETTE.encode(),
        PALETTE.encode("utf-8-sig"),
        PALETTE.replace("\n", "\r\n").encode(),
        PALETTE.replace("\n", " \n\n").rstrip().encode(),
    ],
)
def test_a_palette_file_names_its_classes(builtin, tmp_path, saved):
    (tmp_path / "cover.gpl").write_bytes(saved)
    assert classes(builtin, palette=tmp_path / "cover.gpl") == [("forêt", 1), ("open water", 2)]


def test_entries_that_nobody_named_are_not_one_class(builtin, tmp_path):
    (tmp_path / "a.gpl").write_text("GIMP Palette\n255 0 0 Untitled\n0 0 255 Untitled\n")
    assert classes(builtin, palette=tmp_path / "a.gpl") == [("", 1), ("", 2)]


@pytest.mark.parametrize(
    "saved, message",
    [
        (PALETTE.encode() + b"0 0 256 sky\n", "line 7.*from 0 to 255"),
        (PALETTE.encode() + b"0 0\n", "line 7.*three numbers"),
        (b"255 0 0\n", "line 1.*GIMP Palette"),
        (PALETTE.encode("latin-1"), "UTF-8"),
        (b"GIMP Palette\n", "no colors"),
    ],
)
def test_a_bad_palette_file_is_refused(builtin, tmp_path, saved, message):
    (tmp_path / "a.gpl").write_bytes(saved)
    with pytest.raises(EngineError, match=f"(?i){message}"):
        classes(builtin, palette=tmp_path / "a.gpl")
