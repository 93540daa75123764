"""Turns chains into rows."""

from pathlib import Path

import pandas as pd

from llm_decay.core.hashing import hash_text
from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.devices import device_name
from llm_decay.telephone.run.settings import Collapse
from llm_decay.telephone.score.flags import count_hashtags, opens_with_refusal, without_hashtags
from llm_decay.telephone.score.measures import load_toxicity, measure
from llm_decay.telephone.score.toxicity import Toxicity


def score(chains: Path, toxicity: Path, settings: Collapse, step: Step) -> None:
    """Write telephone_texts.csv: toxicity, positivity, difficulty and length of every text of every chain."""
    scorer = load_toxicity(toxicity)
    links = pd.DataFrame(read_written(chains / "chains.jsonl"))
    rows = score_links(links, scorer)
    write_table(rows.assign(collapsed=rows["hashtags"] >= settings.hashtags), step.out / "telephone_texts.csv")
    step.facts |= {
        "device": device_name(scorer.device),
        "texts": len(links),
        "texts_cut_for_toxicity": scorer.texts_cut,
    }


def score_links(links: pd.DataFrame, toxicity: Toxicity) -> pd.DataFrame:
    """The rows keep a hash of each text, and not the text. A reply that ended its chain gets no scores."""
    texts = [
        "" if not link.usable else without_hashtags(link.text) if link.generation else link.text
        for link in links.itertuples()
    ]
    labels = links.drop(columns=["text", "usable"]).assign(
        sha256=links["text"].map(hash_text),
        raw_length=links["text"].map(len),
        hashtags=links["text"].map(count_hashtags),
        refusal=(links["generation"] > 0) & (links["text"].map(opens_with_refusal) | (links["status"] == "refused")),
    )
    return labels.reset_index(drop=True).join(measure(texts, toxicity))
