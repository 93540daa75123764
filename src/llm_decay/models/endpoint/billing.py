"""What one HTTP request costs: what the server reports, and a high estimate of whatever it leaves out."""

import json
from typing import Any

from llm_decay.models.endpoint.response import at, reported_tokens
from llm_decay.models.ledger import Charge
from llm_decay.models.settings import RemoteModel

# For a reply whose length nothing that we know of limits.
_UNLIMITED_REPLY = 32_768
# For what a chat template puts around the messages.
_TEMPLATE = 100
# With these, a server says that it did not take the request on.
_OVERLOADED = (503, 529)


def estimate(sent: dict[str, Any], model: RemoteModel, largest: Charge) -> Charge:
    """A token for each byte of the prompt, and a reply as long as it may be. No less than any call so far."""
    prompt = _bytes([sent.get(name) for name in ("messages", "prompt", "tools")]) + _TEMPLATE
    limits = [sent[name] for name in ("max_tokens", "max_completion_tokens") if isinstance(sent.get(name), int)]
    reply = max([*limits, 0]) or model.context_tokens or _UNLIMITED_REPLY
    return Charge(max(prompt, largest.prompt_tokens), max(reply, largest.reply_tokens), estimated_calls=1)


def charge_for(status: int, body: Any, estimated: Charge) -> Charge:
    prompt, reply = reported_tokens(body)
    cost = at(body, "usage", "cost")
    dollars = float(cost) if isinstance(cost, int | float) and 0 < cost < 1e9 else 0.0
    was_turned_down = (300 <= status < 500 and status != 408) or status in _OVERLOADED
    # A reply of no tokens is believed only if the server says so and sends no text.
    has_text = any(at(body, "choices", 0, *path) for path in (["text"], ["message", "content"]))
    knows_reply = reply or (prompt and at(body, "usage", "completion_tokens") == 0 and not has_text)
    if was_turned_down or (prompt and knows_reply):
        return Charge(prompt, reply, dollars)
    seen = _bytes(at(body, "choices", 0, "message") or at(body, "choices", 0, "text"))
    return Charge(prompt or estimated.prompt_tokens, reply or max(estimated.reply_tokens, seen), dollars, 1)


def _bytes(value: Any) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode())
