"""Prints, for each picture in a folder, the one whose HOG descriptor is nearest.

Usage: python3 similar.py FOLDER

It runs outside GIMP, and needs NumPy and the command `tessera`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

with tempfile.TemporaryDirectory() as scratch:
    options = ["--resize", "64x128", "--descriptor-file", f"{scratch}/.npy", "--quiet"]
    subprocess.run(
        ["tessera", "hog", *options, "--", sys.argv[1]], stdout=subprocess.DEVNULL, check=True
    )
    files = sorted(Path(scratch).glob("*.npy"))
    descriptors = np.array([np.load(file).ravel() for file in files])

for i, file in enumerate(files):
    distances = np.linalg.norm(descriptors - descriptors[i], axis=1)
    distances[i] = np.inf
    print(f"{file.stem} is nearest to {files[distances.argmin()].stem}")
