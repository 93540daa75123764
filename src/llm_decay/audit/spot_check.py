"""Runs a random sample of a published run's items again, on the real model."""

import tempfile
from importlib import import_module
from pathlib import Path
from random import Random

import pandas as pd

from llm_decay.audit.evidence import PublishedRun
from llm_decay.core.errors import UserError
from llm_decay.core.layout import STORE
from llm_decay.core.receipt import Receipt
from llm_decay.core.store import Store
from llm_decay.core.terminal import say
from llm_decay.sources.lineage import Lineage, Spot
from llm_decay.studies import named


def spot_check(run: PublishedRun, items: int, seed: int, studies: list[str]) -> pd.DataFrame:
    """A row for each value compared. `items` are drawn from each study, or from those named."""
    reruns = run.manifest.parts if run.manifest.check == "rerun" else []
    parts = [part for part in reruns if part.config and named(part.analysis.study).spot_check]
    parts = [part for part in parts if not studies or part.analysis.study in studies]
    if not parts:
        raise UserError(
            f"{run.folder} has no such rerun of a paper to ask a model about. `llm-decay verify` checks it."
        )
    compared = []
    for part in parts:
        assert part.config is not None
        study = part.analysis.study
        spot: Spot = import_module(str(named(study).spot_check)).SPOT
        if spot.table not in run.tables:
            raise UserError(f"A spot check of {study} reads {spot.table}, which {run.folder} does not have.")
        candidates = spot.candidates(run.tables[spot.table])
        local = [name for name, receipt in run.receipts.items() if _is_local(receipt, run)]
        candidates = candidates[candidates["receipt"].isin(local)]
        if candidates.empty:
            raise UserError(f"{study} has no item of a local model to run again. Leave it out with --study.")
        with tempfile.TemporaryDirectory() as scratch:
            store = Store(run.folder.resolve().parent.parent / STORE)
            lineage = Lineage(run.receipts, part.config.sources, Path(scratch), store)
            gone = [name for name in candidates["receipt"].unique() if spot.must_train(run.receipts[name], lineage)]
            # Training is costly, so of the checkpoints that are gone only one can be drawn.
            spared = Random(seed).sample(gone, len(gone))[1:]
            candidates = candidates[~candidates["receipt"].isin(spared)]
            sample = candidates.sample(min(items, len(candidates)), random_state=seed)
            for receipt, rows in sample.groupby("receipt"):
                if receipt in gone:
                    minutes = _seconds_behind(run.receipts[receipt], run) / 60
                    say(
                        f"Training the checkpoint behind {receipt} again. It took its makers {minutes:.0f} minutes.",
                        err=True,
                    )
                again = rows.merge(
                    spot.rerun(rows, run.receipts[receipt], lineage), how="left", on=spot.key, suffixes=("", "_again")
                )
                compared += [
                    {
                        "study": study,
                        "item": " ".join([receipt.rpartition("-")[2], *(str(row[column]) for column in spot.key)]),
                        "measure": column,
                        "published": row[column],
                        "again": row[f"{column}_again"],
                        "tolerance": tolerance,
                        "retrained": receipt in gone,
                    }
                    for row in again.to_dict("records")
                    for column, tolerance in (spot.retrained if receipt in gone else spot.tolerances).items()
                    if pd.notna(row[column])
                ]
    table = pd.DataFrame(compared).astype({"published": float, "again": float})
    return table.assign(agrees=(table["published"] - table["again"]).abs() <= table["tolerance"])


def _seconds_behind(receipt: Receipt, run: PublishedRun) -> float:
    found, waiting = {}, [receipt]
    while waiting:
        if (one := waiting.pop()).name not in found and one.step != "fetch":
            found[one.name], recipes = one.work, {given.recipe for inputs in one.inputs.values() for given in inputs}
            waiting += [earlier for earlier in run.receipts.values() if earlier.recipe in recipes]
    return sum(found.values())


def _is_local(receipt: Receipt, run: PublishedRun) -> bool:
    """Whether no hosted model, and no server, is behind a step.

    A hosted model changes under its name and need not honour a seed. Nor may a stranger's evidence choose the
    address that this machine's keys are sent to, or a program for it to run.
    """
    recipes = {given.recipe for inputs in receipt.inputs.values() for given in inputs}
    steps = [receipt, *(earlier for earlier in run.receipts.values() if earlier.recipe in recipes)]
    return all(
        step.settings["model"].get("backend") not in ("remote", "server")
        for step in steps
        if isinstance(step.settings.get("model"), dict)
    )


def agreement(compared: pd.DataFrame) -> pd.Series:
    """For each study, the share of items whose values all agree."""
    return compared.groupby(["study", "item"])["agrees"].all().groupby("study").mean()
