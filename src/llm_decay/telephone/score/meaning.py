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
from llm_decay.telephone.score.entities import entity_counts, words_in
from llm_decay.telephone.score.flags import loops

_CHAIN = ("model", "experiment", "arm", "task", "start", "repeat")


def score_meaning(chains: Path, embedder: Path, step: Step) -> None:
    """Write telephone_meanings.csv: each usable text's similarity to its chain's start, and its names and numbers."""
    links = links_of([chains])
    found = embedded_meanings(links, embedder, _CHAIN, step).join(retention(links))
    write_table(found, step.out / "telephone_meanings.csv", digits=4)


def links_of(chains: list[Path]) -> pd.DataFrame:
    return pd.DataFrame(link for folder in chains for link in read_written(folder / "chains.jsonl"))


def embedded_meanings(links: pd.DataFrame, embedder: Path, key: Sequence[str], step: Step) -> pd.DataFrame:
    device = choose_device()
    model = load_embedder(embedder, device)
    step.facts |= {"device": device_name(device), "tokens_read": model.max_seq_length}
    return meanings_by(key, links, lambda texts: model.encode(texts, normalize_embeddings=True))


def meanings_by(key: Sequence[str], links: pd.DataFrame, embed: Callable[[list[str]], Any]) -> pd.DataFrame:
    """`key` has the columns that tell chains apart, and `embed` gives unit vectors."""
    usable = links[links["usable"]].sort_values([*key, "generation"])
    texts = sorted(set(usable["text"]))
    vectors = dict(zip(texts, np.asarray(embed(texts), dtype=float), strict=True))
    starts = usable.groupby(list(key))["text"].transform("first")
    similarities = [vectors[start] @ vectors[text] for start, text in zip(starts, usable["text"], strict=True)]
    return usable[[*key, "generation"]].assign(meaning=similarities)


def retention(links: pd.DataFrame) -> pd.DataFrame:
    """For each usable link. It is `copied` if it has the words of an earlier text of its chain, in their order."""
    rows = {}
    for _, chain in links[links["usable"]].sort_values("generation").groupby(list(_CHAIN)):
        earlier: list[list[str]] = []
        for index, text in chain["text"].items():
            words = words_in(text)
            flags = {"copied": int(words in earlier), "loops": int(loops(words))}
            rows[index] = entity_counts(chain["text"].iloc[0], text) | flags
            earlier.append(words)
    return pd.DataFrame.from_dict(rows, orient="index")
