"""Numbers that were not in the input: swapped and repeated tails in sorting."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.arithmetic.analyse.summaries import mostly_reached, paired_gap, rows_of
from llm_decay.arithmetic.figures.drawing import curve_rows, finish
from llm_decay.arithmetic.figures.marks import in_percent, strip
from llm_decay.arithmetic.figures.wording import last_test_point, sign_of, with_interval
from llm_decay.core.plurals import counted
from llm_decay.plotting.style import NO_OTHERS, Others

_AGREEING, _CONFLICTING = "agreeing, 1 and 3 shared", "conflicting, 1 and 3 shared"
_CURVES = {_AGREEING: "agreeing digits", _CONFLICTING: "conflicting digits"}
_SETS = {
    _AGREEING: "agreeing; digits 1 and 3 shared",
    _CONFLICTING: "conflicting; digits 1 and 3 shared",
    "conflicting, 3 shared": "conflicting; digit 3 shared",
    "conflicting, 1 shared": "conflicting; digit 1 shared",
    "conflicting, none shared": "conflicting; no digit shared",
}


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    rows = table.assign(series=table["test"].map(_CURVES)).dropna(subset="series")
    title = last_test_point(rows[rows["measure"] == "mixing"], "mixing")
    remark = (
        "Digits 2 and 4 order the two middle numbers of a list in agreeing or conflicting directions; for the curves, "
        "digits 1 and 3 are shared. Of 3152 and 3751, a swap gives 3151 and 3752, and a repeat 3152 and 3752."
    )
    if (rates := rows_of(others, "mixing_rates", table["arm"])) is not None:
        rates = rates[rates["measure"] == "mixing"]
        gap = paired_gap(rates, "rate", "test", _CONFLICTING, _AGREEING)
        size = with_interval(gap, 100, 1, " points")
        title = (
            _too_few(rows_of(others, "reached", table["arm"]))
            or {
                1: f"Conflicting digits get mixed in more lists than agreeing ones, by {size}",
                0: f"Conflicting and agreeing digits show no clear difference in mixing: {size}",
                -1: f"Conflicting digits get mixed in fewer lists than agreeing ones: {size}",
            }[sign_of(gap)]
        )
        remark += f" Bars are means with 95% t intervals over seeds. Conflicting minus agreeing, paired, is {size}."
    columns = {"swapped endings": rows["measure"] == "swap", "repeated endings": rows["measure"] == "repeat"}
    below = [(int(rates is not None), 2.3)]
    figure, grid = curve_rows(rows, title, remark, "Lists (%)", columns, list(_CURVES.values()), others, below)
    if rates is not None:
        (axes,) = grid[-1]
        strip(axes, rates, "test", "rate", _SETS)
        axes.set(title="both together, over the last ten tests", xlabel="Lists with a swap or a repeat (%)")
        in_percent(axes.xaxis)
    return finish(figure)


def _too_few(reached: pd.DataFrame | None) -> str:
    """A model that cannot sort by the second digit has no cue there that could conflict."""
    if reached is None or mostly_reached(second := reached.query("level == 90 and skill == 'digit 2'")):
        return ""
    tally = f"{second['learned'].sum()} of {counted(len(second), 'run')}"
    return f"The second digit is learned in {tally}, too few to judge whether conflicting digits get mixed"
