"""Calling Tessera from Python inside GIMP 3, such as in its Python console."""

from typing import Any

from gi.repository import Gegl, Gimp, Gio


def call(name: str, drawable: Any, **arguments: Any) -> list[Any]:
    """Runs a filter, and returns its values: the layer, the device, then its own."""
    procedure = Gimp.get_pdb().lookup_procedure(f"plug-in-tessera-{name}")
    config = procedure.create_config()
    config.set_property("run-mode", Gimp.RunMode.NONINTERACTIVE)
    config.set_property("image", drawable.get_image())
    config.set_core_object_array("drawables", [drawable])
    for key, value in arguments.items():
        config.set_property(key.replace("_", "-"), value)
    result = procedure.run(config)
    if result.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())
    return [result.index(i) for i in range(1, result.length())]


def coverage(path: str, color: str) -> float:
    """The percentage of a picture that is within 4 levels of a colour."""
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(path))
    try:
        layer = image.get_layers()[0]
        values = call("count", layer, target="none", color=Gegl.Color.new(color), tolerance=4)
        return float(values[4])
    finally:
        image.delete()
