"""Pictures that are computed side by side give what they give one after the other."""

import numpy as np
import pytest

from support import cells, pictures
from support.batch import read_rows, snapshot


def write_mixed(folder):
    """The large pictures come first, so that later ones are done before them.  One is damaged."""
    folder.mkdir()
    for i, side in enumerate([420, 90, 300, 64, 64, 200, 80, 120, 64]):
        well = cells.dna(cells.nuclei(i, side, 7))
        bright = np.uint8(well / well.max() * 255)
        name, pixels = [("png", bright), ("tif", well), ("jpg", np.dstack([bright] * 3))][i % 3]
        pictures.write(folder / f"{i}.{name}", pixels)
    (folder / "4b.png").write_bytes((folder / "0.png").read_bytes()[:500])


@pytest.mark.parametrize(
    "words",
    [
        "objects --preset nuclei --csv o/t.csv",
        "count --color black --tolerance 30 --resize 50x0 --csv o/t.csv",
        "hog --descriptor-file o/.npy --csv o/t.csv",
        "ink --svg-file o/.svg",
        "flats",
    ],
    ids=lambda words: words.split()[0],
)
def test_files_rows_and_messages_do_not_depend_on_jobs(tessera, tmp_path, words):
    write_mixed(tmp_path / "in")
    runs = []
    for jobs in ("1", "16"):
        result = tessera(*words.split(), "--out", "o", "--jobs", jobs, "in")
        assert result.returncode == 1 and "Done: 9. Failed: 1." in result.stderr
        failures = [line for line in result.stderr.splitlines() if ": in/" in line]
        runs.append((snapshot((tmp_path / "o").rename(tmp_path / f"o{jobs}")), failures))
    assert runs[0] == runs[1] and len(runs[0][0]) >= 9 and runs[0][1]
    if "--csv" in words:
        names = [row["file"] for row in read_rows(tmp_path / "o16" / "t.csv")]
        assert names and names == sorted(names)
