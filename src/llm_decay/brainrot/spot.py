"""Spot check: put some items to the published checkpoint again."""

import pandas as pd

from llm_decay.brainrot.exam_settings import Evaluation
from llm_decay.brainrot.harness import score_items
from llm_decay.brainrot.items import ITEMS, prepare_items
from llm_decay.brainrot.ruler import prepare_ruler
from llm_decay.models.devices import choose_device
from llm_decay.provenance.lineage import Lineage
from llm_decay.provenance.receipt import Receipt
from llm_decay.records import read_written
from llm_decay.reporting.spot import Spot


def _rerun(rows: pd.DataFrame, receipt: Receipt, lineage: Lineage) -> pd.DataFrame:
    wanted = set(zip(rows["task"], rows["item"], strict=True))
    folders = lineage.inputs(receipt, "items", brainrot_items=prepare_items, brainrot_ruler=prepare_ruler)
    items = [item for path in folders for item in read_written(path / ITEMS) if (item["task"], item["item"]) in wanted]
    settings = Evaluation.model_validate(receipt.settings)
    return pd.DataFrame(score_items(lineage.input(receipt, "weights"), items, settings, choose_device()))


SPOT = Spot("brainrot_items", ["task", "item"], {"score": 0.001, "log_likelihood": 0.05}, lambda rows: rows, _rerun)
