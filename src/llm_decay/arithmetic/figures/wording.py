"""The words of labels and captions."""

import math
import re
from collections.abc import Mapping

import pandas as pd

from llm_decay.arithmetic.analyse.paper_values import model_size
from llm_decay.arithmetic.analyse.summaries import common_order, rows_of
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import Others, counts
from llm_decay.stats.estimate import Estimate

STEP = "Training step"
LEARNED = "A digit is learned at the first test where its loss is below half of a guess's."
_OPTIMISERS = {"adamw": "AdamW", "muon": "Muon"}
_ARMS = {
    "plain": "plain sums",
    "reversed": "reversed sums",
    "masked-thousands": "thousands left out of the loss",
    "order-2143": "digits in the order 2143",
    "order-3412": "digits in the order 3412",
    "rope": "RoPE positions",
    "t5": "T5 positions",
    "windows": "windows of running text",
    "20m-plain": "20M model, plain",
    "20m-reversed": "20M model, reversed",
    "100m-plain": "100M model, plain",
    "100m-reversed": "100M model, reversed",
    "pythia": "pretrained Pythia",
    "scratchpad-d": "scratchpad of columns",
    "scratchpad-d-a": "scratchpad with column sums",
    "multiplication": "plain products",
    "multiplication-reversed": "reversed products",
    "random-thousands": "random thousands",
    "random-hundreds": "random hundreds",
    "two-operands": "two operands",
    "sorting": "balanced lists",
    "sorting-uniform": "uniform lists",
}


def arm_name(arm: object) -> str:
    """A user's own arm keeps its name."""
    if cell := re.fullmatch(r"(raw|padded)-(adamw|muon)-(\d+)", str(arm)):
        return cell_name(cell[1], cell[2], int(cell[3]))
    return _ARMS.get(str(arm), str(arm))


def cell_name(prompt: str, optimiser: str, layers: float) -> str:
    return f"{prompt} prompt,\n{_OPTIMISERS[optimiser]}, {layers:g} layer{'s' * (layers != 1)}"


def tally(count: int, runs: int) -> str:
    """Such as 2 of 3 runs learn."""
    return f"{count} of {counted(runs, 'run')} learn{'s' * (1 in (count, runs))}"


def with_interval(found: Estimate, factor: float = 1, digits: int = 0, unit: str = "") -> str:
    """Such as 12 points (3 to 21). One unit gives no interval."""
    value, low, high = (
        f"{factor * one:z,.{digits}f}".replace("-", "\N{MINUS SIGN}") for one in (found.value, *found.interval())
    )
    return f"{value}{unit}" if math.isnan(found.se) else f"{value}{unit} ({low} to {high})"


def sign_of(found: Estimate) -> int:
    """1 or -1 if the whole interval is on that side of zero, and 0 otherwise."""
    low, high = found.interval()
    return int(low > 0) - int(high < 0)


def seeds_of(runs: pd.DataFrame) -> str:
    """Such as n = 3 seeds, or n = 6 to 9 seeds where the arms differ."""
    seeds = counts(runs.groupby("arm").agg(n=("seed", "nunique")))
    return f"n = {seeds} seed{'s' * (seeds != '1')}{' per set-up' * (runs['arm'].nunique() > 1)}"


def whose_model(others: Others, arms: pd.Series) -> str:
    """Sets the authors' model apart from ours."""
    size, runs = model_size(others), rows_of(others, "runs", arms)
    theirs = f"The paper's values are from the authors' own model{f' of {size} parameters' * bool(size)}"
    return f"{theirs}." if runs is None else f"{theirs}; ours has {counts(runs.assign(n=runs['parameters']))}."


def order_point(milestones: pd.DataFrame, names: Mapping[str, str], answer: str) -> str:
    """The digit that most runs learn first, and the next."""
    order, sharing, runs = common_order(milestones, "place")
    if not milestones["learned"].any():
        return f"No digit of a {answer} is learned in {counted(runs, 'run')}"
    if not order:
        return f"No digit of a {answer} is consistently learned first in {counted(runs, 'run')}"
    then = "".join(f", then {names[place]}" for place in order[1:])
    return f"{tally(sharing, runs)} {names[order[0]]} of a {answer} first{then}"


def last_test_point(curves: pd.DataFrame, what: str = "the error") -> str:
    """From mean curves alone: the lowest and the highest `series` of the first arm, if their intervals are apart."""
    own = curves[curves["arm"] == curves["arm"].iloc[0]]
    last = own[own["step"] == own["step"].max()].sort_values("estimate")
    lowest, highest = last.iloc[0], last.iloc[-1]
    start = f"At the last test of {arm_name(lowest['arm'])}, {what}"
    if lowest["high"] < highest["low"]:
        return f"{start} is lowest for {lowest['series']} and highest for {highest['series']}"
    return f"{start} shows no clear difference between the curves"
