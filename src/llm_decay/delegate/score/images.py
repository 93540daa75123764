"""The paper's score of an image against another. Its parts are defined as in the authors' release."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from skimage.color import rgb2hsv
from skimage.metrics import structural_similarity

WEIGHTS = {"ssim": 0.5, "histogram": 0.25, "pixels": 0.25}


def _histograms(pixels: NDArray[np.uint8]) -> list[NDArray[np.intp]]:
    """Of hue, saturation and value in OpenCV's units, where hues end at 180, and four units make a bin."""
    levels = np.floor(rgb2hsv(pixels) * [180, 255, 255] + 0.5 + 1e-9).astype(int) % [180, 256, 256]
    return [np.bincount(channel // 4, minlength=64) for channel in levels.reshape(-1, 3).T]


def _correlation(one: NDArray[np.intp], other: NDArray[np.intp]) -> float:
    """OpenCV gives 1 where a histogram is flat."""
    return float(np.corrcoef(one, other)[0, 1]) if np.ptp(one) and np.ptp(other) else 1.0


def score_image(reference: Image.Image, candidate: Image.Image) -> dict[str, float]:
    """`score` and its three parts, each from 0 to 1. The candidate is first brought to the reference's size."""
    sized = candidate.convert("RGB").resize(reference.size, Image.Resampling.LANCZOS)
    one, other = np.asarray(reference.convert("RGB")), np.asarray(sized)
    correlations = map(_correlation, _histograms(one), _histograms(other))
    parts = {
        "ssim": structural_similarity(one, other, channel_axis=2),
        "histogram": np.clip(list(correlations), 0, 1).mean(),
        "pixels": 1 - 2.5 * np.sqrt(np.mean((one / 255 - other / 255) ** 2)),
    }
    clamped = {name: max(0.0, float(value)) for name, value in parts.items()}
    return {"score": sum(WEIGHTS[name] * value for name, value in clamped.items()), **clamped}
