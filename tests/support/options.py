"""Options strings."""

import shlex


def options_string(options):
    """Python keywords as an options string: `color_to=x` is `color-to=x`."""

    def text(value):
        return str(value).lower() if isinstance(value, bool) else str(value)

    return " ".join(
        f"{name.replace('_', '-')}={shlex.quote(text(value))}" for name, value in options.items()
    )
