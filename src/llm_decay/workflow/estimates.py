"""From rows to estimates, and from estimates to the few numbers that `dvc metrics` shows."""

import json
from pathlib import Path

import pandas as pd

from llm_decay.audit.evidence import compute_estimates
from llm_decay.core.runs import Analysis
from llm_decay.core.step import Step
from llm_decay.core.tables import read_tables, write_tables
from llm_decay.studies import analysis_of


def analyse(rows: Path, settings: Analysis, step: Step) -> None:
    """Turn a study's per-item rows into estimates with intervals."""
    write_tables(compute_estimates(read_tables(sorted(rows.glob("*.csv"))), settings), step.out)


def metrics(estimates: Path, settings: Analysis, step: Step) -> None:
    """Write a study's headline numbers for `dvc metrics show` and `dvc metrics diff`."""
    headline = analysis_of(settings).headline(read_tables(sorted(estimates.glob("*.csv"))))
    numbers = {".".join(map(str, key)): None if pd.isna(value) else round(value, 4) for key, value in headline.items()}
    (step.out / "metrics.json").write_text(json.dumps(numbers, indent=1) + "\n", encoding="utf-8")
