"""From rows to estimates, and from estimates to the few numbers that `dvc metrics` shows."""

import json
from importlib import import_module
from pathlib import Path

import pandas as pd

from llm_decay.provenance.step import Step
from llm_decay.reporting.settings import Analysis
from llm_decay.tables import Tables, read_tables, write_tables


def compute_estimates(rows: Tables, analysis: Analysis) -> Tables:
    """A study's estimates, and control totals, so that no number in the rows is without an effect on them."""
    totals = [
        {"table": name, "column": column, "values": values.count(), "sum": values.sum()}
        for name, table in sorted(rows.items())
        for column, values in table.select_dtypes(["number", "bool"]).items()
    ]
    estimates: Tables = import_module(analysis.module).analyse(rows)
    return estimates | {f"{analysis.study}_totals": pd.DataFrame(totals)}


def analyse(rows: Path, settings: Analysis, step: Step) -> None:
    """Turn a study's per-item rows into estimates with intervals."""
    write_tables(compute_estimates(read_tables(sorted(rows.glob("*.csv"))), settings), step.out)


def metrics(estimates: Path, settings: Analysis, step: Step) -> None:
    """Write a study's headline numbers for `dvc metrics show` and `dvc metrics diff`."""
    headline = import_module(settings.module).headline(read_tables(sorted(estimates.glob("*.csv"))))
    numbers = {".".join(map(str, key)): None if pd.isna(value) else round(value, 4) for key, value in headline.items()}
    (step.out / "metrics.json").write_text(json.dumps(numbers, indent=1) + "\n", encoding="utf-8")
