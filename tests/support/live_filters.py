"""GEGL operations applied by Script-Fu, in GIMP 3."""

from support.gimp import scheme


def filter_code(how, drawable, operation, **properties):
    """Script-Fu that appends or merges a GEGL operation."""
    named = " ".join(f"#:{k.replace('_', '-')} {scheme(v)}" for k, v in properties.items())
    return (
        f'(gimp-drawable-{how}-new-filter {drawable} "{operation}" "" LAYER-MODE-REPLACE 1.0 '
        f"{named})"
    )


def append_filter(gimp, drawable, operation, **properties):
    gimp.eval(filter_code("append", drawable, operation, **properties))
