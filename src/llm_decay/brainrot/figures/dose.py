"""Each measure by the share of junk: the paper's Tables 2 and 4 to 8."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.figures.drawing import measure_panels, series_of
from llm_decay.plotting.style import legend, whiskers

_BASE_AT = -35


def draw(table: pd.DataFrame) -> Figure:
    stage = (table["experiment"] == "untuned").map({True: ", before tuning", False: ""})
    # A base arm stands, unjoined, beside its model's main intervention.
    intervention = table["intervention"].fillna(table.groupby("model")["intervention"].transform(_most_doses))
    table = table.assign(series=table["model"] + ", " + intervention + stage)
    note = "The base arm has no pre-training on posts."
    figure, drawn = measure_panels(table, "Scores after training on junk", note)
    percents = sorted(table["junk_percent"].dropna().unique())
    for axes, of_measure in drawn:
        for place, rows, style in series_of(of_measure, sorted({*table["series"]}), "series"):
            for _, part in rows.sort_values("junk_percent").groupby(rows["junk_percent"].isna()):
                x = part["junk_percent"].fillna(_BASE_AT) + 12 * place
                axes.errorbar(x, part["estimate"], whiskers(part), **style)
        axes.set_xticks([_BASE_AT, *percents], ["base", *(f"{percent:.0f}" for percent in percents)])
        axes.set(xlabel="Junk, % of tokens", xlim=(-50, 112))
    legend(figure)
    return figure


def _most_doses(interventions: pd.Series) -> str:
    return str(interventions.mode().iloc[0])
