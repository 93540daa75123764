"""The paper's Bayesian models: an outcome is Normal(the sum of its cell's effects, sigma), with no intercept.

Effects are Normal(0, 1) and sigma is HalfNormal(1). bayes.py samples them with PyMC. Given sigma the posterior
is normal, so it can also be integrated here, which lets anyone check the sampler without installing it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import optimize, special

from llm_decay.stats.jackknife import Floats
from llm_decay.telephone.analyse.attractors import Fits
from llm_decay.telephone.analyse.contrasts import level_pairs
from llm_decay.telephone.score.properties import properties_in

# With the second, the same priors meet the outcome after it is centred and divided by its deviation.
PRIORS = ("authors", "scaled")
KEY = ["version", "quantity", "scope", "contrast"]


@dataclass(frozen=True)
class Problem:
    labels: dict[str, str]
    # A row per cell, and a column per effect.
    design: Floats
    # As the priors meet it. `unit` turns an effect back into the outcome's own units.
    outcome: Floats
    unit: float
    # Name: weights on the effects.
    contrasts: dict[str, Floats]

    @property
    def obstacle(self) -> str | None:
        if not self.contrasts:
            return "nothing to compare"
        if len(self.outcome) <= np.linalg.matrix_rank(self.design):
            return "too few cells"
        residual = self.outcome - self.design @ np.linalg.lstsq(self.design, self.outcome)[0]
        # Sigma would then have no proper posterior.
        return "no variance" if np.abs(residual).max() <= 1e-9 * np.abs(self.outcome).max() else None


def problems(fits: Fits, version: str) -> Iterator[Problem]:
    """Strength over all cells, and each property's position. A cell without the outcome is left out."""
    main = fits.values(version).query("experiment == 'main'")
    models = [("strength", "all", main, ["task", "model", "property"])]
    models += [
        ("position", name, main[main["property"] == name], ["task", "model"])
        for name in properties_in(main["property"])
    ]
    for quantity, scope, given, factors in models:
        cells = given.dropna(subset=quantity)
        design = pd.get_dummies(cells[factors], prefix_sep="=", dtype=float)
        contrasts = {
            f"{plus} - {minus}": (design.columns == f"{factor}={plus}") * 1.0 - (design.columns == f"{factor}={minus}")
            for factor in factors
            for plus, minus in level_pairs(cells, factor)
        }
        outcome = cells[quantity]
        scales = [(0.0, 1.0), (outcome.mean(), outcome.std() if outcome.nunique() > 1 else 1.0)]
        for priors, (centre, unit) in zip(PRIORS, scales, strict=True):
            labels = {"version": version, "quantity": quantity, "scope": scope, "priors": priors}
            yield Problem(labels, design.to_numpy(dtype=float), ((outcome - centre) / unit).to_numpy(), unit, contrasts)


def exact_posterior(problem: Problem) -> Iterator[dict[str, Any]]:
    """Each contrast's mean and equal-tailed 95% interval, as a mixture of normals over a grid of sigma."""
    x, y = problem.design, problem.outcome
    eigenvalues, axes = np.linalg.eigh(x.T @ x)
    eigenvalues = np.where(eigenvalues > 1e-9, eigenvalues, 0)
    projected = np.where(eigenvalues > 0, axes.T @ (x.T @ y), 0)
    explained = projected**2 / np.where(eigenvalues > 0, eigenvalues, 1)
    unexplained = ((y - x @ np.linalg.lstsq(x, y)[0]) ** 2).sum()

    def log_density(log_sigma: Floats) -> Floats:
        variance = np.exp(2 * log_sigma)
        wide = eigenvalues + variance[:, None]
        determinant = np.log(wide).sum(axis=1) + (len(y) - len(eigenvalues)) * np.log(variance)
        return log_sigma - (determinant + (explained / wide).sum(axis=1) + unexplained / variance + variance) / 2

    # An outcome far off the priors' scale makes a very narrow peak, so the grid closes in on it.
    grid = np.linspace(-30, 15, 401)
    for _ in range(3):
        likely = np.flatnonzero((density := log_density(grid)) > density.max() - 40)
        grid = np.linspace(grid[max(likely[0] - 1, 0)], grid[min(likely[-1] + 1, 400)], 401)
    weights, variance = special.softmax(log_density(grid)), np.exp(2 * grid)[:, None]
    for name, contrast in problem.contrasts.items():
        along = problem.unit * (axes.T @ contrast)
        means = (along * projected / (eigenvalues + variance)).sum(axis=1)
        deviations = np.sqrt((along**2 * variance / (eigenvalues + variance)).sum(axis=1))
        low, high = (_quantile(share, weights, means, deviations) for share in (0.025, 0.975))
        yield problem.labels | {"contrast": name, "exact": weights @ means, "exact_low": low, "exact_high": high}


def _quantile(share: float, weights: Floats, means: Floats, deviations: Floats) -> float:
    bounds = (means - 9 * deviations).min(), (means + 9 * deviations).max()
    return optimize.brentq(lambda at: weights @ special.ndtr((at - means) / deviations) - share, *bounds, xtol=1e-15)


def bayes_table(posterior: pd.DataFrame, fits: Fits, contrasts: pd.DataFrame) -> pd.DataFrame:
    """PyMC's intervals, beside the integrated ones and the jackknife's.

    `sampler_gap` is how far an end of the first is from the second's, as a share of the interval's width.
    """
    solvable = [one for version in posterior["version"].unique() for one in problems(fits, version) if not one.obstacle]
    columns = [*KEY, "priors", "exact", "exact_low", "exact_high"]
    exact = pd.DataFrame([row for problem in solvable for row in exact_posterior(problem)], columns=columns)
    sound = contrasts[[*KEY, "estimate", "low", "high"]].set_axis(
        [*KEY, "jackknife", "jackknife_low", "jackknife_high"], axis=1
    )
    sampled = posterior.drop(columns="receipt", errors="ignore")
    table = sampled.merge(exact.astype(dict.fromkeys(columns[-3:], float)), how="left").merge(sound, how="left")
    gap = np.maximum((table["low"] - table["exact_low"]).abs(), (table["high"] - table["exact_high"]).abs())
    return table.assign(
        sampler_gap=gap / (table["exact_high"] - table["exact_low"]), excludes_zero=table["low"] * table["high"] > 0
    )
