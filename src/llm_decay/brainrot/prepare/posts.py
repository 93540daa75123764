"""Streams a corpus of posts, and draws a uniform sample from the stream."""

import heapq
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from llm_decay.brainrot.prepare.settings import Corpus
from llm_decay.core.errors import UserError
from llm_decay.core.progress import progress
from llm_decay.core.records import Record, read_records
from llm_decay.core.seeds import derive_seed

T = TypeVar("T")


class Post(NamedTuple):
    # Its place among the corpus's posts, from 1.
    number: int
    text: str
    popularity: int


class Posts:
    """The usable posts of a corpus. The counts are whole once it has been read to its end."""

    def __init__(self, source: Path, layout: Corpus) -> None:
        self._source, self._layout = source, layout
        self.read = self.left_out = 0

    def __iter__(self) -> Iterator[Post]:
        rows = self._originals() if self._layout.layout == "twitter-api" else map(self._post, self._records())
        with progress("reading", None, "post") as bar:
            for text, popularity in rows:
                bar.update()
                self.read += 1
                if text and (text.isascii() or not self._layout.ascii_only):
                    yield Post(self.read, text, popularity)
                else:
                    self.left_out += 1

    def facts(self) -> dict[str, int]:
        return {"posts_in_corpus": self.read, "posts_empty_or_not_ascii": self.left_out}

    def _records(self) -> Iterator[Record]:
        columns = [self._layout.text_column, *self._layout.popularity_columns]
        if self._layout.layout == "twitter-api":
            return read_records(self._source, [*columns, "id"], read_as=".jsonl")
        return read_records(self._source, columns)

    def _post(self, record: Record) -> tuple[str, int]:
        return record.text(self._layout.text_column), sum(map(record.count, self._layout.popularity_columns))

    def _originals(self) -> Iterator[tuple[str, int]]:
        """Each retweet holds its original, with the counts of that moment. An original comes once, at its highest."""
        # With no name, SQLite keeps the table in a temporary file, so memory does not grow with the corpus.
        with closing(sqlite3.connect("")) as seen:
            seen.execute("CREATE TABLE posts (id TEXT, text TEXT, popularity INTEGER)")
            for record in self._records():
                if original := record.get("retweeted_status"):
                    if not isinstance(original, dict):
                        raise UserError(f"{record.where}: 'retweeted_status' must be the original tweet, an object.")
                    record = Record(original, record.where)
                seen.execute("INSERT INTO posts VALUES (?, ?, ?)", (record.text("id"), *self._post(record)))
            yield from seen.execute("SELECT text, max(popularity) FROM posts GROUP BY id ORDER BY min(rowid)")


class Reservoir(Generic[T]):
    """A uniform sample of what is offered, only just large enough to reach a total weight."""

    def __init__(self, wanted: int, seed: int) -> None:
        self._wanted, self._seed = wanted, seed
        self._heap: list[tuple[int, int, int, T]] = []
        self.weight = 0

    def could_keep(self, post: Post) -> bool:
        """Most posts of a large corpus cannot stay, and need not be looked at."""
        return self.weight < self._wanted or self._rank(post) > self._heap[0][:2]

    def offer(self, post: Post, kept: T, weight: int = 1) -> None:
        self.weight += weight
        heapq.heappush(self._heap, (*self._rank(post), weight, kept))
        while self.weight - self._heap[0][2] >= self._wanted:
            self.weight -= heapq.heappop(self._heap)[2]

    def kept(self) -> list[T]:
        return [entry[3] for entry in sorted(self._heap, reverse=True)]

    def _rank(self, post: Post) -> tuple[int, int]:
        return derive_seed(self._seed, post.number), post.number
