"""The command finds the objects of real and generated pictures, with no setting touched."""

import cv2
import numpy as np
import pytest

from support import manual, photographs, pictures
from support.batch import parse_rows, read_rows, rows_of
from support.objects import f1_score
from support.paths import outside_file
from support.scenes import discs


def objects(tessera, *words):
    result = tessera("objects", *words)
    assert result.returncode == 0, result.stderr
    return parse_rows(result.stdout)


def write_all(folder, scene, seeds):
    """Returns what the scene knows of each picture."""
    folder.mkdir()
    made = [scene(seed) for seed in seeds]
    for seed, (pixels, _) in zip(seeds, made, strict=True):
        pictures.write(folder / f"{seed}.png", pixels)
    return [known for _, known in made]


# The colonies, the nuclei and the particles are model-labelled: an AI model counted them.
# The soybeans are 30 grains in 20 patches, which the default does not split.
@pytest.mark.parametrize(
    "name, words, least, most",
    [
        ("plates/colonies-01.tif", [], 11, 11),
        ("plates/colonies-02.tif", [], 70, 80),
        ("plates/colonies-02.tif", ["--preset=colonies"], 70, 80),
        ("plates/shapes-01.jpg", [], 7, 7),
        ("cells/large-nuclei.tif", ["--preset=nuclei"], 7, 8),
        ("files/soybean_touch.jpg", [], 20, 20),
        ("files/objects_300dpi.jpg", [], 4, 4),
        ("files/A2.jpeg", [], 4, 4),
    ],
)
def test_real_pictures(tessera, name, words, least, most):
    assert least <= len(objects(tessera, *words, outside_file(name))) <= most


@pytest.mark.parametrize("words", [[], ["--preset=particles"]])
def test_a_micrographs_bright_particles_are_found_above_its_bar(tessera, words):
    rows = objects(tessera, *words, outside_file("instruments/zeiss-sem.tif"))
    assert 20 <= len(rows) <= 45
    assert all(int(r["top"]) + int(r["height"]) <= 352 and float(r["mean"]) > 160 for r in rows)


@pytest.mark.parametrize("ground", ["pale", "purple"])
def test_one_preset_finds_nuclei_in_tissue_on_either_ground(tessera, tmp_path, ground):
    truths = sorted(outside_file("tissue").glob(f"{ground}-*-labels.png"))
    files = [str(path).replace("-labels", "") for path in truths]
    objects(tessera, "--preset=tissue", "--target=none", "--labels-file=.npy", *files)
    found = [np.load(tmp_path / path.name.replace("-labels.png", ".npy")) for path in truths]
    assert np.mean(list(map(f1_score, found, map(pictures.read, truths)))) >= 0.62


def test_the_nuclei_of_a_merge_are_the_blue_ones(tessera, tmp_path):
    numbers = write_all(tmp_path / "in", photographs.cells, range(100, 106))
    objects(tessera, "--preset=nuclei", "--summary-csv=s.csv", "in")
    assert [int(row["objects"]) for row in read_rows(tmp_path / "s.csv")] == numbers


@pytest.mark.parametrize("preset", ["nuclei", "colonies", "particles"])
def test_no_preset_assumes_a_size(tessera, tmp_path, preset):
    for scale in (0.25, 1, 6):
        smooth = cv2.resize(discs(20, 200), None, None, scale, scale, cv2.INTER_AREA)
        pictures.write(tmp_path / "a.png", cv2.GaussianBlur(smooth, (0, 0), scale))
        assert len(objects(tessera, "--preset", preset, "a.png")) == 25


def test_the_gap_of_a_scratch_assay_is_within_two_points(tessera, tmp_path):
    shares = write_all(tmp_path / "wells", photographs.scratch, range(100, 109))
    (command,) = [c for c in manual.commands("automatic") if "scratch" in c]
    rows = rows_of(tessera, command)
    assert [float(row["percent"]) for row in rows] == pytest.approx(shares, abs=2)
    objects(tessera, "--preset=scratch", "--summary-csv=s.csv", "wells")
    found = [int(row["count"]) for row in read_rows(tmp_path / "s.csv")]
    areas = [int(row["total"]) for row in rows]
    assert 100 * np.divide(found, areas) == pytest.approx(shares, abs=2)


