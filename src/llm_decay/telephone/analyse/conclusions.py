"""From the moments of each starting text to attractors, and to the table behind each of their figures."""

from typing import Any

import numpy as np
import pandas as pd

from llm_decay.core.tables import Tables
from llm_decay.stats.effects import adjust
from llm_decay.telephone.analyse.attractors import AS_RELEASED, DESCRIBED, VERSIONS, Fits
from llm_decay.telephone.analyse.contrasts import contrasts_table
from llm_decay.telephone.analyse.moments import ALL
from llm_decay.telephone.analyse.posteriors import bayes_table
from llm_decay.telephone.prepare.arms import SIDE_TABLES

BRIEF = ["model", "task", "property"]
# The paper's check fits this generation, and looks at the last.
_VALIDATED_FROM = 10


def conclude(moments: pd.DataFrame, posterior: pd.DataFrame | None) -> Tables:
    fits = Fits(moments)
    arms = fits.rows(fits.select(DESCRIBED))
    main = _main(arms)
    by_text = _main(moments[moments["sample"] == ALL]).drop(columns="sample")
    tables = {
        "attractors": main.merge(_other_versions(fits)),
        "contrasts": contrasts_table(fits),
        "convergence": _convergence(fits, main),
        "horizon": _horizon(fits),
        "validation": _validation(fits, main),
        "trajectories": _trajectories(by_text),
        "regressions": _regressions(by_text, fits, main),
    }
    tables["method"] = _method(tables["trajectories"], tables["regressions"])
    tables |= {SIDE_TABLES[name]: _side(arms, name) for name in SIDE_TABLES if name in set(arms["experiment"])}
    if posterior is not None:
        tables["bayes"] = bayes_table(posterior, fits, tables["contrasts"])
    return {f"telephone_{name}": table for name, table in tables.items()}


def _main(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["experiment"] == "main"].drop(columns=["experiment", "arm", "temperature"])


def _other_versions(fits: Fits) -> pd.DataFrame:
    columns = {}
    for version in (version for version in VERSIONS if version != DESCRIBED):
        values = _main(fits.values(version)).set_index(BRIEF)
        suffix = version.replace(" ", "_").replace("-", "_")
        columns[f"strength_{suffix}"] = values["strength"]
        if version == AS_RELEASED:
            columns[f"position_{suffix}"] = values["position"]
    return pd.DataFrame(columns).reset_index()


def _convergence(fits: Fits, main: pd.DataFrame) -> pd.DataFrame:
    """Forgetting, against shuffled chains, beside narrowing: `spread` is the last deviation over the first."""
    ratios = pd.DataFrame([fits.interval("spread", fits.spread, cell) for cell in main.index], index=main.index)
    shuffled = pd.DataFrame([fits.shuffled(cell) for cell in main.index], index=main.index)
    corrected = shuffled.assign(p_corrected=adjust(shuffled["p_shuffled"], "fdr_bh"))
    return main[[*BRIEF, "estimate", "low", "high", "n"]].join([corrected, np.exp(ratios.clip(-50, 50))])


def _horizon(fits: Fits) -> pd.DataFrame:
    cells = _main(fits.cells[fits.cells["sample"] == ALL]).drop(columns="sample")
    return fits.rows(cells)[[*BRIEF, "generation", "estimate", "low", "high", "n"]]


def _validation(fits: Fits, main: pd.DataFrame) -> pd.DataFrame:
    """Does the line at an early generation foresee the last? The early mean is the forecast to beat."""
    generations = sorted(set(fits.cells["generation"]))
    early = max((at for at in generations[:-1] if at <= _VALIDATED_FROM), default=generations[-1])
    then = fits.rows(_main(fits.select(DESCRIBED, early)))
    final = pd.DataFrame([fits.interval("last_mean", fits.last, cell) for cell in main.index])
    table = then[[*BRIEF, "outcome", "position", "position_low", "position_high", "n"]].reset_index(drop=True)
    table = table.assign(generation=early, early_mean=fits.last[then.index, 0]).join(final)
    errors = table[["position", "early_mean"]].sub(table["last_mean"], axis=0).abs()
    return table.assign(
        last_deviation=fits.last_deviation[main.index, 0],
        beats_early_mean=errors["position"] < errors["early_mean"],
        strength_foreseen=1 - fits.slope[then.index, 0] ** (generations[-1] // early),
        strength=main["estimate"].to_numpy(),
    )


def _trajectories(by_text: pd.DataFrame) -> pd.DataFrame:
    """Each text's mean over its chains, with a standard error where it has several."""
    starts = by_text.dropna(subset="first").groupby([*BRIEF, "start"], as_index=False)["first"].first()
    chains = by_text["chains"].where(by_text["chains"] > 1)
    later = by_text.assign(mean=by_text["last"], se=np.sqrt(by_text["last_squares"] / (chains - 1) / chains))
    columns = [*BRIEF, "start", "generation", "mean", "se"]
    table = pd.concat([later[columns], starts.rename(columns={"first": "mean"}).assign(generation=0)])
    return table.sort_values(columns[:-2])


def _regressions(by_text: pd.DataFrame, fits: Fits, main: pd.DataFrame) -> pd.DataFrame:
    ends = by_text.loc[by_text["generation"] == by_text["generation"].max(), [*BRIEF, "start", "first", "last"]]
    slope = fits.slope[main.index, 0]
    intercept = fits.last[main.index, 0] - slope * fits.first[main.index, 0]
    return ends.merge(main[[*BRIEF, "position", "n"]].assign(slope=slope, intercept=intercept))


def _method(trajectories: pd.DataFrame, regressions: pd.DataFrame) -> pd.DataFrame:
    """One cell as an example, chosen by its name: positivity, for the first model and the last task."""
    cell: dict[str, Any] = {
        "model": min(regressions["model"]),
        "task": max(regressions["task"]),
        "property": "positivity",
    }
    return trajectories.merge(pd.DataFrame([cell])).drop(columns="se").merge(regressions)


def _side(arms: pd.DataFrame, experiment: str) -> pd.DataFrame:
    """An experiment's cells, with those of the main arm that they are compared with."""
    own = arms[arms["experiment"] == experiment]
    main = arms[arms["experiment"] == "main"].merge(own[BRIEF].drop_duplicates())
    if experiment == "mixed":
        pure = main.set_index(BRIEF)["position"]
        one, other = (
            pure.reindex(pd.MultiIndex.from_frame(own[[name, *BRIEF[1:]]])).to_numpy() for name in ("model", "arm")
        )
        beyond = (own["position"] - one) * (own["position"] - other)
        own = own.assign(position_between=(beyond <= 0).astype(float).where(beyond.notna()))
    return pd.concat([main, own], ignore_index=True)
