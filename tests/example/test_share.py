"""What a job offers a filter: nested options, files to read, the whole layer, and notices."""

import numpy as np
import pytest

from live.client import Host, graph
from support import pictures
from support.batch import MAGENTA, marked, parse_rows, read_rows, scans
from support.engine import EngineError
from support.gimp import Code, GimpError

REPLACE = Code("CHANNEL-OP-REPLACE")


@pytest.mark.parametrize("dtype, scale", [(np.uint8, 1), (np.uint16, 257)])
def test_a_match_runs_within_another(path, dtype, scale):
    pixels = pictures.noise(90, 300, 3, dtype)
    outer = (pixels <= 200 * scale).all(-1)
    inner = outer & (pixels >= 55 * scale).all(-1)
    result = path.run(
        "share", pixels, out=4, color="#fff", tolerance=200, within="color=#000 tolerance=200"
    )
    assert (result.count, result.total, result.notices) == (inner.sum(), outer.sum(), [])
    assert np.array_equal(result.pixels[..., 3] > 0, inner)


@pytest.mark.parametrize(
    "options, message",
    [
        (dict(within="colour=#000"), "In 'within': There is no option 'colour'"),
        (dict(within="tolerance=-2"), "In 'within': '-2' is not a value of 'tolerance'"),
        (dict(within="match=rgb-range color=#fff color-to=#000"), "The range is reversed"),
        (dict(name_file="missing.txt"), "name-file 'missing.txt' cannot be read: No such file"),
        (dict(name_file="/"), "name-file '/' cannot be read: Is a directory"),
    ],
)
def test_wrong_settings_are_refused_with_their_place(builtin, options, message):
    with pytest.raises(EngineError, match=message):
        builtin.run("share", marked(1), **options)


def test_whole_numbers_text_and_an_empty_array_are_returned(gimp, tmp_path):
    (tmp_path / "name.txt").write_text("spots")
    picture = gimp.open(marked(30))
    result = gimp.run("share", *picture, within="color=magenta", name_file=tmp_path / "name.txt")
    assert (result.count, result.total, result.name, result.selected) == (30, 30, "spots", [])


@pytest.mark.parametrize("target", ["new-layer", "replace"])
def test_the_whole_layer_is_worked_on_and_the_selection_stays(gimp, target):
    image, layer = gimp.open(marked(100))
    gimp.layer_set_offsets(layer, 2, 1)
    gimp.image_select_ellipse(image, REPLACE, 4, 10, 8, 6)
    selection = gimp.pixels(gimp.image_get_selection(image))
    assert gimp.run("share", image, layer, target="none").count == 0

    told = gimp.log.read_text().count("Any selection is passed over.")
    result = gimp.run("share", image, layer, whole=True, target=target)
    assert (result.count, result.total, result.selected) == (100, 400, [2, 9, 8, 6])
    drawn = gimp.pixels(result.layer)
    assert gimp.offsets(result.layer) == (2, 1)
    assert (drawn[:5] == (64, 64, 64, 255)).all() and not drawn[5:, :, 3].any()
    assert np.array_equal(gimp.pixels(gimp.image_get_selection(image)), selection)
    assert gimp.log.read_text().count("Any selection is passed over.") == told + 1


def test_a_batch_tells_notices_of_the_settings_once_and_the_rest_by_file(batch, tmp_path):
    folder = scans(tmp_path / "in", 2)
    pictures.write(folder / "blank.png", marked(0))
    assert batch(
        "share", dict(whole=True, match="distance"), input=folder, csv=tmp_path / "t.csv"
    ).report.splitlines() == [
        "Any selection is passed over.",
        f"{folder}/blank.png: Nothing matches.",
    ]


def test_text_stays_text_in_a_table_and_nested_options_are_resumed(batch, tmp_path):
    (tmp_path / "name.txt").write_text('=1+1, "x"')
    files = dict(input=scans(tmp_path / "in", 2), csv=tmp_path / "t.csv")
    for tally in [(2, 0, 0), (0, 0, 2)]:
        for within in ["color='rgb(255, 0, 255)'", "color=white"]:
            options = dict(within=within, name_file=tmp_path / "name.txt")
            assert batch("share", options, **files).tally == tally
    rows = read_rows(files["csv"])
    assert [(row["name"], row["count"]) for row in rows] == [('\'=1+1, "x"', n) for n in "1200"]


def test_the_plan_chooses_the_columns(tessera, tmp_path):
    folder = scans(tmp_path / "in", 1)
    assert "total" not in parse_rows(tessera("share", folder).stdout)[0]
    (row,) = parse_rows(tessera("share", "--within", "color=white", folder).stdout)
    assert (row["count"], row["total"]) == ("0", "399")


def test_a_file_within_nested_options_is_an_input_like_any_other(tessera, tmp_path):
    call = ["share", "--origin", "file=origin.txt", "--csv", "t.csv", scans(tmp_path / "in", 1)]
    assert "In 'origin': The file 'origin.txt' cannot be read" in tessera(*call).stderr
    (tmp_path / "origin.txt").write_text("here")
    assert "Done: 1." in tessera(*call).stderr
    assert "Already there: 1." in tessera(*call).stderr
    (tmp_path / "origin.txt").write_text("there")
    assert "Already there: 0." in tessera(*call).stderr


def test_no_result_takes_the_place_of_a_file_that_is_read(batch, tmp_path):
    read = scans(tmp_path / "out", 1) / "00.png"
    with pytest.raises(GimpError, match="00.png' is an input"):
        batch(
            "share",
            dict(name_file=read),
            input=scans(tmp_path / "in", 1),
            output=read.parent,
            overwrite=True,
        )


@pytest.mark.parametrize("match, cell", [("channel", ""), ("hsv-range", ""), ("distance", "false")])
def test_a_condition_of_several_terms(tessera, tmp_path, match, cell):
    """A batch sets `merged`, so of the two clauses only the second can hold there."""
    (row,) = parse_rows(tessera("share", "--match", match, scans(tmp_path / "in", 1)).stdout)
    assert row["whole"] == cell


def test_help_puts_that_condition_in_words(tessera):
    words = " ".join(tessera("share", "--help").stdout.split())
    assert (
        "Only without --match hsv-range and with --merged false, or with --match distance." in words
    )


def test_a_live_filter_that_needs_the_whole_picture_is_not_cut_into_rectangles(tmp_path):
    pixels = np.full((300, 400, 3), 255, np.uint8)
    pixels[:, :100] = MAGENTA
    share = graph("share", pixels, origin=(-7, 5))
    corner = (0, 10, 9, 9)
    with Host(tmp_path, registry="example") as host:
        (alone,) = host.render(share, [corner], "R'G'B'A u8")
        assert (alone == (64, 64, 64, 255)).all() and host.devices == {"builtin"}

        far_off = np.full((300, 100, 3), MAGENTA, np.uint8)
        assert (
            host.repaint(share, corner, "R'G'B'A u8", (293, 5), far_off) == (128, 128, 128, 255)
        ).all()

        host.render(graph("share", None), [corner], "Y u8")
        assert "is infinitely large" in host.printed
