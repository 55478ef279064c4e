"""The operations under GEGL alone.  Each must give its filter's pixels."""

import re
import subprocess

import numpy as np
import pytest

from live.client import Host, as_filter, channels_of, format_of, graph, needs_gimp_3
from support import pictures
from support.engine import through_opencl
from support.paths import BUILD
from support.profile import make_profile

CASES = [
    ("edges", {}),
    ("edges", dict(draw="x", operator="scharr", channels="each", border="reflect", gain=0.3)),
    ("edges", dict(draw="y", border="wrap", smooth=1.5, invert=True)),
    ("edges", dict(draw="direction", border="black", channels="strongest")),
    ("edges", dict(draw="line-art", smooth=3.0, low=5.0, high=40.0, ink="#123456")),
    ("edges", dict(smooth=12.0, border="reflect", gain=30.0)),
    ("edges", dict(smooth=12.0, border="wrap", gain=30.0)),
    ("hog-glyphs", {}),
    ("hog-glyphs", dict(cell=13, bins=12, signed=True, interpolate=True, sqrt=True)),
    ("hog-glyphs", dict(cell=200)),
    ("color-match", dict(color="#808080", tolerance=90.0, highlight="#102030", min_opacity=20.0)),
    ("color-match", dict(color="#808080", match="ciede2000", tolerance=30.0)),
    ("color-match", dict(match="rgb-range", color="#101010", color_to="#c0d0e0")),
    ("color-match", dict(match="hsv-range", value_from=30.0, value_to=80.0)),
    ("color-match", dict(color="#808080", tolerance=90.0, backdrop="paper")),
    ("edges", dict(draw="line-art", smooth=1.0, backdrop="picture")),
    ("line-art", dict(pressure=60.0, weight=0.5, ink="#123456")),
]
each_case = pytest.mark.parametrize(("operation", "options"), CASES)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("gegl")) as process:
        yield process


def filtered(builtin, operation, pixels, **options):
    """What the operation's filter makes of the whole picture."""
    name, arguments = as_filter(operation, options)
    color = channels_of(pixels) > 2 or options.get("draw") == "direction"
    color |= name == "count" and options.get("backdrop") == "picture"
    color |= name == "ink" and "ink" in options
    lines = name != "sobel" or options.get("draw") == "line-art"
    alpha, transparent = channels_of(pixels) % 2 == 0, lines and "backdrop" not in options
    out = (3 if color else 1) + (alpha or transparent)
    return builtin.run(name, pixels, out=out, **arguments).pixels


def whole(pixels, origin=(0, 0)):
    return (*origin, *pixels.shape[1::-1])


def rectangles(rng, width, height):
    """The whole, each corner's pixel, and some at random."""
    found = [(0, 0, width, height)] + [
        (x, y, 1, 1) for x in (0, width - 1) for y in (0, height - 1)
    ]
    for _ in range(6):
        x, y = int(rng.integers(width)), int(rng.integers(height))
        found.append((x, y, int(rng.integers(width - x)) + 1, int(rng.integers(height - y)) + 1))
    return found


@each_case
@pytest.mark.parametrize("dtype", pictures.DTYPES)
def test_any_rectangle_has_the_filters_pixels(host, builtin, operation, options, dtype):
    rng = np.random.default_rng([CASES.index((operation, options)), np.dtype(dtype).itemsize])
    for channels in range(1, 5):
        height, width = map(int, rng.integers(1, 180, 2))
        left, top = origin = tuple(map(int, rng.integers(-200, 200, 2)))
        pixels = pictures.noise(height, width, channels, dtype)
        expected = filtered(builtin, operation, pixels, **options)
        rects = rectangles(rng, width, height)
        parts = host.render(
            graph(operation, pixels, origin, **options),
            [(x + left, y + top, w, h) for x, y, w, h in rects],
            format_of(expected),
        )
        assert host.devices == {"builtin"}
        for (x, y, w, h), part in zip(rects, parts, strict=True):
            np.testing.assert_allclose(part, expected[y : y + h, x : x + w], rtol=0, atol=1e-5)


