"""Includes point one way, and the front ends know filters only by their declarations."""

import re

import pytest

from support.paths import ROOT
from support.registry import filters

PLUG_IN = ROOT / "plug-in"
# Each may include itself and those before it.
LAYERS = ["kernels", "compute", "job", "files", "filters", "batch", "command", "gegl", "gimp"]
FRONT_ENDS = ["batch", "command", "gegl", "gimp"]
# A batch resamples before and after any filter, through a header that names no parameter.
STEP = "filters/resample/resample.h"
# Words that mean something else in these files than they do in a filter.
HOMONYMS = {
    "batch/settings.c": {"filter", "output", "csv"},  # the batch's own arguments
    "command/arguments.c": {"filter"},  # likewise
    "command/help.c": {"csv"},  # likewise
    "gegl/operation.c": {"output"},  # an operation's pad
    "gimp/dialog/batch-dialog.c": {"filter"},  # the batch's own argument
    "gimp/dialog/devices-dialog.c": {"weight"},  # a font's
    "gimp/set-scale.c": {"unit", "width", "height", "pixels-per-cm", "path"},  # its own
    "gimp/tiles.c": {"x", "y", "width", "height"},  # a buffer's properties
}


def sources(layer):
    folder = ROOT / layer if layer == "kernels" else PLUG_IN / layer
    return [path for path in sorted(folder.rglob("*")) if path.suffix in (".c", ".h", ".cl")]


def includes(path):
    return re.findall(r'^#include "(.+)"', path.read_text(), re.M)


def known_names():
    """All that filters call their own, but for the parameters and columns that all have."""
    each = [{param.name for param in declared.params} for declared in filters().values()]
    tables = [set(table) for declared in filters().values() for table in declared.tables]
    columns = set.union(*tables) - set.intersection(*tables)
    returned = {value.name for declared in filters().values() for value in declared.returns}
    return (set(filters()) | set.union(*each) | columns | returned) - set.intersection(*each)


def names_in(source):
    """Names that a C source holds as a string, as `name=` or as `--name`."""
    tokens = re.findall(r"""/\*.*?\*/|'(?:[^'\\]|\\.)'|"((?:[^"\\]|\\.)*)\"""", source, re.S)
    words = {
        word
        for text in tokens
        for word in [text, *re.findall(r"(?<=--)[-\w]+|(?<![-\w])[-\w]+(?=!?=)", text)]
    }
    return words & known_names() - {"name"}  # as in the "name=value" of many a message


@pytest.mark.parametrize("layer", LAYERS)
def test_includes_point_one_way(layer):
    used = {name.split("/")[0] for path in sources(layer) for name in includes(path)}
    assert used and used <= set(LAYERS[: LAYERS.index(layer) + 1])


def test_the_check_finds_each_way_to_name_something():
    source = (
        """f ("tolerance", 'x', "see --gain", "low=1", "a cell", '"', "area_cm2"); /* "hog" */"""
    )
    assert names_in(source) == {"tolerance", "gain", "low", "area_cm2"}


@pytest.mark.parametrize("layer", FRONT_ENDS)
def test_no_front_end_names_a_filter_or_its_parameters_or_columns(layer):
    found = {}
    for path in sources(layer):
        name = str(path.relative_to(PLUG_IN))
        headers = {h for h in includes(path) if h.startswith(("filters/", "kernels/"))}
        named = (names_in(path.read_text()) | headers) - HOMONYMS.get(name, set())
        if layer == "batch":
            named.discard(STEP)
        if named and not name.startswith("gimp/dialog/custom/"):
            found[name] = named
    assert found == {}
