"""Each model's last score in each domain, in the bands of the paper's Table 2."""

import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import BoundaryNorm
from matplotlib.figure import Figure

from llm_decay.plotting.style import counts, panels

_EDGES = [0, 55, 70, 80, 90, 95, 98, 100]


def draw(table: pd.DataFrame) -> Figure:
    domains = list(table.sort_values(["category", "domain"])["domain"].unique())
    scores = 100 * table.pivot(index="domain", columns="model", values="estimate").reindex(domains)
    ready = (table["band"] == "ready").groupby(table["model"]).sum()
    note = (
        f"Means over n = {counts(table)} environments after {table['interaction'].max()} interactions; the table has "
        "intervals. The paper calls 98 or more ready, which a model that does nothing is too."
    )
    figure, grid = panels("Scores by domain", note, 1, 1, height=max(3, 0.2 * len(domains) + 1.4))
    axes = grid[0, 0]
    image = axes.imshow(scores, cmap=colormaps["cividis"], norm=BoundaryNorm(_EDGES, 256), aspect="auto")
    for (domain, model), score in scores.stack().dropna().items():
        place = scores.columns.get_loc(model), domains.index(domain)
        axes.text(
            *place, f"{score:.0f}", ha="center", va="center", fontsize=7, color="white" if score < 90 else "black"
        )
    axes.set_xticks(range(len(ready)), [f"{model}\nready in {count}" for model, count in ready.items()])
    axes.set_yticks(range(len(domains)), domains)
    axes.tick_params("x", rotation=90 * (len(ready) > 5))
    axes.grid(False)
    figure.colorbar(image, label="Score, points")
    return figure
