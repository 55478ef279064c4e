"""What holds alike for each earlier release: its calls, options and live filters still work."""

import json

import pytest

from compat import cases, cases_2
from live.client import Host, needs_gimp_3
from support.live_filters import append_filter

RELEASES = {"1.0.0": cases, "1.1.0": cases_2}
ANSWERS = {
    version: json.loads((release.RECORDED / "answers.json").read_text())
    for version, release in RELEASES.items()
}
CALLS = [
    pytest.param(version, turn, id=f"{version} {cases.name_of(*call)}")
    for version, release in RELEASES.items()
    for turn, call in enumerate(release.CALLS)
]


@pytest.mark.parametrize("version, turn", CALLS)
def test_a_procedure_gives_the_same_pictures_and_values(gimp, version, turn):
    name, options = RELEASES[version].CALLS[turn]
    # This is the changelog's step for those who relied on the resolution.
    by_resolution = (version, name) == ("1.0.0", "count") and "pixels_per_cm" not in options
    step = dict(pixel_size="resolution") if by_resolution else {}
    now = cases.answer(gimp, name, options | step, turn)
    recorded = ANSWERS[version]["calls"][cases.name_of(name, options)]
    assert now.keys() == recorded.keys()
    for case, answer in recorded.items():
        # The list of values may have grown at its end.
        assert now[case] == answer or now[case].startswith(answer.removesuffix("]") + ", "), case


@pytest.mark.parametrize("version", RELEASES)
def test_the_command_has_its_options(tessera, version):
    for name, options in ANSWERS[version]["options"].items():
        assert set(options) <= set(cases.options_of(tessera, name))


def test_the_operations_have_their_properties(tmp_path):
    with Host(tmp_path) as host:
        for answers in ANSWERS.values():
            for name, released in answers["operations"].items():
                now = host.describe_properties(f"tessera:{name}")
                for key, words in released.items():
                    # A choice may gain values after those that it had.
                    assert now[key].split()[: len(words.split())] == words.split()


@needs_gimp_3
@pytest.mark.parametrize("version", RELEASES)
def test_live_filters_in_an_xcf_look_as_they_did(gimp, version):
    image, _ = gimp.load(RELEASES[version].RECORDED / "live-filters.xcf")
    expected = list(ANSWERS[version]["live filters"])
    for i, (operation, properties) in enumerate(RELEASES[version].LIVE_FILTERS):
        # Line Art's pixels have changed since 1.1.0, so only its stored settings are checked.
        if operation == "line-art":
            again, layer = gimp.load(cases.PICTURE)
            gimp.layer_add_alpha(layer)
            append_filter(gimp, layer, "tessera:line-art", **properties)
            [expected[i]] = cases.shown_alone(gimp, again)
    assert cases.shown_alone(gimp, image) == expected
