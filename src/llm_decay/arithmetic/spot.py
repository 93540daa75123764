"""Spot check: test the published checkpoint again."""

import numpy as np
import pandas as pd
from safetensors.torch import load_file

from llm_decay.arithmetic.addition import VOCABULARY, draw_sums, encode
from llm_decay.arithmetic.evaluation import evaluate
from llm_decay.arithmetic.settings import Run
from llm_decay.arithmetic.transformer import Transformer
from llm_decay.provenance.lineage import Lineage
from llm_decay.provenance.receipt import Receipt
from llm_decay.reporting.spot import Spot


def _rerun(rows: pd.DataFrame, receipt: Receipt, lineage: Lineage) -> pd.DataFrame:
    run = Run.model_validate(receipt.settings)
    model = Transformer(run.model, len(VOCABULARY))
    model.load_state_dict(load_file(lineage.output(receipt) / "model.safetensors"))
    sums = encode(np.load(lineage.input(receipt, "sums", draw_sums) / "test.npy"), run.format)
    return pd.DataFrame(evaluate(model, sums, run, run.training.steps))


# Only the last checkpoint is kept. Free-running errors are sampled, and a GPU's samples are not a CPU's.
SPOT = Spot(
    "arithmetic_errors",
    ["step", "place"],
    {"loss": 0.001},
    lambda rows: rows[rows["step"] == rows["step"].max()],
    _rerun,
)