@each_case
def test_painting_renews_all_that_it_affects(host, builtin, operation, options):
    before, patch = pictures.noise(150, 170, 3), pictures.noise(9, 7, 3, seed=2)
    for x, y in [(0, 0), (80, 64), (163, 141)]:
        after = before.copy()
        after[y : y + 9, x : x + 7] = patch
        expected = filtered(builtin, operation, after, **options)
        source = graph(operation, before, **options)
        shown = host.repaint(source, whole(before), format_of(expected), (x, y), patch)
        np.testing.assert_array_equal(shown, expected)


def test_threads_render_at_once(host, builtin):
    pixels = pictures.photograph()
    expected = [filtered(builtin, operation, pixels, **options) for operation, options in CASES]
    results = host.render_together(
        [
            (graph(operation, pixels, **options), [whole(pixels)] * 3, format_of(wanted))
            for (operation, options), wanted in zip(CASES, expected, strict=True)
        ]
    )
    for repeats, wanted in zip(results, expected, strict=True):
        np.testing.assert_array_equal(repeats, [wanted] * 3)


@pytest.mark.parametrize(
    ("source", "options", "result"),
    [
        ("R'G'B' u8", {}, "R'G'B' u8"),
        ("R'G'B'A u16", {}, "R'G'B'A u16"),
        ("Y' u8", {}, "Y' u8"),
        ("Y' u8", {"draw": "line-art"}, "Y'A u8"),
        ("Y' u8", {"draw": "direction"}, "R'G'B' u8"),
        ("RGB half", {}, "R'G'B' float"),
        ("RGB u16", {"values": "stored"}, "RGB u16"),
    ],
)
def test_the_format_stays_native(host, source, options, result):
    pixels = np.zeros((4, 4, 4), np.float32)
    assert host.result_format(graph("edges", pixels, source_format=source, **options)) == result


@pytest.mark.parametrize(("operation", "options"), [CASES[2], CASES[8]])
def test_an_endless_source_has_no_seams(host, operation, options):
    rects = [(-30, -30, 90, 90), (-7, 3, 20, 31)]
    large, small = host.render(graph(operation, None, **options), rects, "R'G'B'A float")
    assert np.ptp(small[..., 0]) > 0
    np.testing.assert_allclose(small, large[33:64, 23:43], rtol=0, atol=1e-5)


@pytest.mark.parametrize(
    ("color", "space", "matches"),
    [
        ("#c03456", "image", True),
        ("#c03456", "srgb", False),
        pytest.param(np.uint8([0xC0, 0x34, 0x56]), "image", True, marks=needs_gimp_3),
        pytest.param(np.uint8([0xC0, 0x34, 0x56]), "srgb", True, marks=needs_gimp_3),
    ],
)
def test_typed_numbers_are_the_images_own_and_a_picked_colour_matches(host, color, space, matches):
    pixels = pictures.row_of((0xC0, 0x34, 0x56), (0xC0, 0x34, 0x57))
    source = graph(
        "color-match", pixels, (0, 0), "R'G'B' u8@Adobish", color=color, color_space=space
    )
    [result] = host.render(source, [whole(pixels)], "R'G'B'A u8")
    assert (result[0, :, 3] > 0).tolist() == [matches, False]


@pytest.mark.opencl
def test_a_named_device_runs_it(host, builtin):
    pixels = pictures.photograph()
    [result] = host.render(graph("edges", pixels, device="opencl"), [whole(pixels)], "R'G'B' u8")
    assert len(host.devices) == 1 and "builtin" not in host.devices
    np.testing.assert_array_equal(result, filtered(builtin, "edges", pixels))