def test_the_manuals_commands_count_each_dish(tessera, tmp_path):
    numbers = write_all(tmp_path / "plates", photographs.dish, range(300, 306))
    for page in ("automatic", "regions"):
        (command,) = [c for c in manual.commands(page) if "plates/" in c]
        rows_of(tessera, command.replace("counts.csv", f"{page}.csv").replace("checks", page))
        rows = read_rows(tmp_path / f"{page}.csv")
        assert [int(row["objects"]) for row in rows] == numbers
        assert all("min-size=" in row["chosen"] for row in rows)


def test_the_manuals_command_gives_a_row_for_each_well(tessera, tmp_path):
    (tmp_path / "plate.jpg").symlink_to(outside_file("plates/wellplate-01.jpg"))
    (command,) = [c for c in manual.commands("regions") if "plate.jpg" in c]
    rows = rows_of(tessera, command)
    assert [row["region"] for row in rows] == [
        f"{r}{c}" for r in "ABCDEFGHIJKL" for c in range(1, 9)
    ]
    # The wells of the fifth row are empty.
    assert [float(row["percent"]) > 50 for row in rows] == [
        r != 4 for r in range(12) for _ in range(8)
    ]


def test_rows_by_region_resume_and_keep_their_notes(tessera, tmp_path):
    pictures.write(tmp_path / "a.png", np.hstack([discs()[:, :120] * 0, discs()[:, :180]]))
    words = ["--grid=1x5", "--csv=o.csv", "--summary-csv=s.csv", "a.png"]
    objects(tessera, *words)
    before = read_rows(tmp_path / "s.csv")
    assert [row["objects"] for row in before] == ["0", "0", "5", "5", "5"]
    (tmp_path / "o.csv").unlink()
    objects(tessera, *words)
    assert len(read_rows(tmp_path / "o.csv")) == 15

    header, *lines = (tmp_path / "s.csv").read_text("utf-8-sig").splitlines()
    noted = [f"{line},well {n}" for n, line in enumerate(lines, 1)]
    (tmp_path / "s.csv").write_text("\n".join([f"{header},mine", *noted[::-1], ""]))
    objects(tessera, "--overwrite", *words)
    rows = read_rows(tmp_path / "s.csv")
    assert sorted((row["region"], row["mine"]) for row in rows) == [
        (f"A{n}", f"well {n}") for n in range(1, 6)
    ]


@pytest.mark.parametrize("words", [[], ["--threshold=otsu"]])
def test_rows_that_version_1_2_wrote_are_not_doubled(tessera, tmp_path, words):
    pictures.write(tmp_path / "a.png", discs())
    threshold = "otsu" if words else "auto"
    settings = f"threshold={threshold} measure=luma smooth=0 flatten=0 fill-holes=false min-size=10"
    (tmp_path / "s.csv").write_text(
        f"file,objects,count,version,settings\na.png,25,17900,1.2.1,{settings}\n"
    )
    objects(tessera, *words, "--summary-csv=s.csv", "a.png")
    assert len(read_rows(tmp_path / "s.csv")) == 1


@pytest.mark.parametrize(
    "gap, words, objects, warns",
    [(36, [], 7, True), (36, ["--split"], 9, False), (50, [], 9, False)],
)
def test_clumps_are_not_passed_off_as_single_objects(tessera, tmp_path, gap, words, objects, warns):
    picture = np.full((300, 400), 20, np.uint8)
    pairs = [(x + step, 220) for x in (80, 260) for step in (0, gap)]
    for centre in [(50 + 75 * i, 70) for i in range(5)] + pairs:
        cv2.circle(picture, centre, 20, 200, cv2.FILLED)
    pictures.write(tmp_path / "a.png", picture)
    rows = parse_rows(tessera("objects", *words, "a.png").stdout)
    assert len(rows) == objects
    assert ("several that touch: 2." in rows[0]["notes"]) == warns
