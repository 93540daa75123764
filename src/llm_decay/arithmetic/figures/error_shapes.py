"""Histograms of truth minus prediction on each plateau, with normal fits."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.analyse.paper_values import normal_fits
from llm_decay.arithmetic.analyse.summaries import rows_of, seed_mean
from llm_decay.arithmetic.figures.drawing import finish, rows_of_panels
from llm_decay.arithmetic.figures.wording import arm_name, whose_model, with_interval
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import COLOURS, NO_OTHERS, PAPER, Others, capital, counts, panels

_RULE = "A test is on a plateau if 90% of its errors lie within a panel's range, and under 60% within the next."


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    reached = table[table["tests"] > 0]
    if reached.empty:
        figure, grid = panels("No run's errors reach a plateau", f"{_RULE} n = 0 seeds have such a test.", 1, 1, 0.3)
        grid[0, 0].set_axis_off()
        return figure
    fits = reached.drop_duplicates(["arm", "range"]).sort_values(["arm", "range"], ascending=[True, False])
    theirs, phases = normal_fits(others), rows_of(others, "phases", fits["arm"])
    note = (
        f"{_RULE} That rule limits the spread, so the ratio between panels is no test of a tenfold fall. Bars pool the "
        f"tests of n = {counts(fits)} seeds, and the solid curve is the normal with their mean and standard deviation "
        f"(SD). {'By seed is the mean of their own SDs, with its 95% t interval. ' * (phases is not None)}"
        f"Plateaus that no run reached are left out. {whose_model(others, fits['arm']) * bool(theirs)}"
    )
    sizes = fits.groupby("arm").size()
    figure, grid = rows_of_panels(_point(fits, theirs), note.strip(), [(size, 2.5) for size in sizes])
    for axes, (_, fit) in zip((axes for row in grid for axes in row), fits.iterrows(), strict=True):
        arm, reach = fit["arm"], fit["range"]
        _histogram(axes, reached[(reached["arm"] == arm) & (reached["range"] == reach)], theirs.get(reach))
        said = [f"ours: SD {_size(fit['deviation'])}, {counted(fit['n'], 'seed')}"]
        if phases is not None and fit["n"] > 1:
            own = phases[(phases["arm"] == arm) & (phases["range"] == reach)]
            said.append(f"by seed: {with_interval(seed_mean(own, 'deviation'), digits=int(fit['deviation'] < 10))}")
        if reach in theirs:
            said.append(f"paper: SD {_size(theirs[reach][1])}")
        axes.text(0.02, 0.99, "\n".join(said), transform=axes.transAxes, va="top", fontsize=7.5)
        steps = f"steps {fit['first_step']:,.0f} to {fit['last_step']:,.0f}"
        axes.set_title(f"{capital(arm_name(arm))},{' ' if sizes[arm] < 3 else chr(10)}{steps}")
    for row in grid:
        row[0].set_ylabel("Sums (% per unit of error)")
    return finish(figure)


def _size(deviation: float) -> str:
    return f"{deviation:.{int(deviation < 10)}f}"


def _point(fits: pd.DataFrame, theirs: dict[int, tuple[float, float]]) -> str:
    """Of reversed sums if there are any, as the authors' fits are."""
    arm = "reversed" if (fits["arm"] == "reversed").any() else fits["arm"].iloc[0]
    own = fits[fits["arm"] == arm]
    sizes = ", then ".join(map(_size, own["deviation"]))
    point = f"On {arm_name(arm)}, errors on the plateaus have a standard deviation of {sizes}"
    if set(own["range"]) <= set(theirs):
        point += f", beside the paper's {' and '.join(_size(theirs[reach][1]) for reach in own['range'])}"
        point += " on reversed sums" * (arm != "reversed")
    return point


def _histogram(axes: Any, rows: pd.DataFrame, theirs: tuple[float, float] | None) -> None:
    fit = rows.iloc[0]
    reach, width = fit["range"], rows["error"].diff().max()
    edges = [*(rows["error"] - width / 2), reach + width / 2]
    axes.stairs(100 * rows["density"], edges, fill=True, color=COLOURS[5], alpha=0.6, label="our errors")
    _normal(axes, reach, fit["mean"], fit["deviation"], color=COLOURS[0], label="our normal fit")
    if theirs:
        style: dict[str, Any] = PAPER | {"markersize": 5, "markevery": 20, "linestyle": "--", "linewidth": 0.9}
        _normal(axes, reach, *theirs, label="paper's fit: its model, reversed sums", **style)
    axes.set(xlim=(-reach, reach), ylim=(0, 1.3 * axes.get_ylim()[1]), xlabel="True sum minus the model's answer")
    axes.set_xticks(np.linspace(-reach, reach, 5))


def _normal(axes: Any, reach: int, mean: float, deviation: float, **style: Any) -> None:
    if deviation > 0:
        x = np.linspace(-reach, reach, 201)
        axes.plot(x, 100 * np.exp(-(((x - mean) / deviation) ** 2) / 2) / (deviation * np.sqrt(2 * np.pi)), **style)
