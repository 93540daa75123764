"""Spot check: write the first generation of some chains again, from the same seeds, and score it."""

import pandas as pd

from llm_decay.models.devices import choose_device
from llm_decay.models.generation import generate
from llm_decay.provenance.lineage import Lineage
from llm_decay.provenance.receipt import Receipt
from llm_decay.provenance.step import Step
from llm_decay.records import read_written
from llm_decay.reporting.spot import Spot
from llm_decay.telephone.chains import named_chain
from llm_decay.telephone.scoring import score_links
from llm_decay.telephone.settings import Chains
from llm_decay.telephone.starts import prepare_starts
from llm_decay.telephone.toxicity import Toxicity


def _rerun(rows: pd.DataFrame, receipt: Receipt, lineage: Lineage) -> pd.DataFrame:
    writer = lineage.maker(receipt, "chains")
    settings = Chains.model_validate(writer.settings | {"generations": 1})
    starts = {
        start["name"]: start for start in read_written(lineage.input(writer, "starts", prepare_starts) / "starts.jsonl")
    }
    chains = [
        named_chain(row["task"], starts[row["start"]], row["repeat"], settings) for row in rows.to_dict("records")
    ]
    written = generate(chains, len(chains), settings, lineage.input(writer, "weights"), Step.within(lineage.scratch))
    links = pd.DataFrame([link for chain in written for link in chain])
    return score_links(links, Toxicity(lineage.input(receipt, "toxicity"), choose_device()))


SPOT = Spot(
    "telephone_texts",
    ["task", "start", "repeat", "generation"],
    {"toxicity": 1e-4, "positivity": 1e-4, "difficulty": 0.01, "length": 0},
    lambda rows: rows[(rows["generation"] == 1) & rows["length"].notna()],
    _rerun,
)
