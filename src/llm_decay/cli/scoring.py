"""`llm-decay score`: the study's measures, for a file of texts."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.records import read_records
from llm_decay.telephone.score.flags import without_hashtags
from llm_decay.telephone.score.properties import PROPERTIES, Property
from llm_decay.text_scores import parse_metrics, score_texts

__all__ = ["parse_metrics", "score_file"]


def score_file(
    file: Path, metrics: Sequence[Property] = PROPERTIES, column: str = "text", strip_hashtags: bool = False
) -> pd.DataFrame:
    """A row for each record, in the file's order. The whole file is read before any model is."""
    texts = [record.verbatim(column) for record in read_records(file, [column], verbatim=True)]
    if not texts:
        raise UserError(f"{file.name} holds no text. Add at least one row.")
    return score_texts(map(without_hashtags, texts) if strip_hashtags else texts, metrics)
