"""Counts what a run has used, and says when its budget is spent."""

from collections import Counter
from dataclasses import asdict
from typing import Any, Protocol, runtime_checkable

from llm_decay.core.errors import UserError
from llm_decay.models.interface import Reply
from llm_decay.models.ledger import Charge, Ledger
from llm_decay.models.settings import Budget, Prices
from llm_decay.models.store import ReplyStore

# So many failed calls in a row mean that the endpoint is down, not unlucky.
_OUTAGE = 5


class Usage:
    """`stored` is the prompt and reply tokens that earlier runs paid for. With a `ledger`, its total counts instead."""

    def __init__(
        self, budget: Budget, prices: Prices | None, stored: tuple[int, int], ledger: Ledger | None = None
    ) -> None:
        if budget.dollars is not None and prices is None:
            raise UserError("A budget in dollars needs prices. Add `prices` to the model, or set budget.tokens.")
        self._budget, self._prices = budget, prices
        self._statuses: Counter[str] = Counter()
        self._prompt_tokens = self._reply_tokens = self._reused = self._lost = self._lost_in_a_row = 0
        self._last_fault = ""
        self._spent, self.ledger = Charge(*stored), ledger

    def spend(self, reply: Reply) -> None:
        self._spent += Charge(reply.prompt_tokens, reply.reply_tokens)

    def add(self, reply: Reply, reused: bool) -> None:
        """Count a reply that a chain received."""
        if not reused:
            self.spend(reply)
        self._prompt_tokens += reply.prompt_tokens
        self._reply_tokens += reply.reply_tokens
        self._statuses[reply.status.value] += 1
        self._reused += reused
        if reply.was_lost:
            self._lost += 1
            self._lost_in_a_row += 1
            self._last_fault = reply.detail
        elif not reused:
            self._lost_in_a_row = 0

    def budget_spent(self) -> str | None:
        """Which limit is reached, if one is."""
        budget, spent = self._budget, self.ledger.total() if self.ledger else self._spent.priced(self._prices)
        if budget.tokens is not None and (tokens := spent.prompt_tokens + spent.reply_tokens) >= budget.tokens:
            reason = f"The budget of {budget.tokens:,} tokens is spent ({tokens:,} used). Raise budget.tokens."
        elif budget.dollars is not None and spent.dollars >= budget.dollars:
            reason = f"The budget of ${budget.dollars:g} is spent (${spent.dollars:.4g} used). Raise budget.dollars."
        else:
            return None
        if spent.estimated_calls:
            reason += (
                f" Calls with no reported usage ({spent.estimated_calls:,}) count at a high estimate, which is lower "
                "where max_new_tokens or the model's max_reply_tokens is set."
            )
        return reason

    def reason_to_stop(self) -> str | None:
        """Why no further call should be made, if there is a reason."""
        if reason := self.budget_spent():
            return reason
        if self._lost_in_a_row >= _OUTAGE:
            return f"{self._lost_in_a_row} calls in a row failed ({self._last_fault}). Check the endpoint."
        return None

    def reason_to_distrust(self) -> str | None:
        """Why a run that reached its end should not count as finished, if there is a reason."""
        if self._lost <= self._budget.failed_share * self._statuses.total():
            return None
        return (
            f"{self._lost} of {self._statuses.total()} calls failed ({self._last_fault}). "
            "Run again to retry them, or raise budget.failed_share."
        )

    def facts(self) -> dict[str, Any]:
        return {
            "statuses": dict(self._statuses),
            "reused_replies": self._reused,
            "prompt_tokens": self._prompt_tokens,
            "reply_tokens": self._reply_tokens,
            "dollars": self._prices.of(self._prompt_tokens, self._reply_tokens) if self._prices else None,
        } | ({"billed": self._billed(self.ledger.last_total)} if self.ledger else {})

    def _billed(self, total: Charge) -> dict[str, Any]:
        return asdict(total) | ({} if self._prices or total.dollars else {"dollars": None})


@runtime_checkable
class Metered(Protocol):
    """A back end that can be billed for more than its replies show, and so writes to the ledger itself."""

    def attach(self, store: ReplyStore, usage: Usage) -> None:
        """Called before its first request. It must make no attempt once `usage.budget_spent()`."""
        ...
