"""What every back end takes and gives."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Protocol

from llm_decay.core.errors import UserError
from llm_decay.models.settings import Prices, Sampling

# In the layout of OpenAI's chat API, which transformers' chat templates share.
Message = dict[str, Any]
Tool = dict[str, Any]

# Why a reply failed, where asking again would not help.
PROMPT_TOO_LONG = "prompt too long"
PROMPT_SHORTENED = "the server shortened the prompt"
PROMPT_REJECTED = "the server rejected the prompt"
REPLY_UNPARSED = "the server could not parse what the model wrote"


class Status(StrEnum):
    OK = "ok"
    EMPTY = "empty"
    CUT_OFF = "cut off"
    REFUSED = "refused"
    FAILED = "failed"


@dataclass(frozen=True)
class Request:
    messages: list[Message]
    sampling: Sampling
    tools: list[Tool] | None = None

    @classmethod
    def of(cls, prompt: str, sampling: Sampling) -> "Request":
        """One user turn, with no system message and no history."""
        return cls([{"role": "user", "content": prompt}], sampling)


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    # JSON as the model wrote it, which need not parse.
    arguments: str
    # What the server wants back with this call, such as Gemini's thought signature.
    extra_fields: dict[str, Any] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Reply:
    status: Status
    text: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    prompt_tokens: int = 0
    reply_tokens: int = 0
    # The finish reason, or the cause of a failure.
    detail: str = ""
    prompt_sha256: str = ""
    # What the model thought before it answered. It is saved, and never scored.
    reasoning: str = ""
    # What the server wants back with this turn, such as OpenRouter's reasoning_details.
    extra_fields: dict[str, Any] = field(default_factory=dict, hash=False)

    @property
    def was_lost(self) -> bool:
        """Whether it failed for a reason that has nothing to do with its prompt or the model."""
        of_the_prompt = (PROMPT_TOO_LONG, PROMPT_SHORTENED, PROMPT_REJECTED, REPLY_UNPARSED)
        return self.status is Status.FAILED and not self.detail.startswith(of_the_prompt)

    def as_message(self) -> Message:
        """The assistant's turn, for the history of the next request."""
        calls = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            | call.extra_fields
            for call in self.tool_calls
        ]
        return (
            {"role": "assistant", "content": self.text} | ({"tool_calls": calls} if calls else {}) | self.extra_fields
        )


def status_of(text: str, tool_calls: tuple[ToolCall, ...], ran_out: bool) -> Status:
    if ran_out:
        return Status.CUT_OFF
    return Status.OK if text.strip() or tool_calls else Status.EMPTY


def as_plain_text(messages: list[Message]) -> str:
    """A prompt for a base model, which knows no turns."""
    return "".join(f"{message.get('content') or ''}\n\n" for message in messages)


class CallRejected(UserError):
    """The endpoint turned down the request `key`, and would turn down the others: a wrong key, say."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


class Backend(Protocol):
    """Works on many requests at once. `key` names a request until its reply has been collected."""

    # Everything about the model that shapes its replies. Stored replies are keyed by it.
    identity: dict[str, Any]
    # For the receipt: the device, the engine, and options that were dropped.
    facts: dict[str, Any]
    prices: Prices | None
    # How many requests it can usefully hold.
    capacity: int
    # False where an outside server might ignore the temperature.
    samples_as_told: bool

    def submit(self, key: str, request: Request, seed: int) -> None: ...

    def collect(self) -> list[tuple[str, Reply]]:
        """Do or await some work, and return the replies that it finished, if any."""
        ...
