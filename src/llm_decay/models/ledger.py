"""What an endpoint has billed, kept beside its replies. Every job that shares the store sees the same total."""

from dataclasses import astuple, dataclass
from operator import add

from llm_decay.models.settings import Prices
from llm_decay.models.store import ReplyStore

_COLUMNS = "key TEXT, prompt_tokens INTEGER, reply_tokens INTEGER, dollars REAL, estimated_calls INTEGER"
_AMOUNTS = "prompt_tokens, reply_tokens, dollars, estimated_calls"


@dataclass(frozen=True)
class Charge:
    """For one HTTP request, or a sum of them."""

    prompt_tokens: int = 0
    reply_tokens: int = 0
    # For one request, the cost that the server states, if it does.
    dollars: float = 0.0
    estimated_calls: int = 0

    def __add__(self, other: "Charge") -> "Charge":
        return Charge(*map(add, vars(self).values(), vars(other).values()))

    def priced(self, prices: Prices | None) -> "Charge":
        dollars = prices.of(self.prompt_tokens, self.reply_tokens) if prices else 0.0
        return Charge(self.prompt_tokens, self.reply_tokens, max(dollars, self.dollars), self.estimated_calls)


class Ledger:
    """A request stands in `in_flight` at its estimate until it has a row in `charges`, so a kill leaves it counted."""

    def __init__(self, store: ReplyStore, prices: Prices | None) -> None:
        self._store, self._prices = store, prices
        self._last_read = self._last_at_start = 0
        # The most tokens that the server has reported for one prompt, and for one reply.
        self.largest = Charge()
        # What `total` last gave, which outlasts the store.
        self.last_total = Charge()
        with store.transaction() as database:
            # Local replies, and those that the release ffb9a06 saved, have no row in `charges`.
            self._settled = Charge(*store.tokens(unless_in="charges")).priced(prices)
            if store.has_table("in_flight"):
                (self._last_at_start,) = database.execute("SELECT coalesce(max(id), 0) FROM in_flight").fetchone()

    def reserve(self, key: str, estimate: Charge) -> int:
        """Call this before a request is sent, and give the number to `settle`."""
        with self._store.transaction() as database:
            database.execute(f"CREATE TABLE IF NOT EXISTS in_flight (id INTEGER PRIMARY KEY AUTOINCREMENT, {_COLUMNS})")
            row = database.execute("INSERT INTO in_flight VALUES (NULL, ?, ?, ?, ?, ?)", (key, *astuple(estimate)))
            return row.lastrowid or 0

    def settle(self, key: str, charge: Charge, reserved: int | None = None) -> None:
        with self._store.transaction() as database:
            database.execute(f"CREATE TABLE IF NOT EXISTS charges (id INTEGER PRIMARY KEY, {_COLUMNS})")
            if charge != Charge():
                database.execute("INSERT INTO charges VALUES (NULL, ?, ?, ?, ?, ?)", (key, *astuple(charge)))
            if reserved:
                database.execute("DELETE FROM in_flight WHERE id = ?", (reserved,))

    def total(self) -> Charge:
        """All but the requests that were sent since this ledger was opened and are still in flight."""
        with self._store.transaction() as database:
            abandoned = Charge()
            if self._last_at_start:
                rows = database.execute(f"SELECT {_AMOUNTS} FROM in_flight WHERE id <= ?", (self._last_at_start,))
                abandoned = sum((Charge(*row).priced(self._prices) for row in rows), abandoned)
            if self._store.has_table("charges"):
                query = f"SELECT id, {_AMOUNTS} FROM charges WHERE id > ? ORDER BY id"
                for number, *amounts in database.execute(query, (self._last_read,)):
                    self._read(number, Charge(*amounts))
            self.last_total = self._settled + abandoned
            return self.last_total

    def _read(self, number: int, charge: Charge) -> None:
        self._last_read = number
        self._settled += charge.priced(self._prices)
        if not charge.estimated_calls:
            self.largest = Charge(
                max(self.largest.prompt_tokens, charge.prompt_tokens),
                max(self.largest.reply_tokens, charge.reply_tokens),
            )
