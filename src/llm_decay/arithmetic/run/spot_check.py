"""Spot check: test the published checkpoint again."""

from dataclasses import replace

import pandas as pd
import torch
from safetensors.torch import load_model

from llm_decay.arithmetic.prepare.datasets import load_sets
from llm_decay.arithmetic.prepare.draw import EXAMPLES, draw_examples
from llm_decay.arithmetic.run.learner import FromNothing
from llm_decay.arithmetic.run.settings import Run
from llm_decay.arithmetic.run.training import train
from llm_decay.core.receipt import Receipt
from llm_decay.core.tables import read_table
from llm_decay.sources.lineage import Lineage, Spot

_CHECKPOINT = "model.safetensors"


def _must_train(receipt: Receipt, lineage: Lineage) -> bool:
    return _CHECKPOINT not in receipt.outputs or not lineage.has(receipt)


def _rerun(rows: pd.DataFrame, receipt: Receipt, lineage: Lineage) -> pd.DataFrame:
    if _must_train(receipt, lineage):
        # A run by hand is trained here from its start too.
        anew = receipt.model_copy(
            update={"step": "arithmetic_train", "inputs": {"examples": receipt.inputs["examples"]}}
        )
        trained = lineage.again(anew, {"arithmetic_train": train, "arithmetic_examples": draw_examples})
        return read_table(trained / "arithmetic_errors.csv")
    hparams = Run.model_validate(receipt.settings).recipe
    sets = load_sets(lineage.input(receipt, "examples", draw_examples) / EXAMPLES)
    wanted = {name: sets[name] for name in ("train", *rows["test"])}
    learner = FromNothing(replace(hparams, training=replace(hparams.training, compile=False)), wanted, "cpu")
    load_model(learner.model.eval(), lineage.output(receipt) / _CHECKPOINT)
    step = int(rows["step"].max())
    with torch.no_grad():
        return pd.DataFrame({"step": step, **row} for table, row in learner.test(step) if table == "errors")


def _last_losses(rows: pd.DataFrame) -> pd.DataFrame:
    """Only the last checkpoint is kept. A sampled answer can turn on a rounding error, and a loss cannot."""
    return rows[(rows["step"] == rows.groupby("receipt")["step"].transform("max")) & rows["chance"].notna()]


SPOT = Spot(
    "arithmetic_errors", ["step", "test", "measure"], {"loss": 0.001}, _last_losses, _rerun, _must_train, {"loss": 0.1}
)
