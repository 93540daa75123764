"""The four properties of a text."""

import re
import warnings
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from llm_decay.models.devices import choose_device, device_name
from llm_decay.provenance.hashing import hash_text
from llm_decay.provenance.step import Step
from llm_decay.records import read_written
from llm_decay.tables import write_table
from llm_decay.telephone.positivity import Vader
from llm_decay.telephone.toxicity import Toxicity

with warnings.catch_warnings(action="ignore"):
    # It warns about pkg_resources, and no later version gives the paper's scores.
    import textstat


def without_hashtags(text: str) -> str:
    """The paper does this to generated texts before scoring them, and never to the starting texts."""
    return re.sub(r"#\w+", "", text)


def measure(texts: Sequence[str], toxicity: Toxicity) -> pd.DataFrame:
    """One row per text. A blank text is missing data: textstat would call it the easiest text there is."""
    present = {row: text for row, text in enumerate(texts) if text.strip()}
    written, vader = list(present.values()), Vader()
    scores = {
        "toxicity": toxicity.scores(written),
        "positivity": [vader.positivity(text) for text in written],
        "difficulty": [textstat.gunning_fog(text) for text in written],
        "length": [len(text) for text in written],
    }
    return pd.DataFrame(scores, index=list(present), dtype=float).reindex(range(len(texts)))


def score_links(links: pd.DataFrame, toxicity: Toxicity) -> pd.DataFrame:
    """The rows keep a hash of each text, and not the text. A reply that ended its chain gets no scores."""
    texts = [
        "" if not link.usable else without_hashtags(link.text) if link.generation else link.text
        for link in links.itertuples()
    ]
    labels = links.drop(columns=["text", "usable"]).assign(sha256=links["text"].map(hash_text))
    return labels.reset_index(drop=True).join(measure(texts, toxicity))


def score(chains: Path, toxicity: Path, step: Step) -> None:
    """Write telephone_texts.csv: toxicity, positivity, difficulty and length of every text of every chain."""
    device = choose_device()
    scorer = Toxicity(toxicity, device)
    links = pd.DataFrame(read_written(chains / "chains.jsonl"))
    write_table(score_links(links, scorer), step.out / "telephone_texts.csv")
    too_long = sum(length > scorer.tokenizer.model_max_length for length in scorer.lengths(list(links["text"])))
    step.facts |= {"device": device_name(device), "texts": len(links), "texts_cut_for_toxicity": too_long}
