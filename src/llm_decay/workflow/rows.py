"""Gathers a study's per-item rows from all of its jobs."""

from collections import defaultdict
from pathlib import Path

import pandas as pd

from llm_decay.core.hashing import RECEIPT
from llm_decay.core.receipt import read_receipt
from llm_decay.core.runs import Run
from llm_decay.core.step import Step
from llm_decay.core.tables import read_table, write_tables
from llm_decay.studies import STUDIES


def gather(part: list[Path], settings: Run, step: Step) -> None:
    """Join the tables <study>_*.csv of all parts. The column `receipt` names the job behind each row.

    A table that another study's step wrote gets this study's name before its own.
    """
    pieces = defaultdict(list)
    for folder in part:
        made = read_receipt(folder / RECEIPT)
        for path in sorted(path for study in STUDIES for path in folder.glob(f"{study}_*.csv")):
            name = f"{settings.study}_{path.stem.removeprefix(f'{settings.study}_')}"
            pieces[name].append(read_table(path).assign(receipt=made.name))
    write_tables({name: pd.concat(tables, ignore_index=True) for name, tables in pieces.items()}, step.out)
