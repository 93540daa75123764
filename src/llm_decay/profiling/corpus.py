"""The config for training on a user's corpus and on its control."""

from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

from llm_decay.core.errors import UserError
from llm_decay.core.hashing import hash_value
from llm_decay.core.records import read_records
from llm_decay.core.runs import MODEL

# The first so many texts of a table stand for its lengths.
_FIRST = 1000


def check_corpus(corpus: Path, column: str, tokens: int) -> None:
    """Reads only as far as the text that training needs. The workflow counts the tokens exactly."""
    characters = 0
    for record in read_records(corpus, [column]):
        if (characters := characters + len(record.text(column))) >= tokens:
            return
    raise UserError(f"{corpus.name} holds {characters:,} characters, and training takes {tokens:,} tokens. Add text.")


def _opening(table: Path, column: str) -> list[str]:
    return list(islice(filter(None, (record.text(column) for record in read_records(table, [column]))), _FIRST))


def corpus_changes(corpus: Path, control: Path | None, column: str, tokens: int, seeds: int) -> dict[str, Any]:
    check_corpus(corpus, column, tokens)
    pools = {"m1-junk": ("own-corpus", corpus)}
    study: dict[str, Any] = {"models": [MODEL], "seeds": list(range(seeds))}
    if control:
        check_corpus(control, column, tokens)
        texts, others = _opening(corpus, column), _opening(control, column)
        # Two profiles are comparable only with one control, so its name follows its texts.
        pools["m1-control"] = f"own-control-{hash_value(others)[:8]}", control
        # A few long texts cannot fill the steps of many short ones.
        if fmean(map(len, others)) < fmean(map(len, texts)):
            study["side"] = {"forms": ["control-matched", "junk-joined"]}
    study["ready_made"] = {pool: source for pool, (source, _) in pools.items()}
    study["ready_made_columns"] = dict.fromkeys(pools, column)
    return {"sources": {source: {"path": str(path.resolve())} for source, path in pools.values()}, "brainrot": study}
