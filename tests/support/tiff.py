"""TIFF files written from the specification, for what tifffile alone cannot write."""

import struct

import numpy as np
import tifffile

FORMATS = {"B": 2, "H": 3, "I": 4}


def pack(samples, bits):
    """Each row's samples, highest bit first, padded to whole bytes."""
    rows = samples.reshape(len(samples), -1).astype(np.uint64)
    digits = rows[..., None] >> np.arange(bits, dtype=np.uint64)[::-1] & np.uint64(1)
    return np.packbits(digits.reshape(len(rows), -1).astype(np.uint8), axis=1).tobytes()


def write_packed(path, samples, bits, photometric=1, **tags):
    """One big-endian strip.  `t339=[2]` is the tag 339, with that SHORT.  A tag may be text."""
    height, width, bands = np.atleast_3d(samples).shape
    data = pack(samples, bits)
    entries = {256: [width], 257: [height], 258: [bits] * bands, 262: [photometric], 277: [bands]}
    entries |= {int(name[1:]): values for name, values in tags.items()}
    typed = {
        tag: ("B", values.encode() + b"\0") if isinstance(values, str) else ("H", values)
        for tag, values in entries.items()
    }
    typed |= {273: ("I", [8]), 279: ("I", [len(data)])}
    body, directory = data + b"\0" * (len(data) % 2), b""
    for tag, (kind, values) in sorted(typed.items()):
        value = struct.pack(f">{len(values)}{kind}", *values)
        if len(value) > 4:
            value, body = struct.pack(">I", 8 + len(body)), body + value
        directory += struct.pack(">HHI4s", tag, FORMATS[kind], len(values), value)
    ending = struct.pack(">H", len(typed)) + directory + b"\0" * 4
    path.write_bytes(b"MM\0*" + struct.pack(">I", 8 + len(body)) + body + ending)
    return path


def geo_tags(sides=(30, 20), matrix=None, **keys):
    """tifffile's `extratags`.  `k1024=1` is that GeoKey; a float is kept among the doubles."""
    directory, doubles = [1, 1, 0, len(keys)], None
    for name, value in keys.items():
        real = isinstance(value, float)
        directory += [int(name[1:]), 34736 if real else 0, 1, 0 if real else value]
        doubles = [value] if real else doubles
    tags = [(34264, "d", 16, matrix) if matrix else (33550, "d", 3, (*sides, 0))]
    tags += [(34736, "d", 1, doubles)] if doubles else []
    return [*tags, (34735, "H", len(directory), directory)]


def write_pages(path, *pages, **options):
    """Each page is its pixels, or its pixels and tifffile's arguments."""
    with tifffile.TiffWriter(path, **options) as writer:
        for page in pages:
            pixels, arguments = page if isinstance(page, tuple) else (page, {})
            writer.write(pixels, metadata=None, **arguments)
    return path
