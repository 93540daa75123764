"""A user's own starting texts, for a profile."""

from pathlib import Path

from llm_decay.core.profile import MOST_ITEMS, check_sizes
from llm_decay.telephone.prepare.starts import given_starts
from llm_decay.telephone.run.settings import Starts


def starting_texts(table: Path, column: str) -> list[dict[str, str]]:
    starts = given_starts(table, Starts(text_column=column, leave_out=[], max_characters=None), MOST_ITEMS + 1)
    check_sizes({name: len(text) for name, text in starts.items()}, table.name, "texts")
    return [{"name": name, "text": text} for name, text in starts.items()]
