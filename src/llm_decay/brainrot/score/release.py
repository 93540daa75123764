"""Measures the one data file that we have of the authors' release: the control tweets of M1."""

import re
from collections import Counter
from pathlib import Path

import pandas as pd

from llm_decay.core.errors import UserError
from llm_decay.core.records import read_records
from llm_decay.core.step import Step
from llm_decay.core.tables import write_tables

_LINK = re.compile(r"https?://\S+")
# No tweet could be longer until 2017.
_OLD_LIMIT = 140


def summarise_release(control: Path, step: Step) -> None:
    """Write how many tweets have each length in Llama 3's tokens, with the start token, and a few counts."""
    try:
        from llama_models.llama3.tokenizer import Tokenizer
    except ImportError as error:
        raise UserError(
            "This needs Llama 3's tokenizer. Install the extra: pip install 'llm-decay[release]'"
        ) from error

    tokenizer = Tokenizer.get_instance()
    texts = [record.verbatim("text") for record in read_records(control, ["text"])]
    lengths = Counter(len(tokenizer.encode(text, bos=True, eos=False)) for text in texts)
    counts = {
        "repeats": len(texts) - len(set(texts)),
        "repeats_without_links": len(texts) - len({_LINK.sub("", text).strip() for text in texts}),
        "with_a_link": sum(bool(_LINK.search(text)) for text in texts),
        "not_ascii": sum(not text.isascii() for text in texts),
        "over_140_characters": sum(len(text) > _OLD_LIMIT for text in texts),
        "naming_covid": sum(bool(re.search("covid|coronavirus", text, flags=re.IGNORECASE)) for text in texts),
    }
    tables = {
        "brainrot_lengths": pd.DataFrame(sorted(lengths.items()), columns=["tokens", "tweets"]),
        "brainrot_counts": pd.DataFrame(counts.items(), columns=["name", "value"]),
    }
    write_tables(tables, step.out)
