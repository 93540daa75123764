"""How much of its starting text's meaning each text of a checkpoint's chains keeps."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from llm_decay.core.step import Step
from llm_decay.core.tables import write_table
from llm_decay.telephone.score.meaning import embedded_meanings, links_of, meanings_by

_CHAIN = ["model", "task", "start", "repeat"]


def measure_meaning(chains: list[Path], embedder: Path, step: Step) -> None:
    """Write compounding_meanings.csv: the cosine similarity of each usable text to its chain's start."""
    found = embedded_meanings(links_of(chains), embedder, _CHAIN, step)
    write_table(found, step.out / "compounding_meanings.csv", digits=4)


def meanings(links: pd.DataFrame, embed: Callable[[list[str]], Any]) -> pd.DataFrame:
    """`embed` gives unit vectors."""
    return meanings_by(_CHAIN, links, embed)
