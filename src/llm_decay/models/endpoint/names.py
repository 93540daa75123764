"""A provider can answer with another model than the one asked for, and say so only in the response's `model`."""

import re

from llm_decay.models.settings import RemoteModel
from llm_decay.models.store import ReplyStore

# A provider's prefix or a folder, and endings that name a file type, a default or a route.
_PREFIX = re.compile(r"^.*/|^([a-z]+\.)?(anthropic|openai|meta|mistral)\.(?=[a-z])")
_ENDING = re.compile(r"(\.gguf|@main|[-:]latest|:free|:nitro|:floor|-v1:0)+$")
_SNAPSHOT = re.compile(r"-(\d{4}-\d\d-\d\d|\d{8}|\d{6}|\d{4}|[01]\d-20\d\d|[01]\d-[0-3]\d|00\d)")


def _plain(name: str) -> str:
    return re.sub(r"[\s._:@-]+", "-", _PREFIX.sub("", _ENDING.sub("", name.strip().lower().rstrip("/"))))


def is_same_model(asked: str, served: str) -> bool:
    """Whether `served` is `asked` in another spelling, or a dated snapshot of it."""
    asked, served = _plain(asked), _plain(served)
    return served == asked or (served.startswith(asked) and bool(_SNAPSHOT.fullmatch(served.removeprefix(asked))))


def objection(model: RemoteModel, served: str, earlier: list[str]) -> str | None:
    """Why a reply under the name `served` must not be used, if there is a reason."""
    if served in model.served_as:
        return None
    remedy = f"If it is the same model, or you accept the difference, give the model `served_as: ['{served}']`."
    if not is_same_model(model.name, served):
        return (
            f"The endpoint was asked for '{model.name}' and answered as '{served}'. "
            f"To test that model, put its name in `name`. {remedy}"
        )
    if earlier and _plain(served) not in map(_plain, earlier):
        return (
            f"The model behind '{model.name}' changed during the run, from '{earlier[-1]}' to '{served}'. "
            f"To start afresh with one of them, put its name in `name`. {remedy}"
        )
    return None


class ServedNames:
    """The names under which the saved replies of one model were served. `identity` is a hash of its settings."""

    def __init__(self, store: ReplyStore, identity: str) -> None:
        self._store, self._identity = store, identity

    def read(self) -> list[str]:
        with self._store.transaction() as database:
            if not self._store.has_table("served_names"):
                return []
            rows = database.execute("SELECT name FROM served_names WHERE identity = ? ORDER BY rowid", [self._identity])
            return [name for (name,) in rows]

    def admit(self, model: RemoteModel, served: str) -> str | None:
        """Record a name, or give the objection to it."""
        with self._store.transaction() as database:
            earlier = self.read()
            if not (reason := objection(model, served, earlier)) and served not in earlier:
                database.execute("CREATE TABLE IF NOT EXISTS served_names (identity TEXT, name TEXT)")
                database.execute("INSERT INTO served_names VALUES (?, ?)", (self._identity, served))
            return reason
