"""Trains a model for `tessera find` from descriptors that `tessera hog` has exported.

python3 train.py YES_FOLDER NO_FOLDER MODEL.npy
"""

import sys
from pathlib import Path

import numpy as np

# More of this makes the weights smaller, and the model less tied to its examples.
REGULARISATION = 10

yes, no = ([np.load(file) for file in sorted(Path(name).glob("*.npy"))] for name in sys.argv[1:3])
samples = np.array(yes + no, dtype=float)
wanted = np.array([1.0] * len(yes) + [-1.0] * len(no))

# A linear support vector machine with the squared hinge loss: a ridge regression, repeated on the
# samples that are not yet beyond their margin.
active = np.ones(len(samples), bool)
for _ in range(20):
    mean, level = samples[active].mean(0), wanted[active].mean()
    centred = samples[active] - mean
    system = centred @ centred.T + REGULARISATION * np.eye(len(centred))
    weights = centred.T @ np.linalg.solve(system, wanted[active] - level)
    bias = level - mean @ weights
    active = wanted * (samples @ weights + bias) < 1

np.save(sys.argv[3], np.append(weights, bias))
