"""Saved replies. Each is on disk before anything else sees it."""

import json
import sqlite3
from dataclasses import asdict
from pathlib import Path
from typing import Any

from llm_decay.errors import UserError
from llm_decay.models.interface import Reply, Request, Status, ToolCall
from llm_decay.provenance.hashing import hash_value

FORMAT = 1


def reply_key(identity: dict[str, Any], request: Request, seed: int, chain: str, step: int) -> str:
    sampling = request.sampling.model_dump()
    return hash_value([identity, sampling, seed, chain, step, request.messages, request.tools])


class ReplyStore:
    """One SQLite file in `folder`, with a row per reply."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / "replies.sqlite"
        self._database = sqlite3.connect(path, timeout=60)
        try:
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError as error:
            raise UserError(f"{path} is damaged ({error}). Restore it with DVC, or move it away.") from error
        if version > FORMAT:
            raise UserError(f"{path} was written by a newer llm-decay (format {version}). Upgrade to read it.")
        if version == 0:
            self._database.executescript(
                "CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, chain TEXT, step INTEGER, reply TEXT);"
                f"PRAGMA user_version = {FORMAT};"
            )

    def get(self, key: str) -> Reply | None:
        row = self._database.execute("SELECT reply FROM replies WHERE key = ?", (key,)).fetchone()
        if row is None:
            return None
        fields = json.loads(row[0])
        calls = tuple(ToolCall(**call) for call in fields["tool_calls"])
        return Reply(**fields | {"status": Status(fields["status"]), "tool_calls": calls})

    def put(self, key: str, chain: str, step: int, reply: Reply) -> None:
        with self._database:
            row = (key, chain, step, json.dumps(asdict(reply)))
            self._database.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?)", row)

    def tokens(self) -> tuple[int, int]:
        """The prompt tokens and the reply tokens of everything stored."""
        query = "SELECT total(json_extract(reply, '$.prompt_tokens')), total(json_extract(reply, '$.reply_tokens'))"
        prompt, reply = self._database.execute(f"{query} FROM replies").fetchone()
        return int(prompt), int(reply)

    def close(self) -> None:
        self._database.close()
