"""Options: as strings, and at random."""

import shlex

import numpy as np


def options_string(options):
    """Python keywords as an options string: `color_to=x` is `color-to=x`."""

    def text(value):
        return str(value).lower() if isinstance(value, bool) else str(value)

    return " ".join(
        f"{name.replace('_', '-')}={shlex.quote(text(value))}" for name, value in options.items()
    )


def picker(seed):
    """A function that returns one of its arguments."""
    rng = np.random.default_rng(seed)
    return lambda *values: values[rng.integers(len(values))]
