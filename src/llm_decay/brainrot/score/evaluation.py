"""Scores one checkpoint on the items that need no judge."""

from pathlib import Path

import pandas as pd

from llm_decay.brainrot.prepare.items import ITEMS
from llm_decay.brainrot.score.harness import score_items
from llm_decay.brainrot.score.settings import Evaluation
from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.devices import choose_device, device_name
from llm_decay.models.loading import default_dtype, weight_facts


def evaluate(weights: Path, items: list[Path], settings: Evaluation, step: Step) -> None:
    """Write brainrot_items.csv, with a row for each item of each task."""
    device = choose_device()
    asked = [item for folder in items for item in read_written(folder / ITEMS)]
    rows = pd.DataFrame([settings.arm.labels() | row for row in score_items(weights, asked, settings, device)])
    write_table(rows, step.out / "brainrot_items.csv", digits=6)
    step.facts |= {
        "device": device_name(device),
        "dtype": default_dtype(device),
        **weight_facts(weights),
        "statuses": rows["status"].value_counts().to_dict(),
    }
    print(f"Scores: {rows.groupby('task')['score'].mean().round(3).to_dict()}")