@pytest.mark.parametrize(
    ("environment", "request_"),
    [
        ({}, "builtin"),
        through_opencl({"GEGL_USE_OPENCL": "cpu"}, "auto"),
        through_opencl({"TESSERA_DEVICE": "opencl"}, "opencl"),
    ],
)
def test_auto_leaves_opencl_alone_until_the_user_allows_it(tmp_path, environment, request_):
    pixels = pictures.noise(8, 8, 3)
    with Host(tmp_path, **environment) as host:
        host.render(graph("edges", pixels), [whole(pixels)], "R'G'B' u8")
    assert re.findall(r"device=(\S+)", host.printed) == [request_]


def test_a_missing_device_is_named_once_and_done_without(host, builtin):
    pixels = pictures.photograph()
    results = host.render(graph("edges", pixels, device="abacus"), [whole(pixels)] * 2, "R'G'B' u8")
    assert host.devices == {"builtin"}
    assert host.printed.count("No usable device matches 'abacus'") == 1
    np.testing.assert_array_equal(results, [filtered(builtin, "edges", pixels)] * 2)
    assert "'abacus'" in host.errors("tessera:edges", [{"device": "abacus"}])[0]


def test_a_reversed_range_is_named_and_keeps_the_pixels(host):
    pixels = pictures.photograph()
    source = graph("edges", pixels, draw="line-art", low=200.0)
    results = host.render(source, [whole(pixels)] * 2, "R'G'B' u8")
    assert host.printed.count("low is above high") == 1
    np.testing.assert_array_equal(results, [pixels] * 2)
    changes = [{"low": 200.0}, {"draw": "line-art"}, {"high": 300.0}, {"error": "stale"}]
    message = "The range is reversed: low is above high."
    assert host.errors("tessera:edges", changes) == ["", message, "", ""]


@pytest.mark.parametrize(
    ("operation", "names"),
    [
        ("edges", "draw operator channels border smooth gain invert low high ink values backdrop"),
        ("hog-glyphs", "cell bins signed interpolate sqrt values backdrop ink gain"),
        (
            "color-match",
            "color color-space match tolerance color-to hue-from hue-to saturation-from "
            "saturation-to value-from value-to min-opacity highlight backdrop",
        ),
        (
            "line-art",
            "source channel strength softness pressure stroke smooth detail blacks despeckle "
            "weight close-gaps ink keep-color backdrop",
        ),
    ],
)
def test_the_properties_never_change(host, operation, names):
    assert list(host.describe_properties(f"tessera:{operation}")) == [
        *names.split(),
        "device",
        "error",
        "valid",
    ]


def test_the_module_exports_only_its_entry_points():
    module = BUILD / "plug-in" / "gegl" / "tessera.so"
    symbols = subprocess.check_output(["nm", "-Dj", "--defined-only", module], text=True)
    assert symbols.split() == ["g_module_check_init", "gegl_module_query", "gegl_module_register"]


def test_the_gegl_command_applies_one_though_it_is_installed_twice(tmp_path, builtin):
    pixels = pictures.photograph()
    environment = make_profile(tmp_path)
    del environment["GEGL_PATH"]  # so that GEGL must find the module where it is installed
    module = tmp_path / "data" / "gegl-0.4" / "plug-ins" / "tessera.so"
    module.with_stem("again").write_bytes(module.read_bytes())
    files = [pictures.write(tmp_path / "in.png", pixels), "-o", tmp_path / "out.png"]
    chain = ["tessera:edges", "operator=scharr", "gain=0.7", "smooth=1.5"]
    done = subprocess.run(
        ["gegl", *files, "--", *chain], env=environment, capture_output=True, text=True, check=True
    )
    assert "Tessera" not in done.stderr
    expected = filtered(builtin, "edges", pixels, operator="scharr", gain=0.7, smooth=1.5)
    result = pictures.read(tmp_path / "out.png")[..., :3]
    np.testing.assert_array_equal(result, pictures.deepen(expected, result.dtype))
