"""Extended-GSM on our own templates: accuracy as clauses are added, and what went wrong."""

import math
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.analyse.summaries import clause_trend, finished_with_clauses, reply_shares
from llm_decay.arithmetic.figures.drawing import SHARES, finish, rows_of_panels
from llm_decay.arithmetic.figures.marks import in_percent, line_look
from llm_decay.arithmetic.figures.wording import sign_of, with_interval
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import NO_OTHERS, PAPER, Others, counts, look, whiskers

_FAULTS = {"slip": "a clause dropped or repeated", "cut off": "cut off by the cap on length"}


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    answers, printed = others.get("arithmetic_answers"), others.get("arithmetic_clauses")
    title = _ends(table)
    note = (
        f"Whiskers are Wilson's 95% intervals over n = {counts(table)} problems. A reply that hit the cap on length "
        "is graded as it stands; crosses leave those replies out."
    )
    if answers is not None and not math.isnan((trend := clause_trend(answers)).se):
        clauses = finished_with_clauses(answers)["clauses"]
        verb = {-1: "falls", 0: "shows no clear trend", 1: "rises"}[sign_of(trend)]
        size = with_interval(trend, 100, 1, " points per clause")
        title = f"From {clauses.min()} to {clauses.max()} added clauses, accuracy {verb}: {size}"
        note += f" So does the trend, which pools our models and has a 95% t interval over {trend.n} problems."
    theirs = None if printed is None else printed[printed["series"] == "reported models"]
    if theirs is not None:
        note += (
            f" The paper's values are the mean of {counts(theirs)} other models on other problems, with 95% t "
            "intervals over models."
        )
    faults = _stored_shares(table) if answers is None else reply_shares(answers)
    figure, ((accuracy,), lower) = rows_of_panels(title, note, [(1, 2.9), (len(_FAULTS), 2.0)])
    models = sorted(set(table["model"]))
    for index, model in enumerate(models):
        rows, shift = table[table["model"] == model], -0.24 * (len(models) - index - 0.5) / len(models)
        _shares(accuracy, rows, shift, index, model)
        capped = rows[rows["cut_off"] > 0]
        accuracy.plot(
            capped["clauses"] + shift + 0.06, capped["without_cut_off"], "x", color=look(index)["color"], markersize=4
        )
        for axes, kind in zip(lower, _FAULTS, strict=True):
            _shares(axes, faults[(faults["model"] == model) & (faults["kind"] == kind)], shift, index, model)
    ticks = set(table["clauses"])
    if theirs is not None:
        shares = theirs[["estimate", "low", "high"]] / 100
        style = PAPER | {"elinewidth": 0.6, "label": "paper's models, on its problems"}
        accuracy.errorbar(theirs["clauses"] + 0.1, shares["estimate"], whiskers(shares), **style)
    for axes, name in zip([accuracy, *lower], ["right answers", *_FAULTS.values()], strict=True):
        axes.set(title=name, xlabel="Clauses added to the problem", ylabel="Replies (%)", ylim=SHARES)
        axes.set_xticks(sorted(ticks | set(theirs["clauses"]) if axes is accuracy and theirs is not None else ticks))
        in_percent(axes.yaxis)
    return finish(figure)


def _ends(table: pd.DataFrame) -> str:
    """Each model's fewest clauses against its most, by whether their intervals overlap."""
    graded = table.dropna(subset="estimate").sort_values("clauses")
    if graded["clauses"].nunique() < 2:
        return "Too few replies were graded to compare numbers of clauses"
    first, last = (graded.groupby("model").nth(end).set_index("model") for end in (0, -1))
    fewest, most = graded["clauses"].agg(["min", "max"])
    models = counted(len(last), "model")
    if falls := int(last["high"].lt(first["low"]).sum()):
        return f"Accuracy is clearly lower with {most} added clauses than with {fewest} in {falls} of {models}"
    return f"Accuracy shows no clear fall from {fewest} to {most} added clauses in {models}"


def _stored_shares(table: pd.DataFrame) -> pd.DataFrame:
    """Without the replies, these have no intervals."""
    kinds = {"slip": table["dropped"] + table["repeated"], "cut off": table["cut_off"]}
    return pd.concat([table.assign(kind=kind, estimate=one, low=one, high=one) for kind, one in kinds.items()])


def _shares(axes: Any, rows: pd.DataFrame, shift: float, index: int, label: str) -> None:
    x = rows["clauses"] + shift
    axes.plot(x, rows["estimate"], label=f"ours, {label}", linewidth=1.3, **line_look(index))
    axes.vlines(x, rows["low"].astype(float), rows["high"].astype(float), look(index)["color"], linewidth=0.8)
