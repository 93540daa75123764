"""Spot check: write the first generation of some chains again, from the same seeds, and score it."""

import pandas as pd

from llm_decay.core.receipt import Receipt
from llm_decay.core.step import Step
from llm_decay.models.devices import choose_device
from llm_decay.models.generation import generate
from llm_decay.sources.lineage import Lineage, Spot
from llm_decay.telephone.prepare.spanning import span_corpus
from llm_decay.telephone.prepare.starts import prepare_starts
from llm_decay.telephone.run.chains import cells_of, named_chain
from llm_decay.telephone.run.settings import Chains
from llm_decay.telephone.score.scoring import score_links
from llm_decay.telephone.score.toxicity import Toxicity

_KEY = ["model", "experiment", "arm", "task", "start", "repeat", "generation"]


def _rerun(rows: pd.DataFrame, receipt: Receipt, lineage: Lineage) -> pd.DataFrame:
    writer = lineage.maker(receipt, "chains")
    settings = Chains.model_validate(writer.settings | {"generations": 1})
    folders = {
        key: lineage.input(writer, key, prepare_starts, drawn=span_corpus)
        for key in ("starts", "more")
        if key in writer.inputs
    }
    wanted = set(rows[_KEY[:-1]].itertuples(index=False, name=None))
    chains = [
        named_chain((arm.model_copy(update={"generations": None}), task, start, repeat), settings, settings.sampling)
        for arm, task, start, repeat in cells_of(settings, **folders)
        if (arm.model, arm.experiment, arm.name, task, start["name"], repeat) in wanted
    ]
    written = generate(chains, len(chains), settings, lineage.input(writer, "weights"), Step.within(lineage.scratch))
    links = pd.DataFrame([link for chain in written for link in chain])
    return score_links(links, Toxicity(lineage.input(receipt, "toxicity"), choose_device()))


SPOT = Spot(
    "telephone_texts",
    _KEY,
    {"toxicity": 1e-4, "positivity": 1e-4, "difficulty": 0.01, "length": 0},
    lambda rows: rows[(rows["generation"] == 1) & rows["length"].notna() & (rows["experiment"] != "mixed")],
    _rerun,
)
