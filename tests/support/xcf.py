"""XCF files of one layer.  GIMP reads and writes them itself, several times sooner than it
starts its plug-in for PNG.
"""

import struct

import numpy as np

TILE = 64
PRECISIONS = {np.dtype(np.uint8): 150, np.dtype(np.uint16): 250}
# In the order of GIMP's types of layer: RGB, RGBA, grey, and grey with alpha.
CHANNELS = [3, 4, 1, 2]


def tiles_of(pixels):
    height, width = pixels.shape[:2]
    corners = [(y, x) for y in range(0, height, TILE) for x in range(0, width, TILE)]
    return [pixels[y : y + TILE, x : x + TILE] for y, x in corners]


def write(path, pixels):
    pixels = np.atleast_3d(pixels)
    height, width, channels = pixels.shape
    tiles = [tile.astype(pixels.dtype.newbyteorder(">")).tobytes() for tile in tiles_of(pixels)]
    name = path.name.encode() + b"\0"
    data = b"gimp xcf v012\0" + struct.pack(
        ">4I", width, height, channels < 3, PRECISIONS[pixels.dtype]
    )
    # The image's only property says that the tiles are not compressed.
    data += struct.pack(">IIB8x", 17, 1, 0)
    data += struct.pack(">Q16x", len(data) + 24)
    data += struct.pack(">4I", width, height, CHANNELS.index(channels), len(name)) + name + bytes(8)
    data += struct.pack(">Q8x", len(data) + 16)
    data += struct.pack(">3IQ8x", width, height, channels * pixels.itemsize, len(data) + 28)
    starts = len(data) + 16 + 8 * len(tiles) + np.cumsum([0, *map(len, tiles[:-1])])
    data += struct.pack(f">2I{len(tiles)}Q8x", width, height, *starts)
    path.write_bytes(data + b"".join(tiles))
    return path


def expand_runs(data, at, size):
    """`size` bytes from GIMP's run-length coding."""
    out = bytearray()
    while len(out) < size:
        code, at = data[at], at + 1
        length = code + 1 if code < 127 else 256 - code
        if code in (127, 128):
            length, at = int.from_bytes(data[at : at + 2], "big"), at + 2
        out += data[at : at + 1] * length if code < 128 else data[at : at + length]
        at += 1 if code < 128 else length
    return out


def read(path):
    """The top layer's own pixels, of 8 or 16 bits, with a third axis for the channels."""
    data, at = path.read_bytes(), 0
    version = int(data[10:13]) if data[9:10] == b"v" else 0
    pointer = "Q" if version >= 11 else "I"

    def take(form, start=None):
        nonlocal at
        start = at if start is None else start
        at = start + struct.calcsize(">" + form)
        return struct.unpack_from(">" + form, data, start)

    def pointer_after_properties():
        while (header := take("2I"))[0]:
            take(f"{header[1]}x")
        return take(pointer)[0]

    take("4I" if version >= 4 else "3I", 14)
    width, height, kind, name_length = take("4I", pointer_after_properties())
    take(f"{name_length}x")
    pixel_bytes, level = take(f"8xI{pointer}", pointer_after_properties())
    raw = np.empty((height, width, pixel_bytes), np.uint8)
    tiles = tiles_of(raw)
    for tile, start in zip(tiles, take(f"8x{len(tiles)}{pointer}", level), strict=True):
        planes = np.reshape(expand_runs(data, start, tile.size), (pixel_bytes, *tile.shape[:2]))
        tile[...] = np.moveaxis(planes, 0, 2)
    depth = pixel_bytes // CHANNELS[kind]
    return raw.view(f">u{depth}").astype(f"u{depth}")
