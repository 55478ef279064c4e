"""Format 1 of the corrections and the table that an image keeps still opens.

discs.xcf was corrected in the dialog of 1.3.0: of 25 discs, the first was removed, the next two
were joined, and the last was cut.
"""

from pathlib import Path

from support.batch import parse_rows

FILE = Path(__file__).parent / "corrections-1" / "discs.xcf"
EXPECTED = [(str(n), str(n in (2, 25, 26)).lower()) for n in (2, *range(4, 27))]


def numbers(text):
    return [(row["object"], row["edited"]) for row in parse_rows(text)]


def test_the_command_repeats_its_corrections(tessera):
    assert numbers(tessera("objects", FILE).stdout) == EXPECTED


def test_its_table_is_shown(gimp):
    image, layer = gimp.load(FILE)
    if gimp.three:
        [text] = gimp.eval(gimp.filter_code("show-table", image, layer))
    else:
        [text] = gimp.eval(f"(plug-in-tessera-show-table RUN-NONINTERACTIVE {image} {layer})")
    assert numbers(text) == EXPECTED
