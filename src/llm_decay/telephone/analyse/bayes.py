"""Samples the models of posteriors.py with PyMC, which has an environment of its own."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.core.layout import CACHE
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table, write_table
from llm_decay.telephone.analyse.attractors import AS_RELEASED, DESCRIBED, Fits
from llm_decay.telephone.analyse.cells import cells_of
from llm_decay.telephone.analyse.moments import moments_table
from llm_decay.telephone.analyse.posteriors import KEY, Problem, problems
from llm_decay.telephone.settings import Bayes

_COLUMNS = [*KEY, "priors", "outcome", "estimate", "low", "high", "n", "r_hat", "divergences"]


def fit_posteriors(scored: list[Path], release: Path | None, settings: Bayes, step: Step) -> None:
    """Write telephone_posterior.csv, from the rows of a run or from the summaries of the authors' release."""
    if release:
        fits, versions = Fits(read_table(release / "telephone_moments.csv")), [AS_RELEASED, DESCRIBED]
    else:
        texts = pd.concat([read_table(folder / "telephone_texts.csv") for folder in scored], ignore_index=True)
        fits, versions = Fits(moments_table(cells_of(texts))), [DESCRIBED]
    found = [row for version in versions for problem in problems(fits, version) for row in sample(problem, settings)]
    write_table(pd.DataFrame(found, columns=_COLUMNS), step.out / "telephone_posterior.csv")


def sample(problem: Problem, settings: Bayes) -> Iterator[dict[str, Any]]:
    labels = problem.labels | {"n": len(problem.outcome)}
    if obstacle := problem.obstacle:
        yield labels | {"contrast": "any", "outcome": obstacle}
        return
    os.environ.setdefault("PYTENSOR_FLAGS", f"base_compiledir={(CACHE / 'pytensor').absolute()},blas__ldflags=")
    import pymc as pm

    with pm.Model():
        effects = pm.Normal("effects", 0, 1, shape=problem.design.shape[1])
        expected = (problem.design * effects).sum(axis=1)
        pm.Normal("outcome", expected, pm.HalfNormal("sigma", 1), observed=problem.outcome)
        trace = pm.sample(
            **settings.model_dump(exclude={"seed"}),
            random_seed=settings.seed,
            # Only the priors tell one factor's effects from another's, which makes a long, thin posterior.
            init="jitter+adapt_full",
            cores=1,
            progressbar=False,
            compute_convergence_checks=False,
        )
    divergences = int(trace.sample_stats["diverging"].sum())
    for name, weights in problem.contrasts.items():
        draws = problem.unit * trace.posterior["effects"].to_numpy() @ weights
        low, high = np.quantile(draws, [0.025, 0.975])
        r_hat = float(pm.stats.rhat(draws))
        summary = {"estimate": draws.mean(), "low": low, "high": high, "r_hat": r_hat, "divergences": divergences}
        yield labels | {"contrast": name, "outcome": "fitted" if r_hat < 1.05 else "not converged", **summary}
