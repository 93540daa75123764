"""audit/index.html: one page that opens from disk, with its figures inside it."""

import base64
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from llm_decay.audit import nulls, wording
from llm_decay.audit.changes import BETWEEN
from llm_decay.audit.claims import Claim, Number, Paper, Test
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.pilots import counted
from llm_decay.audit.verdicts import VERDICTS
from llm_decay.core.layout import PACKAGE

TEMPLATES = PACKAGE / "audit" / "templates"


def render(
    papers: list[Paper], runs: list[PublishedRun], verdicts: pd.DataFrame, figures: Path, templates: Path = TEMPLATES
) -> str:
    by_name = {run.manifest.run: run for run in runs}
    verdicts = verdicts if "pilot_for" in verdicts else verdicts.assign(pilot_for=None)
    # Pilots come after the runs that count, and so give no figure that those have.
    verdicts, sections = verdicts.sort_values("pilot_for", key=pd.notna, kind="stable"), []
    runs = sorted(runs, key=lambda run: run.manifest.run in set(verdicts.dropna(subset="pilot_for")["run"]))
    for paper in papers:
        rows = verdicts[verdicts["study"] == paper.study]
        claims = [
            {
                "claim": claim,
                "checks": [
                    _check(paper, claim, row, by_name) for row in rows[rows["claim"] == claim.id].to_dict("records")
                ],
            }
            for claim in sorted(paper.claims, key=lambda claim: (claim.owner == "ours", not claim.headline))
        ]
        tallies = {
            owner: {check: wording.tally(counted(of_check)) for check, of_check in own.groupby("check")}
            for owner in ("paper", "ours")
            if len(own := rows[rows["owner"] == owner])
        }
        sections.append(
            {"paper": paper, "claims": claims, "tallies": tallies, "figures": _figures(paper, runs, figures)}
        )
    changed = verdicts[verdicts["why_changed"].notna()].to_dict("records")
    template = templates_in(templates).get_template("index.html")
    return template.render(sections=sections, verdicts=VERDICTS, changed=changed)


def templates_in(folder: Path) -> jinja2.Environment:
    """Every value is escaped. A template can also include those of the audit."""
    engine = jinja2.Environment(
        loader=jinja2.FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    engine.filters |= {"number": wording.number, "with_interval": wording.with_interval}
    engine.tests["given"] = pd.notna
    return engine


def _check(paper: Paper, claim: Claim, row: dict[str, Any], runs: dict[str, PublishedRun]) -> dict[str, Any]:
    test, run = claim.tests().get(row["check"]), runs.get(row["run"])
    shown: dict[str, Any] = row | {
        "departures": [],
        "folder": None,
        "progress": None,
        "figure": None,
        "files": [],
        "later": row["later_changes"].split(BETWEEN) if pd.notna(row["later_changes"]) else [],
        "null_meaning": nulls.meaning_of(claim.study, row["null"]) if pd.notna(row["null"]) else None,
        "bar": None,
    }
    if test is None:
        return shown
    shown["departures"] = [*test.departures, *paper.departures.get(row["check"], [])]
    if run is None or (part := run.part(claim.study)) is None:
        return shown
    drawn = {plot.figure for plot in run.manifest.figures() if plot.study == claim.study}
    tables = dict.fromkeys([*part.rows, *([test.table] if test.table in part.estimates else [])])
    return shown | {
        "folder": run.folder.name,
        "progress": part.progress,
        "figure": f"{run.folder.name}-{claim.study}-{test.figure}" if test.figure in drawn else None,
        "files": [run.path(table).name for table in tables],
        "bar": _bar(test, row),
    }


def _bar(test: Test, row: dict[str, Any]) -> dict[str, str] | None:
    """Where zero, the interval, the estimate and the paper's value fall on a line, in per cent."""
    if isinstance(test, Number) or pd.isna(row["low"]):
        return None
    marks = {"zero": 0, "low": row["low"], "high": row["high"], "estimate": row["estimate"], "paper": test.paper_value}
    points = {name: value for name, value in marks.items() if value is not None}
    least, span = min(points.values()), max(points.values()) - min(points.values())
    return {name: f"{4 + 92 * (value - least) / (span or 1):.1f}%" for name, value in points.items()}


def _figures(paper: Paper, runs: list[PublishedRun], figures: Path) -> list[dict[str, str]]:
    """A figure that a claim names goes inside the page, from the first run that has it. The others have no `data`."""
    wanted = {(check, test.figure) for claim in paper.claims for check, test in claim.tests().items()}
    shown = []
    for run in runs:
        for plot in run.manifest.figures():
            if plot.study != paper.study:
                continue
            stem, kind = f"{run.folder.name}/{plot.study}/{plot.figure}", (run.manifest.check, plot.figure)
            shown.append(
                {
                    "id": f"{run.folder.name}-{plot.study}-{plot.figure}",
                    "path": f"figures/{stem}",
                    "run": run.folder.name,
                    "name": plot.figure,
                    "data": base64.b64encode((figures / f"{stem}.png").read_bytes()).decode() if kind in wanted else "",
                }
            )
            wanted.discard(kind)
    return shown
