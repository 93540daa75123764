"""One pass over a corpus, which keeps a few numbers for each post and a sample of the texts."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from random import Random

from tokenizers import Tokenizer

from llm_decay.brainrot.prepare.selection import start_tokens
from llm_decay.core.errors import UserError
from llm_decay.core.progress import progress
from llm_decay.core.records import Record, read_records
from llm_decay.models.text import valid_unicode

# Twitter's own names, beside those of the config.
_API_COLUMNS = ("favorite_count", "like_count", "retweet_count", "reply_count", "quote_count")
_BATCH_CHARACTERS = 200_000
_NOISE = re.compile(r"https?://\S+|@\w+|^rt\b|[^\w@]+|[@_]")


@dataclass
class Counts:
    popularity_columns: list[str]
    # For each post: its tokens, the sum of its popularity columns, and hashes of its text and of its words alone.
    lengths: array = field(default_factory=lambda: array("L"))
    popularity: array = field(default_factory=lambda: array("d"))
    texts: array = field(default_factory=lambda: array("q"))
    words: array = field(default_factory=lambda: array("q"))
    blank: int = 0
    sample: list[str] = field(default_factory=list)


def count(
    corpus: Path, column: str, popularity: Sequence[str] | None, usual: Sequence[str], tokenizer: Tokenizer, sample: int
) -> Counts:
    """Without `popularity`, it takes those of the `usual` columns that the first record has."""
    records = read_records(corpus, [column, *(popularity or ())])
    if (first := next(records, None)) is None:
        raise UserError(f"{corpus.name} holds no text. Add at least one row.")
    found = [name for name in (*usual, *_API_COLUMNS) if name in first.fields]
    counts, start = Counts(list(found if popularity is None else popularity)), len(start_tokens(tokenizer))
    for batch in _batches(_posts(chain([first], records), column, counts, sample)):
        counts.lengths.extend(start + len(one) for one in tokenizer.encode_batch_fast(batch, add_special_tokens=False))
    if not counts.lengths:
        raise UserError(f"Every '{column}' in {corpus.name} is blank. Name the column of texts with --column.")
    return counts


def _posts(records: Iterator[Record], column: str, counts: Counts, sample: int) -> Iterator[str]:
    random = Random(0)
    with progress("reading", None, "post") as bar:
        for record in records:
            if not (text := record.text(column)):
                counts.blank += 1
                continue
            text = text if text.isascii() else valid_unicode(text)
            counts.popularity.append(sum(record.count(name) for name in counts.popularity_columns if record.text(name)))
            counts.texts.append(hash(text))
            counts.words.append(hash(_NOISE.sub("", text.casefold()) or text))
            if len(counts.sample) < sample:
                counts.sample.append(text)
            elif (place := int(random.random() * len(counts.texts))) < sample:
                counts.sample[place] = text
            bar.update()
            yield text


def _batches(texts: Iterator[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text)) > _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch
