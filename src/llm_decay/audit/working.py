"""One claim's verdicts, recomputed from the rows, with the working shown."""

from pathlib import Path

import pandas as pd
import yaml

from llm_decay.audit.claims import Claim, Number
from llm_decay.audit.contrasts import NotTested, select
from llm_decay.audit.evidence import PublishedRun
from llm_decay.audit.manifest import published_runs
from llm_decay.audit.verdicts import all_verdicts
from llm_decay.audit.verification import open_verified
from llm_decay.audit.wording import number, with_interval
from llm_decay.core.tables import Tables

_ROWS_SHOWN = 24


def show_working(claim: Claim, evidence: Path) -> str:
    """Opening a run recomputes its estimates from its rows, so nothing here is taken on trust."""
    opened = map(PublishedRun.open, published_runs(evidence))
    relevant = [run.folder for run in opened if run.part(claim.study) and run.manifest.check in claim.tests()]
    runs = {run.manifest.run: run for run in map(open_verified, relevant)}
    lines = [claim.statement, f"({claim.source})"]
    for row in all_verdicts([claim], list(runs.values())).to_dict("records"):
        lines += ["", f"{row['check']}: {row['verdict'].upper()}"]
        lines += [f"  {key}: {row[key]}" for key in ("reason", "needs") if pd.notna(row[key])]
        if row["run"] in runs:
            run, test = runs[row["run"]], claim.tests()[row["check"]]
            method = test.model_dump(exclude_defaults=True, exclude={"measure", "departures", "needs", "figure"})
            lines += [f"  {test.measure}", f"  paper: {number(row['paper_value'])}   ours: {with_interval(row)}", ""]
            lines += [yaml.safe_dump(method, sort_keys=False, default_flow_style=None), f"From {run.path(test.table)}:"]
            lines.append(_rows_used(claim, row["check"], run.tables))
    return "\n".join(lines)


def _rows_used(claim: Claim, check: str, tables: Tables) -> str:
    test = getattr(claim, check)
    sides = [side for name in ("plus", "minus", "divided_by") if (side := getattr(test, name, None)) is not None]
    try:
        rows = select(tables[test.table], test.where)
        used = pd.concat([select(rows, side, isinstance(test, Number)) for side in sides or [{}]])
    except (NotTested, KeyError):
        return "no rows"
    return str(
        used.drop(columns=["source_url", "source", "sha256"], errors="ignore").to_string(
            index=False, max_rows=_ROWS_SHOWN
        )
    )
