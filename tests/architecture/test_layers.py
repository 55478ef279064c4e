"""Includes and calls point one way, and the front ends know filters only by their declarations."""

import graphlib
import re

import pytest

from support.paths import ROOT
from support.registry import filters

PLUG_IN = ROOT / "plug-in"
# Each layer may include itself and those before it.
FRONT_ENDS = ["batch", "command", "gegl", "gimp"]
LAYERS = "kernels base compute params ops match job runner files filters".split() + FRONT_ENDS
# Headers of standard C and of the libraries that Tessera uses, which every system has.
PORTABLE = re.compile(
    r"(errno|float|limits|locale|math|setjmp|std(arg|def|int|io|lib)|string)\.h"
    r"|(glib|gmodule|gegl|gegl-plugin|cairo|png|libdeflate|jpeglib|jerror|tiffio|lcms2|xxhash|zlib)\.h"
    r"|(glib|gio|gtk|gdk|babl|libexif|libgimp|CL)/(?!.*(unix|win32)).*"
)
# A batch resamples before and after any filter, through a header that names no parameter.
RESAMPLE = "filters/resample/resample.h"
# Words that mean something else in these files than they do in a filter.
HOMONYMS = {
    "batch/file-edits.c": {"edits"},  # job/edits.h has it for any filter
    "batch/settings.c": {"filter", "output", "csv", "keep"},  # its own arguments, and a choice
    "command/arguments.c": {"filter"},  # likewise
    "command/help.c": {"csv"},  # likewise
    "command/gimp-profile.c": {"gradient", "palette"},  # GIMP's folders
    "gegl/operation.c": {"output"},  # an operation's pad
    "gimp/dialog/batch-dialog.c": {"filter"},  # the batch's own argument
    "gimp/dialog/batch-window.c": {"page"},  # a column of every table
    "gimp/dialog/number-control.c": {"output"},  # a spin button's signal
    "gimp/dialog/devices-dialog.c": {"weight"},  # a font's
    "gimp/scale-bar.c": {"color", "style", "unit"},  # its own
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


@pytest.mark.parametrize("folder", ["kernels", "filters"])
def test_no_filter_includes_another(folder):
    own = {path.name for path in (PLUG_IN / "filters").iterdir()}
    assert {"sobel", "objects"} <= own
    found = [
        (path, name)
        for path in sources(folder)
        for name in includes(path)
        if name.split("/")[1] in own - {path.parent.name}
        and name.startswith(("filters/", "kernels/"))
    ]
    assert found == []


def test_no_operation_includes_a_filters_kernels():
    own = {f"kernels/{path.name}" for path in (PLUG_IN / "filters").iterdir()}
    used = {name.rpartition("/")[0] for path in sources("ops") for name in includes(path)}
    assert "kernels/plane" in used and not used & own


def test_only_base_includes_the_headers_of_a_system():
    def system_headers(layer):
        pattern = re.compile(r"^# *include <(.+)>", re.M)
        found = {(p.name, name) for p in sources(layer) for name in pattern.findall(p.read_text())}
        return {(file, name) for file, name in found if not PORTABLE.fullmatch(name)}

    assert system_headers("base")
    for layer in set(LAYERS) - {"base"}:
        assert system_headers(layer) == set()


def test_no_two_files_call_each_other_in_a_circle():
    texts = {
        path: re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)
        for layer in LAYERS
        for path in sources(layer)
        if path.suffix == ".c"
    }
    homes = [
        (n, p) for p, text in texts.items() for n in re.findall(r"^(tessera_\w+) \(", text, re.M)
    ]
    assert len(homes) > 500
    # The two versions of GIMP define the same functions, and are never linked together.  So do the
    # two kinds of system.
    for absent in ({"v2", "posix"}, {"v3", "windows"}):
        home = {name: path for name, path in homes if not absent & set(path.parts)}
        calls = {
            path: {home.get(name, path) for name in re.findall(r"tessera_\w+", text)} - {path}
            for path, text in texts.items()
            if not absent & set(path.parts)
        }
        graphlib.TopologicalSorter(calls).prepare()


def test_each_header_starts_with_a_sentence():
    headers = [path for layer in LAYERS for path in sources(layer) if path.suffix == ".h"]
    sentence = re.compile(r"/\* (?:(?!\*/).)+\w[)'`]*\.\s", re.S)
    assert headers and [path for path in headers if not sentence.match(path.read_text())] == []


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
            named.discard(RESAMPLE)
        if named and not name.startswith("gimp/dialog/custom/"):
            found[name] = named
    assert found == {}
