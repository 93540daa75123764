"""A training run's tables."""

import csv
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

from llm_decay.arithmetic.run.loop import Training

_ERRORS = ("step", "test", "measure", "errors", "examples", "loss", "chance")


def write_results(training: Training, folder: Path) -> None:
    """arithmetic_runs.csv says what the run is. Its `steps` are those up to the last test."""
    hparams, task = training.hparams, asdict(training.hparams.task)
    shape = {name: getattr(hparams.model, name) for name in ("layers", "width", "positions") if not hparams.pretrained}
    run = {"group": hparams.group, "task": task.pop("name"), **task, "pretrained": hparams.pretrained}
    run |= dict.fromkeys(("layers", "width", "positions")) | shape
    run |= {name: getattr(hparams.training, name) for name in ("optimiser", "loss_on", "batch_size")}
    run |= {"steps": training.tested, "planned_steps": hparams.training.steps}
    tables: dict[str, list[dict[str, Any]]] = defaultdict(list)
    tables["runs"].append(run | {"parameters": sum(weight.numel() for weight in training.learner.model.parameters())})
    for table, row in training.rows:
        tables[table].append(dict.fromkeys(_ERRORS) | row if table == "errors" else row)
    for table, rows in tables.items():
        with (folder / f"arithmetic_{table}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(["arm", "seed", *rows[0]])
            for row in rows:
                cells = (f"{value:.5g}" if isinstance(value, float) else value for value in row.values())
                writer.writerow([hparams.arm, hparams.seed, *cells])
