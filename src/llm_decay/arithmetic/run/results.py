"""A training run's tables, and some of its answers."""

import csv
import json
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

from llm_decay.arithmetic.prepare.datasets import NOT_TESTS, TASKS, Sets
from llm_decay.arithmetic.prepare.examples import is_inexact
from llm_decay.arithmetic.run.files import ANSWERS
from llm_decay.arithmetic.run.loop import Training
from llm_decay.arithmetic.score.evaluation import draws

_ERRORS = ("step", "test", "measure", "errors", "examples", "loss", "chance")
# Of each test's examples, which are in random order.
_ANSWERS_KEPT = 200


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


def write_transcript(training: Training, sets: Sets, folder: Path) -> None:
    """answers.jsonl: what the last test's model wrote for the first examples, from that test's own draws."""
    hparams = training.hparams
    vocabulary = TASKS[hparams.task.name].vocabulary(hparams.task)
    with (folder / ANSWERS).open("w", encoding="utf-8") as file:
        for name in (name for name in sets if name not in NOT_TESTS):
            examples = sets[name][:_ANSWERS_KEPT]
            written = training.answers(examples, draws(hparams, name, sets[name], training.tested)[:_ANSWERS_KEPT])
            each = zip(
                examples.texts(vocabulary), examples.answer_at, written, is_inexact(written, examples), strict=True
            )
            for item, (text, at, tokens, is_wrong) in enumerate(each):
                labels = {"arm": hparams.arm, "seed": hparams.seed, "step": training.tested, "test": name, "item": item}
                reply = "".join(vocabulary[token] for token in tokens).partition("$")[0]
                texts = {"prompt": text[:at], "answer": text[at:].removesuffix("$"), "text": reply}
                file.write(json.dumps(labels | texts | {"correct": not is_wrong}) + "\n")
