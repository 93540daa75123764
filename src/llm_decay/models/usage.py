"""Counts what a run has used, and says when its budget is spent."""

from collections import Counter
from typing import Any

from llm_decay.core.errors import UserError
from llm_decay.models.interface import Reply
from llm_decay.models.settings import Budget, Prices

# So many failed calls in a row mean that the endpoint is down, not unlucky.
_OUTAGE = 5


class Usage:
    """`stored` is the prompt and reply tokens that earlier runs paid for."""

    def __init__(self, budget: Budget, prices: Prices | None, stored: tuple[int, int]) -> None:
        if budget.dollars is not None and prices is None:
            raise UserError("A budget in dollars needs prices. Add `prices` to the model, or set budget.tokens.")
        self._budget, self._prices = budget, prices
        self._statuses: Counter[str] = Counter()
        self._prompt_tokens = self._reply_tokens = self._reused = self._lost = self._lost_in_a_row = 0
        self._last_fault = ""
        self._spent = stored

    def spend(self, reply: Reply) -> None:
        self._spent = (self._spent[0] + reply.prompt_tokens, self._spent[1] + reply.reply_tokens)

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

    def _dollars(self, prompt_tokens: int, reply_tokens: int) -> float | None:
        if self._prices is None:
            return None
        return (prompt_tokens * self._prices.prompt + reply_tokens * self._prices.reply) / 1e6

    def reason_to_stop(self) -> str | None:
        """Why no further call should be made, if there is a reason."""
        tokens, dollars = sum(self._spent), self._dollars(*self._spent) or 0
        if self._budget.tokens is not None and tokens >= self._budget.tokens:
            return f"The budget of {self._budget.tokens:,} tokens is spent ({tokens:,} used). Raise budget.tokens."
        if self._budget.dollars is not None and dollars >= self._budget.dollars:
            return f"The budget of ${self._budget.dollars:g} is spent (${dollars:.4g} used). Raise budget.dollars."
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
            "dollars": self._dollars(self._prompt_tokens, self._reply_tokens),
        }
