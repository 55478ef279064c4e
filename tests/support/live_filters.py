"""GEGL operations applied by Script-Fu, in GIMP 3."""

from support.gimp import named


def filter_code(how, drawable, operation, **properties):
    """Script-Fu that appends or merges a GEGL operation."""
    return (
        f'(gimp-drawable-{how}-new-filter {drawable} "{operation}" "" LAYER-MODE-REPLACE 1.0 '
        f"{named(properties)})"
    )


def append_filter(gimp, drawable, operation, **properties):
    gimp.eval(filter_code("append", drawable, operation, **properties))
