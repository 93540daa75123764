"""A variation's verdicts beside the published run's: a table, a figure and a sentence."""

import textwrap
from pathlib import Path

import pandas as pd
from matplotlib import style

from llm_decay.audit.verdicts import NOT_TESTED
from llm_decay.audit.wording import with_interval
from llm_decay.plotting.style import GREY, SETTINGS, look, panels, whiskers

SIDES = ("published", "changed")
_COLUMNS = ["study", "claim", "owner", "run", "estimate", "low", "high", "level", "verdict", "n", "unit", "measure"]
_UNDECIDED = ("inconclusive", NOT_TESTED)


def both_runs(*verdicts: pd.DataFrame) -> pd.DataFrame:
    """A row for each claim and side. A claim whose experiment one side lacks is not tested there."""
    table = pd.concat(one.assign(run=side) for one, side in zip(verdicts, SIDES, strict=True))
    order = pd.MultiIndex.from_product([table["claim"].unique(), SIDES], names=["claim", "run"])
    whole = table.set_index(["claim", "run"]).reindex(order).reset_index().fillna({"verdict": NOT_TESTED})
    known = ["study", "owner", "measure"]
    whole[known] = whole.groupby("claim")[known].transform("first")
    return whole[[*_COLUMNS, "reason"]]


def as_text(table: pd.DataFrame) -> str:
    """Claims that have an estimate on neither side are only counted."""
    is_measured = table.groupby("claim")["estimate"].transform("count") > 0
    rest = f"No estimate in either run: {table.loc[~is_measured, 'claim'].nunique()} claims."
    if (table := table[is_measured]).empty:
        return rest
    shown = table.assign(text=[f"{with_interval(row)} {row['verdict']}" for row in table.to_dict("records")])
    wide = shown.pivot(index=["claim", "owner"], columns="run", values="text")[list(SIDES)].reset_index()
    ordered = wide.set_index("claim").loc[table["claim"].unique()].reset_index()
    return f"{ordered.to_string(index=False)}\n{rest}"


def conclusion(table: pd.DataFrame, change: str) -> str:
    """A verdict that becomes inconclusive is lost, and not overturned."""
    wide = table.pivot(index="claim", columns="run", values="verdict")
    was, now = (~wide[side].isin(_UNDECIDED) for side in SIDES)
    is_same = wide[SIDES[0]] == wide[SIDES[1]]
    kinds = {"Overturned": was & now & ~is_same, "Newly decided": ~was & now, "No longer decided": was & ~now}
    parts = [f"With {change}, {(was & is_same).sum()} of the published run's {was.sum()} verdicts stand."]
    for kind, rows in kinds.items():
        if rows.any():
            parts.append(f"{kind}: {', '.join(f'{claim} ({one})' for claim, one in wide[SIDES[1]][rows].items())}.")
    return " ".join(parts)


def draw(table: pd.DataFrame, run: str, change: str, path: Path) -> bool:
    """A panel for each claim, as each has a scale of its own. False if none has an estimate."""
    claims = [rows for _, rows in table.groupby("claim", sort=False) if rows["estimate"].notna().any()]
    if not claims:
        return False
    columns = min(3, len(claims))
    note = (
        "Estimates with 95% intervals (wider for a headline, 90% for a claim of no effect), each in its claim's units."
    )
    with style.context(["default", SETTINGS]):
        title = textwrap.shorten(f"{run}, and the same with {change}", 90)
        figure, grid = panels(title, note, -(-len(claims) // columns), columns, 1.25)
        for axes, rows in zip(grid.ravel(), claims, strict=False):
            for place, side in enumerate(SIDES):
                own = rows[rows["run"] == side].astype(dict.fromkeys(["estimate", "low", "high"], float))
                axes.errorbar(own["estimate"], [-place], xerr=whiskers(own), capsize=2, linestyle="", **look(place))
            axes.axvline(0, color=GREY, linewidth=0.8)
            labels = [f"{row.run}{f', n = {row.n:.0f}' * pd.notna(row.n)}\n{row.verdict}" for row in rows.itertuples()]
            axes.set_yticks([0, -1], labels, fontsize=7)
            axes.set_ylim(-1.6, 0.6)
            axes.locator_params("x", nbins=4)
            axes.set_title(
                textwrap.fill(rows["claim"].iloc[0] + " (ours)" * (rows["owner"].iloc[0] == "ours"), 28), fontsize=8
            )
        for axes in grid.ravel()[len(claims) :]:
            axes.remove()
        figure.savefig(path, metadata={"Software": None})
    return True
