import random

import numpy as np
import pytest
from PIL import ImageColor

from support.engine import EngineError

PIXEL = np.array([[[255, 0, 0]]], np.uint8)


def run(driver, options, name="count"):
    setup = {"options": "device=builtin " + options}
    return driver.run(name, PIXEL, setup=setup)


@pytest.mark.parametrize(
    "options",
    [
        "color=#f00",
        "'color=#FF0000'",
        ' color="#ffff00000000"\tmerged=YES\n',
        "color=#000 color=#f00",
    ],
)
def test_options_are_shell_quoted_words(driver, options):
    assert run(driver, options).count == 1


@pytest.mark.parametrize(
    "options, message",
    [
        ("colour=#f00", "no option 'colour'. The options are: target, merged, device, color, "),
        ("match=near", "'near' is not a value of 'match', which takes: channel, distance, "),
        (
            "tolerance=1,5",
            "'1,5' is not a value of 'tolerance', which takes: numbers from 0 to 1000",
        ),
        ("tolerance=nan", "'nan' is not a value"),
        ("tolerance=", "'' is not a value"),
        ("select=maybe", "takes: true, false"),
        ("select", "'select' is not of the form name=value"),
        ("csv='a b", "not properly quoted"),
        ("color=#f00 #0f0 tolerance=9", "not properly quoted"),
    ],
)
def test_a_mistake_is_named_with_what_would_be_right(driver, options, message):
    with pytest.raises(EngineError, match=message):
        run(driver, options)


def test_any_text_is_either_obeyed_or_refused(driver):
    pieces = [
        *"='\"\\ #\t\n-.,()%é0159",
        "color",
        "colors",
        "top",
        "tolerance",
        "%s%n",
        "1e999",
        "#f00",
        "rgb(",
    ]
    rng = random.Random(1)
    outcomes = set()
    for _ in range(3000):
        words = (
            rng.choice(["", "colors=", "tolerance=", "top="])
            + "".join(rng.choices(pieces, k=rng.randrange(5)))
            for _ in range(rng.randrange(3))
        )
        try:
            outcomes.add(run(driver, "colors=#f00 " + " ".join(words), "palette").total)
        except EngineError as error:
            outcomes.add(bool(str(error)) and "refused")
    assert outcomes == {1, "refused"}


def test_colours_are_those_of_css(driver):
    colors = [*ImageColor.colormap, "LightBlue", "rgb(1, 2, 3)", "rgb(100%,20%,0%)"]
    colors += [f"hsl({hue}, 100%, 50%)" for hue in range(0, 360, 60)] + ["hsl(30,50%,40%)"]
    found = driver.run("palette", PIXEL, device="builtin", colors=" ".join(colors)).colors
    assert found == ["#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(color)) for color in colors]
