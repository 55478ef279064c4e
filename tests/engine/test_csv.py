import csv
import io
import random
import resource
import shlex
import signal
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from support.engine import Driver, EngineError, open_path
from support.locales import build_locale
from support.pictures import photograph, row_of

EIGHTH = row_of((255, 0, 255), *[(0, 0, 0)] * 7)


def rows(path):
    return list(
        csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""), strict=True)
    )


def add_row(builtin, path, file="a.png"):
    builtin.run("count", EIGHTH, csv=path, setup={"file": file})


def test_the_header_comes_once_and_lines_end_in_crlf(builtin, tmp_path):
    for _ in range(2):
        add_row(builtin, tmp_path / "a.csv")
    header, first, second, end = (tmp_path / "a.csv").read_bytes().split(b"\r\n")
    assert header == (
        b"file,layer,color,count,total,percent,area_cm2,pixels_per_cm_x,pixels_per_cm_y,filter,"
        b"selection,match,tolerance,color_space,min_opacity,merged,color_to,hue_from,hue_to,"
        b"saturation_from,saturation_to,value_from,value_to,name,page,area,unit,scale_from,version,settings"
        b",level,region,chosen,notes,record"
    )
    assert first.startswith(b"a.png,layer,#ff00ff,1,8,12.5,")
    assert (second, end) == (first, b"")


@pytest.mark.parametrize(
    "options",
    [
        dict(color="#e07040", match="ciede2000", tolerance=7.25, pixels_per_cm=118.11),
        dict(match="rgb-range", color="#102030", color_to="#a0b0c0", min_opacity=10),
        dict(match="hsv-range", hue_from=350, hue_to=30.5, saturation_from=20, value_to=90),
    ],
)
def test_a_row_holds_enough_to_measure_it_again(builtin, tmp_path, options):
    builtin.run("count", photograph(), csv=tmp_path / "a.csv", **(dict(pixels_per_cm=7) | options))
    (row,) = rows(tmp_path / "a.csv")
    columns = {k: v for k, v in row.items() if v and (k == "color" or 10 < list(row).index(k) < 23)}
    recorded = dict(word.split("=") for word in shlex.split(row["settings"]))
    assert {name.replace("-", "_") for name in recorded} > {*options, "min_opacity", "invert"}
    assert "threshold" not in recorded
    for settings in (columns | dict(pixels_per_cm=row["pixels_per_cm_x"]), recorded):
        again = builtin.run("count", photograph(), **settings)
        assert again.count == int(row["count"]) > 0
        assert again.area == pytest.approx(float(row["area_cm2"]), rel=1e-12)


def test_a_palette_has_a_row_for_each_class_in_the_same_table(builtin, tmp_path):
    add_row(builtin, tmp_path / "a.csv")
    builtin.run("palette", EIGHTH, colors="#f0f #fff", csv=tmp_path / "a.csv")
    builtin.run("palette", EIGHTH, top=1, csv=tmp_path / "a.csv")
    assert [(row["filter"], row["color"], row["count"]) for row in rows(tmp_path / "a.csv")] == [
        ("count", "#ff00ff", "1"),
        ("palette", "#ff00ff", "1"),
        ("palette", "#ffffff", "0"),
        ("palette", "other", "7"),
        ("census", "#000000", "7"),
        ("census", "other", "1"),
    ]


@pytest.mark.parametrize("name", ['b, é "x".png', "two\nlines", "a;=1+1", "плюс+"])
def test_a_name_comes_back_as_it_was(builtin, tmp_path, name):
    add_row(builtin, tmp_path / "a.csv", name)
    assert rows(tmp_path / "a.csv")[0]["file"] == name


@pytest.mark.parametrize("name", ["=1+1.png", "+1", "-1", "@SUM(A1)", "\t=1", " =1", '=A("x")'])
def test_a_name_never_becomes_a_formula(builtin, tmp_path, name):
    add_row(builtin, tmp_path / "a.csv", name)
    assert rows(tmp_path / "a.csv")[0]["file"] == "'" + name


@pytest.mark.parametrize("name", [" 1", "\n1", "\r\n1"])
def test_a_name_of_white_space_and_digits_stays_in_its_cell(builtin, tmp_path, name):
    add_row(builtin, tmp_path / "a.csv", name)
    assert [row["file"].lstrip("'") for row in rows(tmp_path / "a.csv")] == [name]


def quote_all(data):
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(csv.reader(io.StringIO(data.decode())))
    return text.getvalue().encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace(b"\r\n", b"\n"),
        lambda data: data.replace(b"\r\n", b"\r"),
        lambda data: data.rstrip(),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\r\n", b"\n").rstrip(),
        quote_all,
    ],
)
def test_a_file_saved_by_a_spreadsheet_takes_more_rows(builtin, tmp_path, save):
    path = tmp_path / "a.csv"
    add_row(builtin, path)
    path.write_bytes(saved := save(path.read_bytes()))
    add_row(builtin, path)
    first, second = rows(path)
    assert first == second
    assert path.read_bytes().startswith(saved)


