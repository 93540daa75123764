"""Spot check: put some items to the published checkpoint again."""

import pandas as pd

from llm_decay.brainrot.prepare.items import ITEMS, prepare_items
from llm_decay.brainrot.prepare.ruler import prepare_ruler
from llm_decay.brainrot.score.harness import score_items
from llm_decay.brainrot.score.settings import Evaluation
from llm_decay.core.receipt import Receipt
from llm_decay.core.records import read_written
from llm_decay.models.devices import choose_device
from llm_decay.sources.lineage import Lineage, Spot


def _rerun(rows: pd.DataFrame, receipt: Receipt, lineage: Lineage) -> pd.DataFrame:
    wanted = set(zip(rows["task"], rows["item"], strict=True))
    folders = lineage.inputs(receipt, "items", brainrot_items=prepare_items, brainrot_ruler=prepare_ruler)
    items = [item for path in folders for item in read_written(path / ITEMS) if (item["task"], item["item"]) in wanted]
    settings = Evaluation.model_validate(receipt.settings)
    return pd.DataFrame(score_items(lineage.input(receipt, "weights"), items, settings, choose_device()))


SPOT = Spot("brainrot_items", ["task", "item"], {"score": 0.001, "log_likelihood": 0.05}, lambda rows: rows, _rerun)
