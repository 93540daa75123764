"""What goes with a high score: generic metrics, features of the document, and the kind of edit."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.stats import rankdata

from llm_decay.delegate.analyse.trajectories import NOTHING
from llm_decay.stats.jackknife import jackknife

_METRICS = {"rouge_l": "ROUGE-L", "character_ratio": "character ratio", "likeness": "judge"}
_FEATURES = ("repetition", "naturalness", "vocabulary", "digits", "symbols")
_SIMILAR_LENGTH = (0.8, 1.2)
Values = NDArray[np.float64]


def _pearson(x: Values, y: Values) -> float:
    return float(np.corrcoef(x, y)[0, 1]) if len(x) > 2 and np.ptp(x) and np.ptp(y) else np.nan


def _spearman(x: Values, y: Values) -> float:
    return _pearson(rankdata(x), rankdata(y))


def _cohens_d(is_high: Values, y: Values) -> float:
    high, low = y[is_high == 1], y[is_high == 0]
    squares = sum(side.var() * len(side) for side in (high, low)) if min(len(high), len(low)) > 1 else 0
    return float((high.mean() - low.mean()) / np.sqrt(squares / (len(y) - 2))) if squares else np.nan


def _estimate(statistic: Callable[[Values, Values], float], x: pd.Series, rows: pd.DataFrame) -> dict[str, float]:
    """With a jackknife over environments."""
    rows = rows[x.notna()]
    values, scores, (units, names) = (
        x.dropna().to_numpy(float),
        rows["score"].to_numpy(),
        rows["environment"].factorize(),
    )
    replicates = [statistic(values[units != unit], scores[units != unit]) for unit in range(-1, len(names))]
    return (jackknife(np.array(replicates)) if len(rows) else NOTHING).columns() | {"round_trips": len(rows)}


def _predictors(steps: pd.DataFrame, documents: pd.DataFrame) -> Iterator[dict[str, Any]]:
    scored = steps.dropna(subset="score")
    similar = scored[scored["length_ratio"].between(*_SIMILAR_LENGTH)]
    for column, name in _METRICS.items():
        for rows, label in ((scored, name), (similar, f"{name}, similar length")):
            yield {"kind": "metric", "name": label} | _estimate(_spearman, rows[column], rows)
    # Only a first round trip starts from the seed.
    first = scored[scored["interaction"] == 2].merge(documents[["model", "condition", "environment", *_FEATURES]])
    for name in _FEATURES:
        low, high = first[name].quantile([0.25, 0.75])
        is_high = (first[name] >= high).astype(float).where((first[name] <= low) != (first[name] >= high))
        yield {"kind": "feature", "name": name} | _estimate(_cohens_d, is_high, first)
    tags = first["tags"].astype(str).fillna("").str.split()
    for tag in sorted({tag for some in tags for tag in some}):
        has_tag = pd.Series([tag in some for some in tags], first.index)
        yield {"kind": "tag", "name": tag.replace("_", " ")} | _estimate(_pearson, has_tag, first)


def predictors(steps: pd.DataFrame, documents: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(_predictors(steps, documents))
