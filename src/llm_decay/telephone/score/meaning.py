"""How much of its starting text's meaning each text of a chain keeps."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from llm_decay.core.records import read_written
from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.models.devices import choose_device, device_name
from llm_decay.models.embedders import load_embedder

_CHAIN = ("model", "experiment", "arm", "task", "start", "repeat")


def score_meaning(chains: Path, embedder: Path, step: Step) -> None:
    """Write telephone_meanings.csv: the cosine similarity of each usable text to its chain's start."""
    write_meanings([chains], embedder, _CHAIN, "telephone_meanings", step)


def write_meanings(chains: list[Path], embedder: Path, key: Sequence[str], table: str, step: Step) -> None:
    device = choose_device()
    model = load_embedder(embedder, device)
    links = pd.DataFrame(link for folder in chains for link in read_written(folder / "chains.jsonl"))
    found = meanings_by(key, links, lambda texts: model.encode(texts, normalize_embeddings=True))
    write_table(found, step.out / f"{table}.csv", digits=4)
    step.facts |= {"device": device_name(device), "tokens_read": model.max_seq_length}


def meanings_by(key: Sequence[str], links: pd.DataFrame, embed: Callable[[list[str]], Any]) -> pd.DataFrame:
    """`key` has the columns that tell chains apart, and `embed` gives unit vectors."""
    usable = links[links["usable"]].sort_values([*key, "generation"])
    texts = sorted(set(usable["text"]))
    vectors = dict(zip(texts, np.asarray(embed(texts), dtype=float), strict=True))
    starts = usable.groupby(list(key))["text"].transform("first")
    similarities = [vectors[start] @ vectors[text] for start, text in zip(starts, usable["text"], strict=True)]
    return usable[[*key, "generation"]].assign(meaning=similarities)