@pytest.mark.parametrize(
    "save, cause",
    [
        (lambda data: b"name,weight\r\nleaf,3\r\n", "column"),
        (lambda data: b"Leaves, June\r\n" + data, "lines above its header"),
        (lambda data: data.decode().encode("utf-16"), "not UTF-8"),
        (lambda data: data + b'"cut off', "never closed"),
    ],
)
def test_another_kind_of_file_is_refused_by_name_and_left_whole(builtin, tmp_path, save, cause):
    path = tmp_path / "mine.csv"
    add_row(builtin, path)
    path.write_bytes(saved := save(path.read_bytes()))
    with pytest.raises(EngineError, match=f"mine.csv.*{cause}"):
        add_row(builtin, path)
    assert path.read_bytes() == saved


def in_format_1(path):
    with path.open(newline="") as stream:
        return [row[:23] for row in csv.reader(stream)]


def test_a_table_of_format_1_is_widened_with_every_cell_kept(builtin, tmp_path):
    rng, path = random.Random(3), tmp_path / "a.csv"
    add_row(builtin, path)
    header, row = in_format_1(path)
    for _ in range(150):
        names = ["".join(rng.choices('a,"é \r\n;', k=rng.randrange(5))) for _ in range(4)]
        notes = [rng.choice([[], [""], ["", 'my "note", 2']]) for _ in names]
        old = [[name, *row[1:], *note] for name, note in zip(names, notes, strict=True)]
        text = io.StringIO()
        csv.writer(text, quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])).writerows(
            [header, *old]
        )
        path.write_bytes(text.getvalue().encode()[: rng.choice([None, -2])])
        add_row(builtin, path)
        with path.open(newline="") as stream:
            wide, *kept, new = csv.reader(stream)
        assert (wide[:23], wide[-1], len(new), new[:23]) == (header, "record", len(wide), row)
        assert kept == [cells + [""] * (len(wide) - len(cells)) for cells in old]


def cells(data):
    return [row for row in csv.reader(io.StringIO(data.decode(), newline="")) if row]


def test_any_damage_to_a_table_is_refused_or_loses_nothing(builtin, tmp_path):
    rng, path, outcomes = random.Random(5), tmp_path / "a.csv", set()
    add_row(builtin, path, 'a, "b".png')
    whole = path.read_bytes()
    for _ in range(400):
        data = bytearray(whole)
        for _ in range(rng.randrange(1, 3)):
            place = rng.randrange(len(data))
            data[place : place + rng.randrange(3)] = rng.choice([b'"', b",", b"\n", b"\0", b"\xe9"])
        path.write_bytes(data)
        try:
            add_row(builtin, path, "new.png")
            outcomes.add("added")
            # A name that is damaged is a column of the user's, and ours is added at the end.
            kept = cells(path.read_bytes())
            assert all(new[: len(old)] == old for old, new in zip(cells(data), kept, strict=False))
            assert len(kept) == len(cells(data)) + 1 and "new.png" in kept[-1]
        except EngineError as error:
            outcomes.add("refused")
            assert "No rows were added" in str(error) and path.read_bytes() == data
    assert outcomes == {"added", "refused"}


def test_several_processes_can_append_at_once(tmp_path):
    paths = [tmp_path / f"{n}.csv" for n in range(60)]

    def append(name):
        with Driver() as driver:
            for path in paths:
                add_row(open_path(driver, "builtin"), path, name)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(append, "abcdef"))
    for path in paths:
        assert sorted(row["file"] for row in rows(path)) == list("abcdef")


def test_a_full_disk_leaves_files_as_they_were(builtin, tmp_path):
    add_row(builtin, tmp_path / "a.csv")
    (tmp_path / "d.npy").write_text("old")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, [len(before[tmp_path / "a.csv"]) + 20] * 2)

    with Driver(prepare=fill_disk) as driver:
        with pytest.raises(EngineError, match="a.csv' cannot be written"):
            add_row(open_path(driver, "builtin"), tmp_path / "a.csv")
        for side in (24, 300):  # one fails on closing, and one while writing
            with pytest.raises(EngineError, match="d.npy' cannot be written"):
                driver.run(
                    "hog",
                    photograph()[:side, :side],
                    device="builtin",
                    descriptor_file=tmp_path / "d.npy",
                )
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_decimal_comma_locale_changes_nothing(path, tmp_path):
    options = dict(out=1, smooth=1.5, gain=0.5, device=path.device)
    with Driver(**build_locale(tmp_path)) as german:
        assert "12,50%" in german.run("count", EIGHTH, csv=tmp_path / "a.csv").title
        pixels = german.run("sobel", photograph(), **options).pixels
    assert rows(tmp_path / "a.csv")[0]["percent"] == "12.5"
    assert np.array_equal(pixels, path.driver.run("sobel", photograph(), **options).pixels)
