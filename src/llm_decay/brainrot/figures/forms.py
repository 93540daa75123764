"""Is it what junk says, or the optimiser steps that its short texts bring?"""

from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from llm_decay.brainrot.analyse import paper_values
from llm_decay.brainrot.analyse.spread import widened
from llm_decay.brainrot.figures import drawing
from llm_decay.brainrot.figures.wording import INTERVENTIONS, capped, intervals, lead_of, name_of, posts_of, unit_of
from llm_decay.plotting.style import (
    GREY,
    NO_OTHERS,
    SMALL_PAPER,
    Others,
    capital,
    counts,
    legend,
    look,
    nothing,
    panels,
)

_WORDS = {100: ("junk's words", 1), 0: ("control's words", 0)}
# Junk must take this many times the control's steps for the two to count as apart.
_APART = 1.2
_FORMS = ["matched", "cut", "joined", "packed"]
_COLUMNS = 4


def draw(table: pd.DataFrame, others: Others = NO_OTHERS) -> Figure:
    shown, left_out = drawing.informative(widened(table, others))
    if shown.empty:
        return nothing("No measure tells the arms apart", f"{intervals(table)}{left_out}")
    table = _labelled(shown)
    lead = table[table["measure"] == lead_of(table, "held_out_loss", "arc_easy")]
    rest = [rows for _, rows in table.drop(lead.index).groupby("measure")]
    arms = table.drop_duplicates("label").set_index("label")
    paper = (
        paper_values.differences(others).query("junk_ratio == 100").merge(table[["arm", "measure"]].drop_duplicates())
    )
    note = (
        f"Each way of training, minus the control. Junk posts are {INTERVENTIONS[table['intervention'].iloc[0]]}. "
        "All read equally many tokens, but short texts make more batches, and so more optimiser steps. "
        f"{intervals(table[~table['is_control']])}{f' {drawing.PAPERS_MODELS}' * bool(len(paper))}"
        + capped(table, others)
    )
    figure, grid = panels(_title(lead), note + left_out, 1, 1)
    grid[0, 0].remove()
    columns, lines = max(min(len(rest), _COLUMNS), 1), -(-len(rest) // _COLUMNS)
    heights = [0.4 * len(arms), *[0.17 * (len(arms) + 1)] * lines]
    figure.set_figheight(sum(heights) + 0.85 * len(heights))
    cells = figure.add_gridspec(1 + lines, columns, height_ratios=heights)
    _lead_panel(top := figure.add_subplot(cells[0, :]), lead, arms, paper.merge(lead[["measure"]].head(1)))
    top.tick_params("y", labelsize=9)
    for index, rows in enumerate(rest):
        axes = figure.add_subplot(cells[1 + index // columns, index % columns])
        _panel(axes, rows.assign(singles=None), arms, paper)
        drawing.head(axes, rows, 64 // columns)
        axes.set_xlabel(capital(unit_of(rows["scale"].iloc[0])))
        axes.tick_params(labelleft=index % columns == 0)
        axes.locator_params("x", nbins=3)
    legend(figure)
    return figure


def _labelled(table: pd.DataFrame) -> pd.DataFrame:
    """With `many`: whether an arm's steps are nearer to junk's than to the control's. Those arms come first."""
    is_plain = table["variant"].isna()
    steps = table["optimiser_steps"].where(is_plain).groupby(table["model"])
    most, fewest = steps.transform("max"), steps.transform("min")
    prefix = table["model"] + ": " if table["model"].nunique() > 1 else ""
    return table.assign(
        label=prefix + pd.Series([posts_of(row) for row in table.itertuples()], table.index),
        many=(most > _APART * fewest) & (table["optimiser_steps"] ** 2 > most * fewest),
        form=table["variant"].map({form: place for place, form in enumerate(_FORMS)}),
        is_control=is_plain & (table["junk_percent"] == 0),
    ).sort_values(
        ["many", "model", "junk_percent", "is_control", "form"],
        ascending=[False, True, False, True, True],
        na_position="first",
    )


def _title(lead: pd.DataFrame) -> str:
    points = {str(model): _point(rows) for model, rows in lead.groupby("model")}
    model, point = next(iter(points.items()))
    return capital(point if len(set(points.values())) == 1 else f"in {model}, {point}")


def _point(rows: pd.DataFrame) -> str:
    """Words or steps carry most of an effect if every arm that parts them lies clearly on that side of its half."""
    name, plain = name_of(rows["measure"].iloc[0]), rows[rows["variant"].isna() & (rows["junk_percent"] == 100)]
    if plain.empty or not (junk := plain.iloc[0])["sign"]:
        return f"junk has no clear effect on {name} to put down to its words or its steps"
    effect = f"junk {'raises' if junk['sign'] > 0 else 'lowers'} {name}"
    parted = rows[((rows["junk_percent"] == 100) != rows["many"]) & rows["variant"].notna()]
    ends = pd.concat([parted[f"wide_{end}"].fillna(parted[end]) for end in ("low", "high")], axis=1) / junk["estimate"]
    is_large, is_small = ends.min(axis=1) > 0.5, ends.max(axis=1) < 0.5
    # A change of batches alone leaves each arm its posts' lengths as well as their words.
    words = "posts" if len(parted) and (parted["variant"] == "matched").all() else "words"
    if junk["many"] and len(parted):
        if is_large.where(parted["many"], is_small).all():
            return f"{effect} mostly through its extra optimiser steps, not its {words}"
        if is_small.where(parted["many"], is_large).all():
            return f"{effect} mostly through its {words}, not its extra optimiser steps"
        if parted["many"].any() and is_small[parted["many"]].all():
            return f"{effect}, and control posts in as many optimiser steps do under half of that"
    return f"{effect}, but neither its {words} nor its optimiser steps clearly explain most of that"


def _panel(axes: Any, rows: pd.DataFrame, arms: pd.DataFrame, paper: pd.DataFrame) -> None:
    labels = list(arms.index)
    if arms["many"].any():
        axes.axhspan(-0.5, arms["many"].sum() - 0.5, color=GREY, alpha=0.1, linewidth=0)
    axes.axvline(0, color=GREY, linewidth=0.8)
    for percent, own in rows.groupby("junk_percent", sort=False):
        words, index = _WORDS[percent]
        own = own.assign(
            singles=own["singles"].mask(own["is_control"]), wide_low=own["wide_low"].mask(own["is_control"])
        )
        drawing.dots(axes, own, own["label"].map(labels.index), look(index) | {"label": words}, 0.27)
    if len(theirs := paper[paper["measure"] == rows["measure"].iloc[0]]):
        axes.plot(theirs["value"], [len(labels)] * len(theirs), **SMALL_PAPER)
    drawing.label_rows(axes, labels + ["junk posts in the paper"] * bool(len(paper)), "")


def _lead_panel(axes: Any, rows: pd.DataFrame, arms: pd.DataFrame, paper: pd.DataFrame) -> None:
    _panel(axes, rows, arms, paper)
    colours = [look(_WORDS[percent][1])["color"] for percent in rows["junk_percent"]]
    axes.barh(rows["label"].map(list(arms.index).index), rows["estimate"], 0.4, color=colours, alpha=0.4)
    axes.use_sticky_edges = False
    axes.margins(x=0.02)
    name, unit = name_of(rows["measure"].iloc[0]), unit_of(rows["scale"].iloc[0])
    axes.set_xlabel(f"{capital(name)} minus the control's, {unit}{' (more is worse)' * ('loss' in name)}", size=9)
    for many, same in arms.assign(y=range(len(arms))).groupby("many"):
        steps = f"{counts(same.assign(n=same['optimiser_steps'].round()))}"
        text = f"{'Many' if many else 'Few'} steps\n({steps})" if arms["many"].any() else f"{steps} steps"
        axes.text(1.01, same["y"].mean(), text, transform=axes.get_yaxis_transform(), va="center", weight="bold")
