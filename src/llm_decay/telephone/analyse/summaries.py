"""Everything that needs the score of each text. The rest of the analysis starts from these tables."""

import numpy as np
import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.stats.means import mean
from llm_decay.telephone.analyse.cells import Cell, cells_of, milestones
from llm_decay.telephone.analyse.collapse import collapse_table, statuses_table
from llm_decay.telephone.analyse.ks import ks_table
from llm_decay.telephone.analyse.moments import moments_table

_BINS = 20
_RANGES = {"toxicity": (0.0, 1.0), "positivity": (-1.0, 1.0)}


def summarise(texts: pd.DataFrame) -> Tables:
    cells = list(cells_of(texts))
    main = [cell for cell in cells if cell.is_main]
    return {
        "telephone_moments": moments_table(cells),
        "telephone_generations": _generations(main),
        "telephone_ridges": _ridges(main),
        "telephone_ks": ks_table(main),
        "telephone_collapse": collapse_table(texts),
        "telephone_statuses": statuses_table(texts),
    }


def _generations(cells: list[Cell]) -> pd.DataFrame:
    return pd.DataFrame(
        cell.brief | {"generation": generation} | mean(by_text).columns()
        for cell in cells
        for generation, by_text in enumerate(pd.DataFrame(cell.values).groupby(cell.starts).mean().to_numpy().T)
    )


def _ridges(cells: list[Cell]) -> pd.DataFrame:
    """Histograms, without their empty bins. An open scale ends at its 99th percentile, and its last bin takes more."""
    ranges = dict(_RANGES)
    for name in {cell.labels["property"] for cell in cells} - set(ranges):
        pooled = np.concatenate([cell.values.ravel() for cell in cells if cell.labels["property"] == name])
        ranges[name] = 0.0, max(1.0, float(np.nanquantile(pooled, 0.99, method="higher")))
    found = []
    for cell in cells:
        bounds = ranges[cell.labels["property"]]
        for generation in [0, *milestones(cell.last)]:
            values = cell.values[:, generation]
            counts, edges = np.histogram(values[~np.isnan(values)].clip(*bounds), _BINS, bounds)
            found += [
                cell.brief
                | {"generation": generation, "from": edges[i], "to": edges[i + 1], "share": count / n, "n": n}
                for n in [counts.sum()]
                for i, count in enumerate(counts)
                if count
            ]
    return pd.DataFrame(found)
