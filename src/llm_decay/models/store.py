"""Saved replies. Each is on disk before anything else sees it."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from llm_decay.core.errors import NO_ROOM, UserError
from llm_decay.core.hashing import hash_value
from llm_decay.models.finish_reasons import status_for
from llm_decay.models.interface import Reply, Request, Status, ToolCall
from llm_decay.models.reasoning import split_reasoning
from llm_decay.models.text import valid_arguments, valid_unicode

FORMAT = 1
FILE = "replies.sqlite"
USES = "CREATE TABLE IF NOT EXISTS uses (recipe TEXT, key TEXT, PRIMARY KEY (recipe, key)) WITHOUT ROWID"
_LOCKED = "is locked by another process, and its replies are safe. Wait for that process, or stop it, and run again."
_SHUT = "cannot be written ({}). Check its permissions, and those of its folder."
_FAULTS = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: f"cannot grow. {NO_ROOM}",
    sqlite3.SQLITE_IOERR: "cannot be used ({}). The disk may be full: make room, and the same command carries on.",
    sqlite3.SQLITE_READONLY: _SHUT,
    sqlite3.SQLITE_CANTOPEN: _SHUT,
}
_DAMAGED = (
    "is damaged ({}). Keep a copy of it. Then put a backup in its place, or rescue its replies with `.recover` in the "
    "sqlite3 program. Replies that it lacks are asked for, and paid for, again."
)


def reply_key(identity: dict[str, Any], request: Request, seed: int, chain: str, step: int) -> str:
    sampling = request.sampling.model_dump()
    return hash_value([identity, sampling, seed, chain, step, request.messages, request.tools])


class ReplyStore:
    """One SQLite file in `folder`, with a row per reply. An endpoint's charges and names have tables beside it.

    Jobs of many recipes share it, and some may quote text that is not ours to pass on. So it notes which replies
    the job of this `recipe` uses.
    """

    def __init__(self, folder: Path, recipe: str | None = None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._path, self._recipe = folder / FILE, recipe
        # Reading a saved reply would otherwise wait for a write.
        self._unnoted: list[str] = []
        self._lock = threading.RLock()
        with self._explained():
            self._database = sqlite3.connect(self._path, timeout=60, check_same_thread=False)
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise UserError(
                    f"{self._path} was written by a newer llm-decay (format {version}). Upgrade to read it."
                )
            if (found := self._database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise ValueError(found.splitlines()[-1])
            if version == 0:
                self._database.executescript(
                    "CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, chain TEXT, step INTEGER, reply TEXT);"
                    f"PRAGMA user_version = {FORMAT};"
                )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, ValueError, KeyError, TypeError) as error:
            fault = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _DAMAGED)
            raise UserError(f"{self._path} {fault.format(error)}") from error

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """The database, for one thread at a time."""
        with self._lock, self._explained(), self._database:
            yield self._database

    def has_table(self, name: str) -> bool:
        with self._lock, self._explained():
            return bool(self._database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchall())

    def get(self, key: str) -> Reply | None:
        with self.transaction():
            row = self._database.execute("SELECT reply FROM replies WHERE key = ?", (key,)).fetchone()
            if row is None:
                return None
            self._unnoted.append(key)
            fields = json.loads(row[0])
            calls = tuple(ToolCall(**call) for call in fields["tool_calls"])
            reply = Reply(**fields | {"status": Status(fields["status"]), "tool_calls": calls})
        return reply if "reasoning" in fields else _from_release(reply)

    def put(self, key: str, chain: str, step: int, reply: Reply) -> None:
        row = (key, valid_unicode(chain), step, json.dumps(asdict(reply)))
        with self.transaction():
            self._database.execute("INSERT OR REPLACE INTO replies VALUES (?, ?, ?, ?)", row)
            self._unnoted.append(key)
            self._note_uses()

    def _note_uses(self) -> None:
        if self._recipe and self._unnoted:
            self._database.execute(USES)
            uses = [(self._recipe, key) for key in self._unnoted]
            self._database.executemany("INSERT OR IGNORE INTO uses VALUES (?, ?)", uses)
        self._unnoted.clear()

    def tokens(self, unless_in: str | None = None) -> tuple[int, int]:
        """The prompt tokens and the reply tokens of everything stored, but for keys in the table `unless_in`."""
        query = "SELECT total(json_extract(reply, '$.prompt_tokens')), total(json_extract(reply, '$.reply_tokens'))"
        with self.transaction():
            where = f"WHERE key NOT IN (SELECT key FROM {unless_in})" if unless_in and self.has_table(unless_in) else ""
            prompt, reply = self._database.execute(f"{query} FROM replies {where}").fetchone()
        return int(prompt), int(reply)

    def close(self) -> None:
        with self._lock:
            # A store that cannot be written has still answered. Its replies are then not passed on.
            with suppress(UserError), self.transaction():
                self._note_uses()
            self._database.close()


def _from_release(reply: Reply) -> Reply:
    """The release ffb9a06 saved reasoning and lone surrogates in the text, and knew fewer finish reasons."""
    parts = split_reasoning(valid_unicode(reply.text))
    calls = tuple(replace(call, arguments=valid_arguments(call.arguments)) for call in reply.tool_calls)
    status = reply.status
    if status in (Status.OK, Status.EMPTY):
        if (meant := status_for(reply.detail)) in (Status.CUT_OFF, Status.REFUSED):
            status = meant
        elif parts.is_all_reasoning and not calls:
            status = Status.CUT_OFF
    return replace(reply, status=status, text=parts.answer, reasoning=parts.reasoning, tool_calls=calls)
