"""What is left of a photograph after each round trip, by the paper's score and by each of its parts."""

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.delegate.analyse.paper_values import printed
from llm_decay.delegate.figures import drawing
from llm_decay.delegate.figures.wording import intervals, left_out, span, who
from llm_decay.plotting.style import NO_OTHERS, SINGLE, Others, legend, nothing, panels

_PANELS = {
    "score": "The paper's score",
    "ssim": "Half of it: structure (SSIM)",
    "histogram": "A quarter: colours (histograms)",
    "pixels": "A quarter: pixels (from RMSE)",
}


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    note = (
        "A control makes no edit. A relay ends at its first reply without an image, and keeps its last score. "
        + intervals(table[table["measure"] == "score"], "photographs")
    )
    known = drawing.in_points(table).dropna(subset="estimate")
    if known.empty:
        return nothing("No relay of images finished a round trip", note)
    known = known.assign(name=known["model"] + known["control"].map({True: " (control)", False: ""}))
    names, last, paper = list(known["name"].unique()), int(known["interaction"].max()), printed(others, "table8_images")
    note += drawing.crowded(names) + " The paper's are other editors, on its own photographs and edits." * bool(
        len(paper)
    )
    note += left_out(sorted({*table["model"]} - {*known["model"]}), "no whole round trip")
    figure, grid = panels(_title(known, last), note, 2, 2, 2.4, sharey=True)
    relays = others.get("delegate_image_relays") if len(names) <= drawing.FEW else None
    for axes, (measure, title) in zip(grid.flat, _PANELS.items(), strict=True):
        drawing.courses(axes, known[known["measure"] == measure], names, "name")
        for _, own in [] if relays is None else relays.groupby(["model", "photograph"]):
            axes.plot(own["interaction"], 100 * own[measure], label="one photograph", zorder=1.8, **SINGLE)
        axes.set_title(title)
    drawing.papers_range(grid[0, 0], paper, last)
    for axes in grid[:, 0]:
        axes.set_ylabel("Likeness, points of 100")
    legend(figure, 3)
    return figure


def _title(table: pd.DataFrame, last: int) -> str:
    ends = table[(table["measure"] == "score") & (table["interaction"] == last)]
    if len(ends) > 1 and ends["control"].all():
        worst = ends.nsmallest(1, "estimate")
        return (
            f"With no edit at all, {last} passes leave {span(worst['estimate'])} of a photograph's 100 points "
            f"in the worst control, {worst['model'].item()}"
        )
    kinds = {"editor": ends[~ends["control"].astype(bool)], "control": ends[ends["control"].astype(bool)]}
    found = [
        f"{who(rows.assign(model=rows['name']), 'keep', kind)} {span(rows['estimate'])}"
        for kind, rows in kinds.items()
        if len(rows)
    ]
    return f"Of a photograph's 100 points, {' and '.join(found)} after {last} passes"
