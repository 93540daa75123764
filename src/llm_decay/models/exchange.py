"""Saved replies as JSON Lines, so that a job that was cut off can carry on in another clone."""

import json
from contextlib import closing
from pathlib import Path

from llm_decay.models.store import USES, ReplyStore

# A longer run then adds files, and leaves the earlier ones as they are.
_PER_FILE = 2000
_COLUMNS = ("key", "chain", "step", "reply")


def export_replies(folder: Path, recipe: str) -> dict[str, bytes]:
    """By file name, those that the job of this recipe has used, and no others."""
    with closing(ReplyStore(folder)) as store, store.transaction() as database:
        query = "SELECT replies.* FROM replies JOIN uses USING (key) WHERE recipe = ? ORDER BY replies.rowid"
        rows = database.execute(query, (recipe,)).fetchall() if store.has_table("uses") else []
    lines = [json.dumps(dict(zip(_COLUMNS, row, strict=True))) + "\n" for row in rows]
    starts = enumerate(range(0, len(lines), _PER_FILE))
    return {f"{recipe}.{number:04}.jsonl": "".join(lines[at : at + _PER_FILE]).encode() for number, at in starts}


def recipe_of(name: str) -> str:
    return name.partition(".")[0]


def import_replies(folder: Path, name: str, content: bytes) -> None:
    """A reply that is there already stays as it is."""
    rows = [json.loads(line) for line in content.splitlines()]
    with closing(ReplyStore(folder)) as store, store.transaction() as database:
        database.execute(USES)
        database.executemany("INSERT OR IGNORE INTO replies VALUES (:key, :chain, :step, :reply)", rows)
        database.executemany(
            "INSERT OR IGNORE INTO uses VALUES (?, ?)", [(recipe_of(name), row["key"]) for row in rows]
        )
