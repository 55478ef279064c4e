"""What a picture's rows cost in a short table and in a long one, beside Python's csv module, which
only reads the table.
"""

import csv
import os
import shutil
import tempfile
from functools import partial
from pathlib import Path

from support import pictures
from support.batch import COMMAND, run_command
from support.bench import machine, ms, print_table, seconds_of, side_by_side
from support.scenes import discs

PICTURES = 1000


def rows(folder):
    tessera = partial(run_command, dict(os.environ), folder, "objects", program=COMMAND)
    picture, table = pictures.write(folder / "a.png", discs()), folder / "t.csv"
    for name, count in [("one", 1), ("many", PICTURES + 1)]:
        (folder / name).mkdir()
        for n in range(count):
            (folder / name / f"{n}.png").hardlink_to(picture)
    header, *lines = tessera("a.png").stdout.splitlines(keepends=True)

    def add(name):
        shutil.copy(folder / "old.csv", table)
        return seconds_of(lambda: tessera("--device=builtin", "--csv=t.csv", name))

    def read():
        with (folder / "old.csv").open(newline="") as stream:
            return seconds_of(lambda: sum(1 for _ in csv.reader(stream)))

    for old in (0, 4000, 40000):
        with (folder / "old.csv").open("w") as stream:
            stream.write(header)
            stream.writelines(f"{n}-{line}" for n in range(old) for line in lines)
        one, many, peer = side_by_side([partial(add, "one"), partial(add, "many"), read], 3)
        yield str(old * len(lines)), ms(one), ms(peer), ms((many - one) / PICTURES)


with tempfile.TemporaryDirectory() as scratch:
    header = [
        "rows in the table",
        "a run on one picture",
        "Python reads it",
        "each further picture",
    ]
    print_table(f"Adding 25 rows for each picture ({machine()})", header, rows(Path(scratch)))
