"""Short summaries of outputs, which agree between processors."""

import re

import numpy as np
from PIL import Image
from safetensors.numpy import load_file

from llm_decay.core.hashing import hash_text, hash_value

_DECIMAL = re.compile(r"(?<![\w.])-?\d+(?:\.\d+(?:e[-+]\d+)?|e-\d+)(?![\w.])")


def fingerprint(path):
    """A hash of all that is exact, the count of decimal numbers, and their sum under random signs on a log scale."""
    if path.suffix == ".safetensors":
        tensors = dict(sorted(load_file(path).items()))
        exact = [[name, tensor.shape] for name, tensor in tensors.items()]
        numbers = np.concatenate([tensor.ravel() for tensor in tensors.values()])
    elif path.suffix == ".jpg":
        exact, numbers = (picture := Image.open(path)).size, [np.mean(picture) / 255]
    elif path.suffix == ".npz":
        exact, numbers = {name: array.tolist() for name, array in np.load(path).items()}, []
    else:
        text = path.read_text()
        exact, numbers = hash_text(_DECIMAL.sub("#", text)), _DECIMAL.findall(text)
    signs = np.random.RandomState(0).choice([-1, 1], len(numbers))
    return [hash_value(exact)[:12], len(numbers), round(float(signs @ np.arcsinh(100 * np.array(numbers, float))), 4)]


def agree(one, other):
    return one[:2] == other[:2] and abs(one[2] - other[2]) <= 1e-3 + 2e-4 * one[1] ** 0.5
