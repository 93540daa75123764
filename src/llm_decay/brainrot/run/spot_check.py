"""Spot check: put some items to the published checkpoint again."""

import pandas as pd

from llm_decay.brainrot.prepare.instructions import sample_instructions
from llm_decay.brainrot.prepare.items import ITEMS, prepare_items
from llm_decay.brainrot.prepare.mixing import mix
from llm_decay.brainrot.prepare.ruler import prepare_ruler
from llm_decay.brainrot.prepare.selection import select
from llm_decay.brainrot.run.pretraining import pretrain
from llm_decay.brainrot.run.tuning import tune
from llm_decay.brainrot.score.harness import score_items
from llm_decay.brainrot.score.settings import Evaluation
from llm_decay.core.receipt import Receipt
from llm_decay.core.records import read_written
from llm_decay.models.devices import choose_device
from llm_decay.sources.lineage import Lineage, Spot, Steps

_TRAINING: Steps = {
    "brainrot_select": select,
    "brainrot_mix": mix,
    "brainrot_instructions": sample_instructions,
    "brainrot_pretrain": pretrain,
    "brainrot_tune": tune,
}


def _must_train(receipt: Receipt, lineage: Lineage) -> bool:
    (weights,) = receipt.inputs["weights"]
    is_trained = any(one.recipe == weights.recipe and one.step in _TRAINING for one in lineage.receipts.values())
    return is_trained and not lineage.has(weights)


def _rerun(rows: pd.DataFrame, receipt: Receipt, lineage: Lineage) -> pd.DataFrame:
    wanted = set(zip(rows["task"], rows["item"], strict=True))
    folders = lineage.inputs(receipt, "items", brainrot_items=prepare_items, brainrot_ruler=prepare_ruler)
    items = [item for path in folders for item in read_written(path / ITEMS) if (item["task"], item["item"]) in wanted]
    settings = Evaluation.model_validate(receipt.settings)
    if _must_train(receipt, lineage):
        weights = lineage.again(lineage.maker(receipt, "weights"), _TRAINING)
    else:
        weights = lineage.input(receipt, "weights")
    return pd.DataFrame(score_items(weights, items, settings, choose_device()))


SPOT = Spot(
    "brainrot_items",
    ["task", "item"],
    {"score": 0.001, "log_likelihood": 0.05},
    lambda rows: rows,
    _rerun,
    _must_train,
    {"score": 0.001, "log_likelihood": 0.05},
)
